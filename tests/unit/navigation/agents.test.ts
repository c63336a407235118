import { Transform, resource } from 'tandem-engine';
import { Walker, forward, walking, worldPosition } from 'tandem-engine/3d';
import {
  Arrived,
  Chase3D,
  ChaseTarget,
  NavAgent,
  PathObstacle3D,
  WalkTo3D,
  navigation,
} from 'tandem-engine/navigation';
import { Emitter3D, countParticles, particles } from 'tandem-engine/particles';
import { simulateMatch } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { duel, verdicts } from '../../support/duel';
import { expectNear } from '../space/support';
import { block, floor, gapOf, navigating, rooms, shut } from './support';

/** Steps until nobody has a `WalkTo3D`, and returns how near any two agents came. */
async function walkOut(sim, ticks, each = () => {}) {
  const { world } = sim;
  let least = Infinity;
  for (let i = 0; i < ticks && world.query(WalkTo3D).length; i++) {
    await sim.step();
    const agents = world.query(NavAgent);
    for (const a of agents) for (const b of agents) if (a < b) least = Math.min(least, gapOf(world, a, b));
    each();
  }
  expect(world.query(WalkTo3D).map((e) => worldPosition(world, e))).toEqual([]);
  return least;
}

test.each([[[]], [[Walker]]])(
  'an agent waits at a shut door, then walks through it and up a step: %#',
  async (parts) => {
    const sim = await navigating({ plugins: [navigation(), walking()] });
    const { world } = sim;
    const [level, door] = rooms(world);
    block(world, level, [4, 0, -3], [3, 0.25, 3]);
    shut(world, door);
    const agent = world.spawn(
      Transform({ x: -4, z: -3 }),
      WalkTo3D({ x: 4, y: 0.25, z: -3, speed: 6 }),
      ...parts,
    );
    await sim.step(5);
    expect([world.get(agent, WalkTo3D).blocked, gapOf(world, agent, [-4, 0, -3])]).toEqual([true, 0]);
    shut(world, door, false);
    let before = worldPosition(world, agent);
    // The way is less than 14.5 long, and a tick takes it 0.1.
    await walkOut(sim, 150, () => {
      const now = worldPosition(world, agent);
      expect(gapOf(world, now, before)).toBeLessThan(0.1001);
      // The doorway leaves 0.6 each way, and outlines may be off by part of a cell.
      if (Math.abs(now[0]) < 0.2) expect(Math.abs(now[2] - 3)).toBeLessThan(0.7);
      before = now;
    });
    expect(world.events(Arrived)).toEqual([{ entity: agent, reached: true }]);
    await sim.step(5);
    expectNear(worldPosition(world, agent), [4, 0.25, -3], 0.03);
    expect(forward(world, agent)[2]).toBeLessThan(-0.7);
  },
);

test('a walker arrives at a goal by a wall, even where the mesh leaves it too little room', async () => {
  const sim = await navigating({ plugins: [navigation(), walking()], setup: (world) => rooms(world) });
  const walker = sim.world.spawn(Transform({ x: -2 }), Walker({ radius: 0.55 }), WalkTo3D({ x: -0.3 }));
  await walkOut(sim, 40);
  expect(worldPosition(sim.world, walker)[0]).toBeGreaterThan(-1);
});

test('agents that swap places across a circle pass each other', async () => {
  const sim = await navigating({ setup: (world) => floor(world) });
  for (let i = 0; i < 8; i++) {
    const [x, z] = [4 * Math.cos((i * Math.PI) / 4), 4 * Math.sin((i * Math.PI) / 4)];
    sim.world.spawn(Transform({ x, z }), WalkTo3D({ x: -x, z: -z, speed: 4 }));
  }
  expect(await walkOut(sim, 260)).toBeGreaterThan(0.65);
});

test('two crowds get through one doorway, and past one that stands by the wall', async () => {
  const sim = await navigating({ setup: (world) => rooms(world) });
  const idle = sim.world.spawn(Transform({ x: -1.2, z: 0.5 }), NavAgent);
  for (let i = 0; i < 10; i++) {
    const [x, z] = [i % 2 ? 2 : -2, 1 - i / 2];
    sim.world.spawn(Transform({ x, z }), WalkTo3D({ x: -2 * x, z: i - 5, speed: 5, stopDistance: 0.3 }));
  }
  expect(await walkOut(sim, 600)).toBeGreaterThan(0.5);
  expect(gapOf(sim.world, idle, [-1.2, 0, 0.5])).toBeLessThan(1e-6);
});

