import {
  type Entity,
  type World,
  command,
  component,
  data,
  event,
  f32,
  oneOf,
  playerValue,
  resource,
  tag,
} from 'tandem-engine';

/** By a player's index. */
export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];
/** Which way along x each side lies. */
export const DIRECTION = { left: -1, right: 1 };
export const OPPONENT = { left: 'right', right: 'left' } as const;

export const SCREENS = ['title', 'playing', 'paused', 'over'] as const;
export type Screen = (typeof SCREENS)[number];

export const LEVELS = ['easy', 'normal', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

/** Where a player's pointer wants their paddle. */
export const Aim = playerValue('aim', { y: 0, isSet: 0 });
/** Whether they look at the table in 3D. The rules ignore it, and a replay or a video needs it. */
export const Viewpoint = playerValue('viewpoint', { table: 0 });

/** For one couch. The computer, at this level, takes any side that has no player. */
export const Start = command('Start', { level: oneOf(LEVELS, 'normal') });
export const Pause = command('Pause');
export const Resume = command('Resume');
export const Quit = command('Quit');
/** Online, a rematch begins when both have asked for it. */
export const Rematch = command('Rematch');

export const Match = resource('Match', {
  screen: oneOf(SCREENS),
  score: data({ left: 0, right: 0 }),
  winner: data<Side | null>(null),
  /** Returns since the serve. */
  rally: 0,
  longestRally: 0,
  /** Ticks: when the present or the last rally began, and when the match was won. */
  servedAt: 0,
  wonAt: 0,
  wantsRematch: data({ left: false, right: false }),
});

/** `owner` is the side that is about to serve it, or that hit it last. */
export const Ball = component('Ball', { owner: oneOf(SIDES), speed: f32() });
/** On the ball while it waits in front of its owner's paddle. */
export const Serving = component('Serving', { waited: 0 });

/** Whoever steers a paddle says at which y it should be, and how fast it may go there. */
export const Paddle = component('Paddle', {
  side: oneOf(SIDES),
  target: f32(),
  topSpeed: f32(),
  /** The last `Aim` that it followed. */
  aim: f32(NaN),
});
/** On a paddle that the computer steers. It waits `delay` seconds, then aims `offset` away from the ball. */
export const Computer = component('Computer', { level: oneOf(LEVELS), delay: f32(), offset: f32() });

export const Wall = tag('Wall');
export const Goal = component('Goal', { side: oneOf(SIDES) });

/** A serve or a return. */
export const BallHit = event<{ side: Side; x: number; y: number }>('BallHit');
export const WallHit = event<{ x: number; y: number }>('WallHit');
export const PointScored = event<{ side: Side; x: number; y: number }>('PointScored');
/** Online, this is heard a moment late, and never for a win that is taken back. */
export const MatchWon = event<{ side: Side }>('MatchWon', { confirmed: true });

export function paddleOf(world: World, side: Side): Entity {
  return world.query(Paddle).find((paddle) => world.get(paddle, Paddle).side === side)!;
}

/** A run condition. */
export function onScreen(...screens: Screen[]): (world: World) => boolean {
  return (world) => screens.includes(world.resource(Match).screen);
}
