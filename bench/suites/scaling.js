import { Collider, Transform, Velocity, childOf, collisions, defineGame, event, tag } from 'tandem-engine';
import { Mesh, meshes, raycastMeshes, raycastMeshesBatch } from 'tandem-engine/3d';
import { animate, motion, sequencesOf, wait } from 'tandem-engine/motion';
import { simulate } from 'tandem-engine/testing';
import { Box, Column, Label, Panel, Scroll, ui, widget } from 'tandem-engine/ui';
import { perCall, times } from '../timing.js';

const Fire = event('Fire');
const Mark = tag('Mark');

const list = (rows, systems) => ({
  plugins: [ui()],
  setup(world) {
    const inList = childOf(world.spawn(Panel, Column, Scroll, Box({ height: 400 })));
    times(rows, (i) => world.spawn(inList, Label({ id: `row ${i}`, text: `Row ${i}` })));
  },
  systems,
});

/** One ray for every ten meshes. */
function castAmong(count, cast) {
  const rays = Array.from({ length: count / 10 }, (_, i) => ({
    origin: [i * 20, 5, 0],
    direction: [0, -1, 0],
  }));
  return {
    plugins: [meshes()],
    setup: (world) => times(count, (i) => world.spawn(Transform({ x: i * 2 }), Mesh)),
    systems: [(world) => cast(world, rays)],
  };
}

/** Each has the smaller count, and makes a game for a count. */
const JOBS = {
  'repeating timers': [
    2000,
    (count) => ({
      setup: (world) => times(count, () => world.timers.every(world.random.range(0.5, 1.5), Fire)),
    }),
  ],
  'timers, each asked for its remaining time': [
    1000,
    (count) => ({
      setup: (world) => times(count, () => world.timers.every(9999, Fire)),
      systems: [(world) => times(count, (i) => world.timers.remaining(i + 1))],
    }),
  ],
  'sequences, with sequencesOf for one in fifty': [
    500,
    (count) => ({
      plugins: [motion()],
      setup: (world) => times(count, () => animate(world, world.spawn(Transform), wait(1e6))),
      systems: [(world) => times(count / 50, (i) => sequencesOf(world, i + 1))],
    }),
  ],
  'rows, each found by widget()': [
    100,
    (count) => list(count, [(world) => times(count, (i) => widget(world, `row ${i}`))]),
  ],
  'colliders in one chain of children': [
    100,
    (count) => ({
      plugins: [collisions()],
      setup(world) {
        let last = world.spawn(Velocity({ spin: 1 }));
        times(count, () => (last = world.spawn(childOf(last), Transform({ x: 5 }), Collider({ radius: 1 }))));
      },
    }),
  ],
  'spawns, with a query after each': [
    500,
    (count) => ({
      systems: [
        (world) => times(count, () => world.spawn(Mark) && world.query(Mark)),
        (world) => world.query(Mark).forEach((entity) => world.despawn(entity)),
      ],
    }),
  ],
  'meshes, with rays in a batch': [500, (count) => castAmong(count, raycastMeshesBatch)],
  'meshes, with rays one by one': [
    500,
    (count) => castAmong(count, (world, rays) => rays.forEach((ray) => raycastMeshes(world, ray))),
  ],
};

const start = async (parts) => (await simulate(defineGame({ history: false, ...parts }))).step(45);

async function tenfold({ alternate }) {
  const rows = [];
  for (const [job, [count, make]] of Object.entries(JOBS)) {
    const sims = [await start(make(10 * count)), await start(make(count))];
    const [ours, peer] = await alternate(5, ...sims.map((sim) => () => perCall(() => sim.step())));
    const [many, few] = [10 * count, count].map((number) => number.toLocaleString('en'));
    rows.push({ name: `A tick of ${many} ${job}`, unit: 'ms', ours, peer, peerName: few, limit: 15 });
  }
  return rows;
}

async function idle({ alternate }) {
  const resize = (world) => world.set(world.single(Scroll), Box, { width: 300 + (world.tick % 2) });
  const sims = [await start(list(1000, [])), await start(list(1000, [resize]))];
  const [ours, peer] = await alternate(5, ...sims.map((sim) => () => perCall(() => sim.step())));
  const name = 'A tick of a 1,000-row list in which nothing changes';
  return [{ name, unit: 'ms', ours, peer, peerName: 'with a full layout', limit: 0.1 }];
}

/** Once a game has had the columns, each cast must compare every mesh's pose with the last that it saw. */
async function exposed({ alternate }) {
  const oneByOne = (world, rays) => rays.forEach((ray) => raycastMeshes(world, ray));
  const sims = [await start(castAmong(1000, oneByOne)), await start(castAmong(1000, oneByOne))];
  sims[0].world.columns(Transform);
  const [ours, peer] = await alternate(5, ...sims.map((sim) => () => perCall(() => sim.step())));
  const name = 'A tick of 1,000 meshes, with rays one by one, in a game that uses columns';
  return [{ name, unit: 'ms', ours, peer, peerName: 'one that does not' }];
}

export default { tenfold, exposed, idle };
