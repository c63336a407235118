import { type Entity, type World, component, data, event, f32, oneOf, resource, tag } from 'tandem-engine';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];
/** Which way along x each side lies. */
export const DIRECTION = { left: -1, right: 1 };
export const OPPONENT = { left: 'right', right: 'left' } as const;

export const SCREENS = ['title', 'playing', 'paused', 'over'] as const;
export type Screen = (typeof SCREENS)[number];

export const LEVELS = ['easy', 'normal', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

export const Settings = resource('Settings', { players: 1, level: oneOf(LEVELS, 'normal') });

export const Match = resource('Match', {
  screen: oneOf(SCREENS),
  score: data({ left: 0, right: 0 }),
  winner: data<Side | null>(null),
  /** Returns since the serve. */
  rally: 0,
  longestRally: 0,
});

/** `owner` is the side that is about to serve it, or that hit it last. */
export const Ball = component('Ball', { owner: oneOf(SIDES), speed: f32() });
/** On the ball while it waits in front of its owner's paddle. */
export const Serving = component('Serving', { waited: 0 });

/** Whoever steers a paddle says at which y it should be, and how fast it may go there. */
export const Paddle = component('Paddle', { side: oneOf(SIDES), target: f32(), topSpeed: f32() });
/** On a paddle that the computer steers. It waits `delay` seconds, then aims `offset` away from the ball. */
export const Computer = component('Computer', { level: oneOf(LEVELS), delay: f32(), offset: f32() });

export const Wall = tag('Wall');
export const Goal = component('Goal', { side: oneOf(SIDES) });

/** A serve or a return. */
export const BallHit = event<{ side: Side; x: number; y: number }>('BallHit');
export const WallHit = event<{ x: number; y: number }>('WallHit');
export const PointScored = event<{ side: Side; x: number; y: number }>('PointScored');
export const MatchWon = event<{ side: Side }>('MatchWon');

export function paddleOf(world: World, side: Side): Entity {
  return world.query(Paddle).find((paddle) => world.get(paddle, Paddle).side === side)!;
}

/** A run condition. */
export function onScreen(...screens: Screen[]): (world: World) => boolean {
  return (world) => screens.includes(world.resource(Match).screen);
}