test('a chaser takes the target with the shortest way, follows it, and can be paused', async () => {
  const sim = await navigating({ plugins: [navigation(), walking()] });
  const { world } = sim;
  const [, door] = rooms(world);
  const behindWall = world.spawn(ChaseTarget, Transform({ x: 1.5, z: -4 }));
  const inRoom = world.spawn(ChaseTarget, Transform({ x: -4, z: 2 }));
  const chaser = world.spawn(Transform({ x: -1.5, z: -4 }), Walker, Chase3D({ speed: 8 }));
  await sim.step(50);
  expect(world.get(chaser, Chase3D)).toMatchObject({ quarry: inRoom, state: 'arrived' });
  expect(gapOf(world, chaser, inRoom)).toBeCloseTo(1, 1);
  world.despawn(inRoom);
  await sim.step(3);
  expect(world.get(chaser, Chase3D)).toMatchObject({ quarry: behindWall, state: 'moving' });
  world.set(chaser, Chase3D, { paused: true });
  const place = worldPosition(world, chaser);
  await sim.step(3);
  expect(gapOf(world, chaser, place)).toBe(0);
  world.set(chaser, Chase3D, { paused: false });
  shut(world, door);
  await sim.step();
  expect(world.get(chaser, Chase3D).state).toBe('lost');
  shut(world, door, false);
  await sim.step(30);
  for (let i = 0; i < 90; i++) {
    world.set(behindWall, Transform, { x: 1.5 + i / 30, z: -4 + i / 30 });
    await sim.step();
  }
  expect(gapOf(world, chaser, behindWall)).toBeLessThan(1.1);
});

test('a change in another tile leaves a way as it is, though all polygons get new numbers', async () => {
  const sim = await navigating({ setup: (world) => floor(world) });
  const agent = sim.world.spawn(Transform({ x: 3, z: 3 }), WalkTo3D({ x: 5, z: 5 }));
  await sim.step();
  const before = sim.world.get(agent, NavAgent).plan;
  sim.world.spawn(Transform({ x: -4, z: -4 }), PathObstacle3D({ width: 1, depth: 1 }));
  await sim.step();
  const after = sim.world.get(agent, NavAgent).plan;
  expect(after).toMatchObject({ names: before.names, mended: true });
  expect(after.corridor).not.toEqual(before.corridor);
  await walkOut(sim, 60);
});

test('a hero who walks can push out of a ring of chasers', async () => {
  const sim = await navigating({ setup: (world) => floor(world) });
  sim.world.spawn(ChaseTarget, WalkTo3D({ x: 4, speed: 5 }));
  for (let i = 0; i < 7; i++)
    sim.world.spawn(Transform({ x: Math.cos(i * 0.9), z: Math.sin(i * 0.9) }), Chase3D({ speed: 2 }));
  await walkOut(sim, 200);
});

function crowd(world) {
  rooms(world);
  world.spawn(ChaseTarget, Transform({ x: 4, z: -3 }));
  for (let i = 0; i < 5; i++)
    world.spawn(Transform({ x: -3, z: i - 1 }), Chase3D({ closest: true, speed: 4 }));
}

test('a restore, and a load into a game that never saw the earlier doors, go on alike', async () => {
  const slide = (world) =>
    world.set(world.single(PathObstacle3D), Transform, { z: 3 + (Math.floor(world.tick / 20) % 3), y: 1.25 });
  const [sim, other] = [
    await navigating({ setup: crowd, systems: [slide] }),
    await navigating({ setup: crowd, systems: [slide] }),
  ];
  await sim.step(45);
  const [snapshot, save] = [sim.snapshot(), await sim.save()];
  await sim.step(50);
  const hash = sim.hash();
  await sim.restore(snapshot);
  await other.load(save);
  for (const again of [sim, other]) {
    await again.step(50);
    expect(again.hash()).toBe(hash);
  }
});

test('agents stay in step online while players work a door, and local ones walk on the shared mesh', async () => {
  const Seen = resource('NavigationSeen', { sparks: 0 }, { side: 'local' });
  const game = duel({
    plugins: [navigation(), particles()],
    setup(world) {
      crowd(world);
      world.add(world.single(ChaseTarget), Emitter3D({ rate: 60 }));
    },
    systems: [
      function workDoor(world) {
        const door = world.single(PathObstacle3D);
        if (world.players.some(({ input }) => input.justPressed('tap')))
          shut(world, door, world.get(door, Transform).y > 2);
      },
    ],
    local: {
      setup: (world) => world.spawn(Transform({ x: 4, z: 4 }), Chase3D({ speed: 9 })),
      systems: [(world) => (world.resource(Seen).sparks = countParticles(world))],
    },
  });
  const match = await simulateMatch(game, { roundTrip: 150 });
  for (let i = 0; i < 4; i++) {
    match.clients[i % 2].press('KeyT');
    await match.step(13);
  }
  expect(await verdicts(match)).toEqual(['in step', 'in step']);
  for (const { net, local } of match.clients) {
    expect(net.rollbacks).toBeGreaterThan(0);
    expect(local.resource(Seen).sparks).toBeGreaterThan(50);
    expect(gapOf(local, local.query(Chase3D).at(-1), [4, 0, -3])).toBeLessThan(1.1);
  }
});
