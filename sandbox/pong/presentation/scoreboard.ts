import {
  Camera,
  Layer,
  Text,
  Transform,
  Visibility,
  type World,
  childOf,
  component,
  math,
  oneOf,
  tag,
} from 'tandem-engine';
import type { PongView } from '../actions';
import { assets } from '../assets';
import { Shown } from '../menus/state';
import { WINNING_SCORE } from '../rules/match';
import {
  Ball,
  Computer,
  DIRECTION,
  Match,
  PointScored,
  SIDES,
  Serving,
  type Side,
  paddleOf,
} from '../rules/state';
import { COLORS, footerY, isPhone } from '../theme';
import { isInLiveMatch, ownSide, screenOf } from '../viewer';
import { paintMarkings } from './scenery';
import { PAINT_Z } from './table';

const Scoreboard = tag('Scoreboard');
const Score = component('Score', { side: oneOf(SIDES) });
const Status = tag('Status');

export function spawnScoreboard(world: World): void {
  const board = world.spawn(Scoreboard, Layer({ name: 'floor' }), Transform({ z: PAINT_Z }), Visibility);
  paintMarkings(world, board);
  for (const side of SIDES) {
    const score = world.spawn(
      childOf(board),
      Score({ side }),
      Transform({ x: DIRECTION[side] * 150, y: 210 }),
      Text({ font: assets.orbitron, size: 96, color: COLORS[side] }),
    );
    world.spawn(
      childOf(score),
      Transform({ y: -62 }),
      Text({ font: assets.orbitron, size: 19, letterSpacing: 2, color: `${COLORS[side]}c0` }),
    );
  }
  world.spawn(
    Status,
    Layer({ name: 'ui' }),
    Text({ font: assets.orbitron, letterSpacing: 3, color: COLORS.dim }),
  );
}

export function showScores(world: PongView): void {
  const match = world.resource(Match);
  const isPlaying = screenOf(world) === 'playing';
  world.set(world.single(Scoreboard), Visibility, {
    visible: isPlaying,
  });

  // Turning with the camera keeps the digits upright on the screen.
  const { angle } = world.get(world.single(Camera), Transform);
  for (const score of world.query(Score)) {
    const { side } = world.get(score, Score);
    const scored = world.events(PointScored).some((point) => point.side === side);
    const scale = scored ? 1.6 : math.damp(world.get(score, Transform).scaleX, 1, 7, world.unscaledDt);
    world.set(score, Transform, { angle, scaleX: scale, scaleY: scale });
    world.set(score, Text, { text: String(match.score[side]) });
    world.set(world.children(score)[0], Text, { text: nameOf(world, side) });
  }

  const status = world.single(Status);
  world.set(status, Transform, { y: footerY(world) });
  world.set(status, Text, {
    text: isPlaying ? describePlay(world) : '',
    size: isPhone(world) ? 24 : 18,
  });
}

function nameOf(world: PongView, side: Side): string {
  const paddle = paddleOf(world, side);
  if (world.has(paddle, Computer)) return `${world.get(paddle, Computer).level.toUpperCase()} CPU`;
  if (side === ownSide(world)) return 'YOU';
  return world.players.find(({ index }) => SIDES[index] === side)?.name.toUpperCase() ?? '';
}

function describePlay(world: PongView): string {
  const { score, rally } = world.resource(Match);
  const ball = world.single(Ball);
  if (Math.max(score.left, score.right) === WINNING_SCORE - 1) return 'MATCH POINT';
  if (rally >= 4) return `RALLY ${rally}`;
  const { owner } = world.get(ball, Ball);
  const isOthers = isInLiveMatch(world)
    ? owner !== ownSide(world)
    : world.has(paddleOf(world, owner), Computer);
  if (!world.has(ball, Serving) || isOthers) return '';
  if (world.input.gamepadCount) return 'PRESS A TO SERVE';
  return world.resource(Shown).byTouch ? 'TAP TO SERVE' : 'SPACE OR CLICK TO SERVE';
}
