import { Lifetime, Transform, Velocity, component, f32, resource } from 'tandem-engine';
import { beforeEach, expect, test, vi } from 'vitest';
import { smallSim } from '../ecs/small-world';

beforeEach(() => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  return () => warn.mockRestore();
});

const firstSentences = (sim) => sim.warnings.map((warning) => warning.split('. ')[0]);

test.each([10, 1000])('the system that wrote a NaN is named once, among %i entities', async (count) => {
  const look = (world) => world.columns(Velocity);
  const aim = (world) => {
    const { x } = world.columns(Velocity);
    if (world.tick >= 3) x[world.tick] = NaN;
  };
  const setup = (world) => Array.from({ length: count }, () => world.spawn(Velocity));
  const sim = await smallSim({ capacity: count, setup, systems: [look, aim, { name: 'later', run: look }] });
  sim.step(8);
  // applyVelocity has carried it on into Transform, and is not to blame.
  expect(sim.world.get(3, Transform).x).toBeNaN();
  expect(firstSentences(sim)).toEqual(['"aim" wrote NaN to Velocity.x of entity 3 at tick 3']);
  expect(console.warn).toHaveBeenCalledExactlyOnceWith(sim.warnings[0]);
});

test('so are setup, a write to a resource, and a second culprit after the entity was mended', async () => {
  const Score = resource('Score', { ratio: 0 });
  const at = (tick, name, run) => ({ name, run, when: (world) => world.tick === tick });
  const sim = await smallSim({
    setup: (world) => world.spawn(Transform({ y: -Infinity })),
    systems: [
      at(1, 'mend', (world) => world.set(1, Transform, { y: 0 })),
      at(2, 'divide', (world) => (world.resource(Score).ratio = 1 / 0)),
      at(3, 'turn', (world) => world.set(1, Transform, { angle: NaN })),
    ],
  });
  expect(firstSentences(sim.step(5))).toEqual([
    '"setup" wrote -Infinity to Transform.y of entity 1 at tick 0',
    '"divide" wrote Infinity to the resource Score.ratio at tick 2',
    '"turn" wrote NaN to Transform.angle of entity 1 at tick 3',
  ]);
});

test('no system is blamed for an infinity that is meant, for a restore, or for what a test wrote', async () => {
  const Reach = component('Reach', { most: f32(Infinity), range: f32(5, { infinite: true }) });
  const game = {
    setup: (world) => world.spawn(Transform, Reach({ range: Infinity }), Lifetime({ seconds: Infinity })),
  };
  const [sim, other] = [await smallSim(game), await smallSim(game)];
  sim.step().world.set(1, Transform, { x: NaN });
  expect(sim.step(2).warnings).toEqual([expect.stringMatching(/^Code outside the systems.* Transform\.x/)]);
  expect(other.restore(sim.snapshot()).step(2).warnings).toEqual([]);
});
