import { Transform, component, defineGame, resource } from 'tandem-engine';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { busyGame } from '../simulation/busy-game';

const Health = component('Health', { points: 0 });
const withSystem = (system, setup) =>
  defineGame({
    capacity: 8,
    actions: { go: ['KeyA'] },
    setup: (world) => [world.spawn(Transform), world.spawn(Health), setup?.(world)],
    systems: [
      function innocent() {},
      system,
      function copy(world) {
        world.set(1, Transform, { x: world.get(2, Health).points });
      },
    ],
  });
function silence() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

test('an unrepeatable call in a system is reported once, with the system and the remedy', async () => {
  const warn = silence();
  const { sin } = Math;
  let result;
  const sim = await simulate(
    withSystem(function wobble() {
      result = [Math.sin(1), Math.random(), Date.now(), performance.now(), Math.sqrt(4)];
    }),
  );
  sim.step(3);
  Math.cos(1);
  expect(sim.warnings).toEqual([
    expect.stringMatching(/^"wobble" called Math.sin\(\) at tick 1.*Use math.sin\(\)/),
    expect.stringMatching(/Math.random\(\).*Use world.random/),
    expect.stringMatching(/Date.now\(\).*Use world.time/),
    expect.stringMatching(/performance.now\(\).*Use world.time/),
  ]);
  expect([warn.mock.calls.length, result[0], Math.sin]).toEqual([4, sin(1), sin]);
});

test('a game that keeps all its state in the world passes', async () => {
  const play = (sim, tick) => (tick % 7 ? sim.hold('KeyA') : sim.release('KeyA').press('MouseLeft'));
  await expect(checkDeterminism(busyGame([], 60), { ticks: 60, play })).resolves.toBeUndefined();
});

test('state in a closure is traced to its system, component and entity', async () => {
  let calls = 0;
  const heal = (world) => ++calls % 30 || world.set(2, Health, { points: calls });
  const game = withSystem(heal, () => (calls = 0));
  await expect(checkDeterminism(game, { ticks: 60 })).rejects.toThrow(
    /^"heal" is not deterministic: at tick 1, .* Health.points of entity 2/,
  );
});

test('a flag that input sets, in a closure or a cache, is caught', async () => {
  const play = (sim, tick) => tick === 5 && sim.press('KeyA');
  const outside = { on: false };
  const cache = () => ({ on: false });
  for (const flagOf of [() => outside, (world) => world.local(cache)]) {
    const latch = (world) =>
      world.set(2, Health, { points: +(flagOf(world).on ||= world.input.justPressed('go')) });
    await expect(checkDeterminism(withSystem(latch), { ticks: 10, play })).rejects.toThrow(
      /"latch".*Health.points of entity 2/,
    );
  }
});

test('chance in setup, and a resource, are named too', async () => {
  silence();
  const Luck = resource('Luck', { value: 0 });
  const game = withSystem(
    () => {},
    (world) => (world.resource(Luck).value = Math.random()),
  );
  await expect(checkDeterminism(game)).rejects.toThrow(/"setup".*the resource Luck.value/);
});
