// What the rules keep and announce, for both parts to read.
import {
  type Entity,
  type World,
  bool,
  command,
  component,
  event,
  f32,
  i32,
  playerValue,
  resource,
  tag,
} from 'tandem-engine';
import type { Vec3 } from 'tandem-engine/3d';

export const actions = {
  x: { negative: ['KeyA'], positive: ['KeyD'], gamepad: 'LeftX' },
  y: { negative: ['KeyS'], positive: ['KeyW'], gamepad: 'LeftY' },
  strike: ['KeyF', 'KeyJ', 'PadX'],
  jump: ['Space', 'PadA'],
} as const;
export type Action = keyof typeof actions;

/** Where a player's camera looks, since they walk by it. */
export const Heading = playerValue('heading', { yaw: 0 });
export const Restart = command('Restart', {});

export const Fighter = component('Fighter', {
  health: i32(),
  maxHealth: i32(),
  yaw: f32(),
  /** The seconds that a swing takes, and those left of this one. The blow lands halfway. */
  swingTime: f32(),
  swing: f32(),
  /** The seconds for which it still reels from a blow, or lies on the ground. */
  stun: f32(),
});
export const Hero = component('Hero', { player: i32() });
export const Guard = tag('Guard');
export const Crate = tag('Crate');
/** What is seen of a column or a gatepost, and the hidden box that bodies and paths meet in its place. */
export const Pillar = component('Pillar', { height: f32() });
export const PillarCore = tag('PillarCore');
export const Level = tag('Level');
export const Gate = component('Gate', { open: bool() });
export const Plate = tag('Plate');
export const Sunstone = tag('Sunstone');

export const Quest = resource('Quest', { outcome: 'playing' as 'playing' | 'won' | 'lost', seconds: 0 });

export const GateOpened = event('GateOpened');
export const Swung = event<{ entity: Entity }>('Swung');
export const Struck = event<{ entity: Entity; point: Vec3 }>('Struck');
export const Crumbled = event<{ point: Vec3 }>('Crumbled');

export const heroOf = (world: World, player: number | undefined): Entity | undefined =>
  world.query(Hero).find((hero) => world.get(hero, Hero).player === player);

export const isStanding = (world: World, fighter: Entity): boolean => world.get(fighter, Fighter).health > 0;
