import { Random, Transform, childOf, defineGame } from 'tandem-engine';
import { Mesh, Orientation, euler, vec3 } from 'tandem-engine/3d';
import {
  Chase3D,
  ChaseTarget,
  NavMesh,
  PathObstacle3D,
  WalkTo3D,
  navigation,
  nearestNavPoint,
} from 'tandem-engine/navigation';
import { simulate } from 'tandem-engine/testing';
import { times } from '../timing.js';

const [SIDE, WALLS, ENEMIES, TICKS] = [60, 120, 100, 120];

export default async function ({ cpuTime, alternate }) {
  const random = new Random(1);
  const sim = await simulate(defineGame({ plugins: [navigation()], capacity: 1024 }));
  // As in a production build, which does not watch for NaN and the like.
  sim.simulation.watch = (work) => work();
  const { world } = sim;
  const anywhere = () => [random.range(-SIDE / 2, SIDE / 2), 0, random.range(-SIDE / 2, SIDE / 2)];
  const level = world.spawn(NavMesh);
  world.spawn(childOf(level), Mesh({ geometry: 'plane' }), Transform({ scaleX: SIDE, scaleZ: SIDE }));
  for (let i = 0; i < WALLS; i++) {
    const place = Transform({ ...vec3.fields(anywhere()), scaleX: 4, scaleY: 3, scaleZ: 0.4 });
    world.spawn(childOf(level), Mesh, place, Orientation(euler({ yaw: random.range(0, 3) })));
  }
  const bake = await cpuTime(() => nearestNavPoint(world, level, [0, 0, 0]));
  const onGround = () => vec3.fields(nearestNavPoint(world, level, anywhere()));
  const hero = world.spawn(Transform(onGround()), ChaseTarget);
  const door = world.spawn(PathObstacle3D({ width: 2, height: 4, depth: 0.2 }));
  for (let i = 0; i < ENEMIES; i++) world.spawn(Transform(onGround()), Chase3D({ speed: 1 }));

  const costOf = (step) => async () => {
    world.add(hero, WalkTo3D({ ...onGround(), speed: 5, closest: true }));
    return (await cpuTime(() => times(TICKS, step))) / TICKS;
  };
  const plain = costOf(() => sim.step());
  const rolledBack = costOf(() => sim.restore(sim.snapshot()).step());
  const sliding = costOf(() => {
    world.set(door, Transform, { x: world.get(door, Transform).x + 2 * world.dt });
    sim.step();
  });
  await plain();
  const [ours, restored, slid] = await alternate(3, plain, rolledBack, sliding);
  const name = '100 agents chasing over a navigation mesh';
  const against = { unit: 'ms', peer: ours, peerName: 'without' };
  return [
    { name: 'Baking a level of 60×60 metres with 120 walls', unit: 'ms', ours: bake },
    { name: `${name}: a tick`, unit: 'ms', ours },
    { name: `${name}: with a restore in every tick`, ours: restored, ...against, limit: 2 },
    { name: `${name}: while a door slides`, ours: slid, ...against },
  ];
}
