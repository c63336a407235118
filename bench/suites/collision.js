import { Collider, Transform, Velocity, collisions, defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';

const TICKS = 10;

/** The side of a square in which bodies of radius 4 cover a tenth of the floor. */
const sideFor = (count) => Math.sqrt(count * 500);

async function scene(
  count,
  { response = 'bounce', side = sideFor(count), walls = 0, turn = 0, systems = [] },
) {
  const setup = (world) => {
    const within = (size) => world.random.range(-size / 2, size / 2);
    const room = sideFor(count);
    const wall = (x, y, angle) =>
      world.spawn(Transform({ x, y, angle }), Collider({ width: room, height: 1 }));
    for (const edge of [-room / 2, room / 2]) {
      wall(0, edge, 0);
      wall(edge, 0, Math.PI / 2);
    }
    for (let i = 0; i < walls; i++) wall(0, room * ((i + 0.5) / walls - 0.5), turn);
    for (let i = 0; i < count; i++) {
      world.spawn(
        Transform({ x: within(side), y: within(side) }),
        Velocity({ x: within(200), y: within(200) }),
        Collider({ radius: 4, response }),
      );
    }
  };
  const sim = await simulate(defineGame({ plugins: [collisions()], setup, systems }));
  // As in a production build, which does not watch for NaN and the like.
  sim.simulation.watch = (work) => work();
  return sim.step(3 * TICKS);
}

function chaseCentre(world) {
  const { x, y } = world.columns(Transform);
  const velocity = world.columns(Velocity);
  for (const e of world.query(Velocity)) {
    const scale = -100 / (Math.sqrt(x[e] * x[e] + y[e] * y[e]) || 1);
    velocity.x[e] = x[e] * scale;
    velocity.y[e] = y[e] * scale;
  }
}

/** Puts every body back within a unit of the centre, so that the heap never opens. */
function heapUp(world) {
  const { x, y } = world.columns(Transform);
  for (const e of world.query(Velocity)) {
    x[e] = world.random.range(-1, 1);
    y[e] = world.random.range(-1, 1);
  }
}

export default async function ({ cpuTime, alternate }) {
  const rows = [];
  const compare = async (name, sim, peerName, peerSim, limit) => {
    const tickOf = (one) => async () => (await cpuTime(() => one.step(TICKS))) / TICKS;
    const [ours, peer] = await alternate(5, tickOf(sim), tickOf(peerSim));
    rows.push({ name, unit: 'ms', ours, peer, peerName, limit });
  };

  // Near linear: a body may cost half as much again as in the smaller world.
  const medium = await scene(10_000, {});
  await compare('tick, 10,000 bouncing bodies', medium, '1,000', await scene(1000, {}), 15);
  await compare('tick, 40,000 bouncing bodies', await scene(40_000, {}), '10,000', medium, 6);
  for (const [name, turn] of [
    ['level', 0],
    ['slanting', 0.7],
  ]) {
    const walled = await scene(10_000, { walls: 50, turn });
    await compare(`tick, 10,000 among 50 long ${name} walls`, walled, 'no walls', medium, 2);
  }
  for (const response of ['push', 'bounce', 'none']) {
    const spread = await scene(2000, { response });
    for (const [name, system] of [
      ['chasing', chaseCentre],
      ['held on', heapUp],
    ]) {
      const crowd = await scene(2000, { response, side: 100, systems: [system] });
      await compare(`tick, 2,000 '${response}' bodies ${name} one point`, crowd, 'spread out', spread, 5);
    }
  }
  return rows;
}
