import { Transform, TravelRequest, defineGame, holdToRewind } from 'tandem-engine';
import { scenes } from 'tandem-engine/scenes';
import { TouchButton, ui } from 'tandem-engine/ui';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { HeldControls } from '../../../src/app/history/held-controls';

const actions = { undo: ['KeyZ'] };

async function ticksRunToGoBack(game) {
  let ran = 0;
  const sim = await simulate(
    defineGame({ capacity: 16, actions, ...game, systems: [...(game.systems ?? []), () => ran++] }),
  );
  // A clock by which ticks and keyframes each take a millisecond.
  let time = 0;
  sim.timeline.now = () => time++;
  sim.step(3000);
  ran = 0;
  await sim.seek(2999);
  return ran;
}

test('the first step back runs few ticks in a game that lists holdToRewind, also in a scene', async () => {
  const systems = [holdToRewind('undo')];
  expect(await ticksRunToGoBack({ systems })).toBeLessThan(60);
  expect(await ticksRunToGoBack({ plugins: [scenes({ level: { systems } })] })).toBeLessThan(60);
});

test('in any other it runs ten seconds at most, unless history is off', async () => {
  expect(await ticksRunToGoBack({})).toBe(599);
  expect(await ticksRunToGoBack({ history: false })).toBe(2999);
});

test('a rewind by a touch button ends when that finger lifts, whatever the others do', async () => {
  const setup = (world) =>
    world.spawn(TouchButton({ action: 'undo', show: 'always' }), Transform({ x: 200 }));
  const sim = await simulate(
    defineGame({ actions, plugins: [ui()], setup, systems: [holdToRewind('undo')] }),
  );
  sim.step(5).touch(sim.world.single(TouchButton), 0).touch({ x: -200, y: 0 }, 1);
  const standing = [...sim.queued];
  const [{ controls }] = sim.step().messages(TravelRequest);
  const stillRewindsWithout = (finger) => {
    const held = new HeldControls(controls, standing);
    held.note({ type: 'pointerGone', id: standing.filter(({ type }) => type === 'pointer')[finger].id });
    return held.any;
  };
  expect([0, 1].map(stillRewindsWithout)).toEqual([false, true]);
});
