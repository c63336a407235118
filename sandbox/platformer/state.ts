import { type World, component, entity, event, f32, i32, oneOf, resource, string, tag } from 'tandem-engine';
import { highScores } from 'tandem-engine/storage';
import { LEVELS } from './assets';

/** The attempt at a level. Its clock starts with the first move. */
export const Run = resource('Run', {
  level: i32(),
  phase: oneOf(['ready', 'running', 'hurt', 'finished']),
  seconds: 0,
  coins: i32(),
  allCoins: i32(),
  isRecord: false,
});

export const Hero = component('Hero', {
  /** A child, so that squashing it leaves the shape alone. */
  sprite: entity(),
  /** Seconds for which a press of jump still waits for the ground. */
  jumpWish: f32(),
  /** Thrown by a mushroom, so letting go of jump does not cut the flight short. */
  thrown: false,
  /** The speed of its fall in the last tick. */
  falling: f32(),
});

/** A text that names controls, as `withControls` takes it. */
export const Hint = component('Hint', { text: string() });

export const Enemy = tag('Enemy');
export const Walker = component('Walker', { direction: i32(-1) });
export const Coin = tag('Coin');
export const Crate = tag('Crate');
export const Mushroom = tag('Mushroom');
export const Flag = tag('Flag');

/** The hero's fall or dance is over. */
export const Ended = event('Ended');

export function bestTime(world: World, level: number): number | null {
  return highScores(world, LEVELS[level].name)[0]?.score ?? null;
}

export const INK = { dark: '#231a33', light: '#fff6e0', gold: '#ffe070', teal: '#4fe0cb', orange: '#f2782f' };
