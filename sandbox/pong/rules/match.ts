import { type World, contactsStarted } from 'tandem-engine';
import { giveServe } from './ball';
import {
  Ball,
  Computer,
  Goal,
  type Level,
  Match,
  MatchWon,
  OPPONENT,
  Paddle,
  PointScored,
  type Screen,
  Settings,
  type Side,
} from './state';

export const WINNING_SCORE = 7;

/** The computer plays itself behind the title. */
export function showTitle(world: World): void {
  resetMatch(world, { left: 'hard', right: 'hard' });
  setScreen(world, 'title');
}

export function startMatch(world: World): void {
  const { players, level } = world.resource(Settings);
  resetMatch(world, players === 1 ? { right: level } : {});
  setScreen(world, 'playing');
}

export function pauseMatch(world: World): void {
  if (world.resource(Match).screen === 'playing') setScreen(world, 'paused');
}

export function resumeMatch(world: World): void {
  if (world.resource(Match).screen === 'paused') setScreen(world, 'playing');
}

/** Whoever loses a point serves the next. */
export function scorePoints(world: World): void {
  const match = world.resource(Match);
  for (const { other: goal, x, y } of contactsStarted(world, Ball, Goal)) {
    const loser = world.get(goal, Goal).side;
    const side = OPPONENT[loser];
    world.emit(PointScored, { side, x, y });
    giveServe(world, loser);
    if (match.screen === 'title' || ++match.score[side] < WINNING_SCORE) continue;
    match.winner = side;
    setScreen(world, 'over');
    world.emit(MatchWon, { side });
  }
}

function resetMatch(world: World, computers: Partial<Record<Side, Level>>): void {
  Object.assign(world.resource(Match), { score: { left: 0, right: 0 }, winner: null, longestRally: 0 });
  for (const paddle of world.query(Paddle)) {
    const level = computers[world.get(paddle, Paddle).side];
    if (level) world.add(paddle, Computer({ level }));
    else world.remove(paddle, Computer);
    world.set(paddle, Paddle, { target: 0 });
    world.teleport(paddle, { y: 0 });
  }
  giveServe(world, 'left');
}

function setScreen(world: World, screen: Screen): void {
  world.resource(Match).screen = screen;
  world.timeScale = screen === 'paused' ? 0 : 1;
}
