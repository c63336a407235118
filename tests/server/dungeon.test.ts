import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from '../../sandbox/dungeon/game';
import { playDungeon } from '../support/dungeon-bot';

const hasEnded = ({ view }) => view.page === 'won' || view.page === 'lost';

async function playAlone(options) {
  const sim = (await simulate(game)).press('Enter').step();
  while (!hasEnded(sim) && sim.world.tick < 15_000) playDungeon(sim.step(3), options);
  return sim;
}

test('a bot plays from the title to the ending', async () => {
  const sim = await playAlone();
  expect(sim.view.page).toBe('won');
  expect(sim.view.visited).toHaveLength(6);
  expect(sim.sounds.map(({ sound }) => sound)).toEqual(
    expect.arrayContaining(['hit', 'open', 'roar', 'kindle']),
  );
  expect(sim.warnings).toEqual([]);
}, 600_000);

test('one who never strikes loses, and can start again', async () => {
  const sim = await playAlone({ fights: false });
  expect(sim.view.page).toBe('lost');
  expect(sim.press('Enter').step(2).view).toMatchObject({ page: 'talk', visited: ['Hall'] });
});
