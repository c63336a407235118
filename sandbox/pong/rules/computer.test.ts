import { Random, Transform, collisions, defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { players, rules, setUpRules } from '.';
import { actions } from '../actions';
import game from '../game';
import { landingY } from './computer';
import { startMatch } from './match';
import { Ball, BallHit, Match, paddleOf } from './state';

const rulesAlone = defineGame({
  actions,
  players,
  capacity: 16,
  plugins: [collisions()],
  setup: setUpRules,
  systems: rules,
});

/** Stand-ins for people: the ticks that they take to react, and how far they misjudge the ball. */
const PLAYERS = {
  beginner: { delay: 27, error: 125 },
  regular: { delay: 21, error: 92 },
  expert: { delay: 15, error: 68 },
};

/** Plays a whole match with the W and S keys. */
async function play(version, level, { delay, error }, seed, lastTick = Infinity) {
  const sim = await simulate(version, { seed });
  const { world } = sim;
  const random = new Random(seed);
  // The player takes their seat in the first tick.
  sim.step();
  startMatch(world, level);

  let [readyAt, offset] = [0, 0];
  while (world.resource(Match).screen === 'playing' && world.tick < lastTick) {
    const { owner, speed } = world.get(world.single(Ball), Ball);
    if (world.events(BallHit).length) {
      readyAt = world.tick + delay;
      offset = (random.next() - random.next()) * error * Math.sqrt(speed / 560);
    }
    const target = owner === 'right' && speed && world.tick >= readyAt ? landingY(world, 'left') + offset : 0;
    const gap = target - world.get(paddleOf(world, 'left'), Transform).y;
    sim.release('KeyW', 'KeyS');
    if (Math.abs(gap) > 15) sim.hold(gap > 0 ? 'KeyW' : 'KeyS');
    sim.step();
  }
  return { ...world.resource(Match), ticks: world.tick };
}

async function winsOneOfThree(player, level) {
  for (const seed of [1, 2, 3])
    if ((await play(rulesAlone, level, PLAYERS[player], seed)).winner === 'left') return true;
  return false;
}

test.each([
  ['beginner', 'easy'],
  ['regular', 'normal'],
  ['expert', 'hard'],
])('the %s player can beat the %s computer', async (player, level) => {
  expect(await winsOneOfThree(player, level)).toBe(true);
});

test('each level wins a larger share of the points than the one before', async () => {
  const shares = [];
  for (const level of ['easy', 'normal', 'hard']) {
    const matches = await Promise.all(
      [1, 2, 3].map((seed) => play(rulesAlone, level, PLAYERS.regular, seed)),
    );
    const total = (side) => matches.reduce((sum, { score }) => sum + score[side], 0);
    shares.push(total('right') / (total('left') + total('right')));
  }
  expect(shares[1]).toBeGreaterThan(shares[0] + 0.1);
  expect(shares[2]).toBeGreaterThan(shares[1] + 0.1);
});

test('a match goes the same way without its menus and presentation', async () => {
  const bare = await play(rulesAlone, 'easy', PLAYERS.expert, 1, 1500);
  expect(bare.score.left + bare.score.right).toBeGreaterThan(0);
  expect(await play(game, 'easy', PLAYERS.expert, 1, 1500)).toEqual(bare);
});
