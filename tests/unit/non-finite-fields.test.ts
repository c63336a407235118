import { Transform } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { FrameMaker } from '../../src/simulation/frame-maker';
import { BufferPool } from '../../src/workers/buffer-pool';

const EXAMPLES = 'shapes sheets tilemap particles motion cards ui physics crates lights monitor text village';
const viewport = { width: 400, height: 300, pixelRatio: 1 };
const entries = import.meta.glob(
  [
    '../../src/index.ts',
    '../../src/entries/{3d,effects,motion,particles,physics,pointing,sheets,tiled,ui}.ts',
  ],
  { eager: true },
);
const untried = new Set(
  Object.values(entries).flatMap((entry) =>
    Object.values(entry).filter((value) => value.kind === 'component'),
  ),
);
const isFloats = (column) => column instanceof Float32Array || column instanceof Float64Array;

it.each(EXAMPLES.split(' '))('no number in a built-in component stops the example %s', async (name) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { default: game } = await import(`../../sandbox/examples/${name}/game.ts`);
  const sim = (await simulate(game, { viewport })).step(2);
  const { world } = sim;
  const frames = new FrameMaker(sim.simulation, new BufferPool());
  const healthy = sim.snapshot();
  const faults = [];
  let tries = 0;
  for (const component of untried) {
    const entity = world.query(component).at(-1);
    if (!entity) continue;
    untried.delete(component);
    const fields = Object.entries(world.columns(component)).filter(([, column]) => isFloats(column));
    if (world.has(entity, Transform))
      for (const name of ['x', 'scaleY']) fields.push([`its ${name}`, world.columns(Transform)[name]]);
    for (const [field, column] of fields) {
      for (const value of [NaN, Infinity, -Infinity]) {
        tries++;
        column[entity] = value;
        try {
          sim.step(2);
          frames.make({ viewport, textureSlots: 16 });
        } catch (error) {
          faults.push(`${component.name}, ${field} = ${value}: ${error.message}`);
        }
        sim.restore(healthy);
      }
    }
  }
  expect([faults, tries > 0]).toEqual([[], true]);
});
