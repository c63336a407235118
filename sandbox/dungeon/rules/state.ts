import {
  type Entity,
  type World,
  command,
  component,
  data,
  entity,
  event,
  f32,
  i32,
  oneOf,
  resource,
  tag,
  worldPose,
} from 'tandem-engine';

export const ITEMS = ['potion', 'silverKey', 'goldKey', 'blade', 'charm'] as const;
export type Item = (typeof ITEMS)[number];
export const BAG_SIZE = 8;

export const FOES = ['slime', 'bat', 'skeleton', 'mage', 'king'] as const;
export type FoeKind = (typeof FOES)[number];
const SCENERY = ['torch', 'banner', 'brazier', 'crystal', 'pillar', 'tomb', 'bones', 'hearth'] as const;
const KINDS = [
  'hero',
  'keeper',
  'urn',
  'chest',
  'door',
  'heart',
  'ember',
  'bolt',
  ...FOES,
  ...SCENERY,
] as const;
export type Kind = (typeof KINDS)[number];

const PHASES = ['title', 'playing', 'won', 'lost'] as const;
export type Phase = (typeof PHASES)[number];

export const Start = command('Start');
export const Pause = command('Pause', { on: true });
export const Quit = command('Quit');
/** It names the line, so that two players who answer at once do not skip the next one. */
export const Answer = command('Answer', { line: '', choice: i32() });
export const Skip = command('Skip');
export const UseItem = command('UseItem', { slot: i32() });
export const MoveItem = command('MoveItem', { from: i32(), to: i32() });

export const Quest = resource('Quest', {
  phase: oneOf(PHASES),
  /** The cutscene's sequence, what it shows in place of the heroes, and the line that is being spoken. */
  cutscene: i32(),
  focus: entity(),
  line: '',
  /** The party has one bag. */
  bag: data<(Item | null)[]>([]),
  visited: data<string[]>([]),
  isKingAwake: false,
  isKingSlain: false,
  isHearthLit: false,
  slain: i32(),
  seconds: 0,
  /** The tick in which it was won or lost. */
  endedAt: 0,
});

/** The parent of the rooms and of all that is in them. It lies at the origin. */
export const Keep = tag('Keep');
export const StartingPoint = tag('StartingPoint');
/** What the local part is to draw here. */
export const Thing = component('Thing', { kind: oneOf(KINDS) });

/** Times are the seconds that are left of each thing, and `aim` is in radians. */
export const Hero = component('Hero', {
  player: i32(),
  health: i32(),
  aim: f32(Math.PI / 2),
  swing: f32(),
  dash: f32(),
  stagger: f32(),
  safe: f32(),
  /** For how long a friend has stood by this fallen hero. */
  tended: f32(),
});
export const Foe = component('Foe', { health: i32(), stagger: f32(), reload: f32(1.5), volleys: i32() });
export const Chest = component('Chest', { item: oneOf(ITEMS), isOpen: false });
/** A door without a key is opened by the story. */
export const Door = component('Door', { key: oneOf(['none', ...ITEMS]) });
export const Bolt = tag('Bolt');

export type Deed =
  | 'swing'
  | 'dash'
  | 'hit'
  | 'slain'
  | 'smash'
  | 'hurt'
  | 'cast'
  | 'heal'
  | 'found'
  | 'open'
  | 'locked'
  | 'roar'
  | 'kindle';
/** Something to see and hear. */
export const Happened = event<{ deed: Deed; x: number; y: number; item: Item | null }>('Happened');

export function tell(world: World, deed: Deed, at: Entity, item: Item | null = null): void {
  const { x, y } = worldPose(world, at);
  world.emit(Happened, { deed, x, y, item });
}

export const kindOf = (world: World, thing: Entity): Kind => world.get(thing, Thing).kind;
export const thingsOf = (world: World, kind: Kind): Entity[] =>
  world.query(Thing).filter((thing) => kindOf(world, thing) === kind);
export const standingHeroes = (world: World): Entity[] =>
  world.query(Hero).filter((hero) => world.get(hero, Hero).health > 0);

/** Whether heroes and foes may act, which they may not while the story is told. */
export function isInPlay(world: World): boolean {
  const { phase, cutscene, line } = world.resource(Quest);
  return phase === 'playing' && !cutscene && !line;
}
