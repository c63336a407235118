// Prints the CPU milliseconds of snapshots and hashes of plain entities, and of the copies that they are compared with.
import { Sprite, Velocity, defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { restoreTo, snapshotOf } from '../dist/simulation/state.js';
import { alternate, perCall, times } from './timing.js';
import { anyWay, scatter } from './worlds.js';

const setup = (world) =>
  times(20_000, () => world.spawn(scatter(world, 1000), Velocity(anyWay(world)), Sprite));
const sim = (await simulate(defineGame({ history: false, setup }))).step();
const columns = Object.values(sim.snapshot().components).flatMap(({ fields }) => Object.values(fields));
const bytes = new Uint8Array(columns.reduce((sum, column) => sum + (column.byteLength ?? 0), 0)).fill(1);
// A snapshot stays alive until the next restore, which costs the garbage collector more than one that dies at once.
let kept = bytes;
let spare = sim.snapshot();
const reused = bytes.slice();
const medians = await alternate(
  7,
  () => perCall(() => sim.restore(sim.snapshot())),
  () => perCall(() => bytes.set((kept = bytes.slice()))),
  () => perCall(() => sim.hash()),
  () => perCall(() => kept.slice()),
  () => perCall(() => restoreTo(sim.simulation, (spare = snapshotOf(sim.simulation, spare)))),
  () => perCall(() => (reused.set(bytes), bytes.set(reused))),
);
console.log(JSON.stringify(medians));
