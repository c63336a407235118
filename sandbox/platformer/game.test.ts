import { Transform, TravelRequest } from 'tandem-engine';
import { Character } from 'tandem-engine/physics';
import { nextVisit } from 'tandem-engine/storage';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from './game';
import { Player, playMeadow, playRuins } from './player';
import { Hero } from './state';

async function reach(sim, scene) {
  await sim.step().loadAssets();
  return sim.stepUntil(() => sim.view.scene === scene, 200).step(20);
}

/** From the title, with the keys that choose a level. */
async function start(...keys) {
  const sim = await reach(await simulate(game), 'title');
  for (const key of [...keys, 'Enter']) sim.press(key).step();
  return reach(sim, 'level');
}

const place = ({ world }) => world.get(world.single(Hero), Transform);
const body = ({ world }) => world.get(world.single(Hero), Character);

test('level one can be played to the end, which keeps the time and leads to level two', async () => {
  const sim = await start();
  playMeadow(new Player(sim));
  const { seconds, coins } = sim.view;
  expect(sim.view).toMatchObject({ phase: 'finished', isRecord: true, best: [seconds, null] });
  expect(coins).toBeGreaterThan(5);
  expect(sim.warnings).toEqual([]);

  await reach(sim.release('ArrowRight'), 'result');
  await sim.press('Enter').step(2).loadAssets();
  expect(sim.step(40).view).toMatchObject({ scene: 'level', level: 1, phase: 'ready', seconds: 0, coins: 0 });
  expect((await simulate(game, { params: nextVisit(sim.world) })).view.best).toEqual([seconds, null]);
});

test('level two can be played to the end', async () => {
  const sim = await start('ArrowDown');
  playRuins(new Player(sim));
  expect(sim.view).toMatchObject({ level: 1, phase: 'finished' });
});

test('rewinding undoes a fall into the water, and passes over pauses and the wait', async () => {
  const sim = await start();
  const first = sim.world.tick + 1;
  sim.hold('ArrowRight').step(30);
  const before = { tick: sim.world.tick, place: place(sim), view: sim.view };
  sim.step(5).press('Escape').step(50).press('Escape');
  sim.stepUntil((world) => world.timeScale === 0 && sim.view.phase === 'hurt', 300).release('ArrowRight');
  const frozen = sim.world.tick;
  sim.step(100).hold('KeyR').step();

  // The page goes back through these ticks while the key is held.
  const [{ controls, spans }] = sim.messages(TravelRequest);
  expect(controls).toContain('KeyR');
  expect(spans).toHaveLength(2);
  expect([spans[0][0], spans[1][1]]).toEqual([first, frozen]);
  expect(spans[1][0] - spans[0][1]).toBeGreaterThan(45);

  await sim.release('KeyR').seek(before.tick);
  expect({ tick: sim.world.tick, place: place(sim), view: sim.view }).toEqual(before);
  new Player(sim).run(13).jump(18);
  expect(sim.view.phase).toBe('running');
  expect(place(sim).x).toBeGreaterThan(17 * 16);
});

test('a jump is as high as the key is held, and works a little late or early', async () => {
  const sim = await start();
  const standing = sim.snapshot();
  const floor = place(sim).y;
  const height = (ticks) => {
    sim.restore(standing);
    sim.hold('Space').step(ticks).release('Space');
    return place(sim.stepUntil(() => body(sim).vy <= 0, 60)).y - floor;
  };
  expect(height(2)).toBeLessThan(2 * 16);
  expect(height(21)).toBeGreaterThan(3.25 * 16);
  expect(height(21)).toBeLessThan(4 * 16);

  sim.stepUntil(() => place(sim).y < floor + 15, 60).hold('Space');
  expect(body(sim.step()).vy).toBeLessThan(0);
  expect(body(sim.step(6)).vy).toBeGreaterThan(0);

  const jumpsAfter = (ticks) => {
    sim.restore(standing);
    sim.hold('ArrowRight').stepUntil(() => !body(sim).grounded, 200);
    return body(sim.step(ticks).hold('Space').step()).vy > 0;
  };
  expect([jumpsAfter(4), jumpsAfter(7)]).toEqual([true, false]);
});
