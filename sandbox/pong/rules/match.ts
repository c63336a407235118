import { type World, contactsStarted, reportResult } from 'tandem-engine';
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
  SIDES,
  type Screen,
  type Side,
} from './state';

export const WINNING_SCORE = 7;

/** The computer plays itself behind the title. */
export function showTitle(world: World): void {
  resetMatch(world, { left: 'hard', right: 'hard' });
  setScreen(world, 'title');
}

export function startMatch(world: World, level: Level = 'normal'): void {
  const empty = SIDES.filter((_, index) => !world.players.some((player) => player.index === index));
  resetMatch(world, Object.fromEntries(empty.map((side) => [side, level])));
  setScreen(world, 'playing');
}

export function pauseMatch(world: World): void {
  if (world.resource(Match).screen === 'playing') setScreen(world, 'paused');
}

export function resumeMatch(world: World): void {
  if (world.resource(Match).screen !== 'paused') return;
  setScreen(world, 'playing');
  // Nobody wants to see a pause again in slow motion.
  world.resource(Match).servedAt = world.tick;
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
    Object.assign(match, { winner: side, wonAt: world.tick });
    setScreen(world, 'over');
    world.emit(MatchWon, { side });
    reportResult(world, { winner: SIDES.indexOf(side), score: match.score });
  }
}

function resetMatch(world: World, computers: Partial<Record<Side, Level>>): void {
  Object.assign(world.resource(Match), { score: { left: 0, right: 0 }, winner: null, longestRally: 0 });
  world.resource(Match).wantsRematch = { left: false, right: false };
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
