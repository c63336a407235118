import { expect, it } from 'vitest';
import { Transform, childOf } from 'tandem-engine';
import { Mesh, Orientation, euler } from 'tandem-engine/3d';
import { BodyShape3D, Character3D, Joint3D, RigidBody3D, bodyContactsOf3D } from 'tandem-engine/3d/physics';
import { cube, expectNear, sized, stage } from './support';

const BRICK = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));

it.each([
  ['box', cube(2)],
  ['sphere', { radius: 1 }],
  ['capsule', { radius: 0.5, height: 2 }],
  ['cylinder', { shape: 'cylinder', radius: 1, height: 2 }],
  ['hull', { points: BRICK }],
  [
    'height field',
    {
      heights: [
        [1, 1],
        [1, 1],
      ],
      width: 2,
      depth: 2,
    },
  ],
])('lands on a %s and stands still', async (_, shape) => {
  const { sim, world, solid, hero, at } = await stage();
  const [ground, e] = [solid([0, 0, 0], shape), hero([0, 3, 0])];
  sim.step(50);
  const place = at(e);
  sim.step(10);
  expectNear(place, [0, 1, 0], 0.002);
  expect(at(e)).toEqual(place);
  expect(world.get(e, Character3D)).toMatchObject({ grounded: true, ground, vy: 0, airTime: 0 });
  expect(bodyContactsOf3D(world, e)).toMatchObject([{ other: ground }]);
});

it.each([cube(2), { shape: 'cylinder', radius: 1, height: 2 }, { points: BRICK }])(
  'leaves %o, which it is put partly inside',
  async (shape) => {
    const { sim, floor, solid, hero, at } = await stage();
    floor();
    solid([0, 1, 0], shape);
    const e = hero([0.9, 0, 0]);
    sim.step(3);
    expectNear(at(e), [1.3, 0, 0], 0.05);
  },
);

it('climbs stairs without losing pace or the ground, and stops at a ledge that is too high', async () => {
  const { sim, world, floor, solid, hero, at } = await stage();
  floor();
  for (const [x, top] of [
    [1, 0.3],
    [1.5, 0.6],
    [2, 0.9],
    [4, 1.3],
  ])
    solid([x + 5, top / 2, 0], sized([10, top, 4]));
  const e = hero([0, 0, 0], { vx: 3 });
  for (let i = 0; i < 60; i++)
    expect(sim.step().world.get(e, Character3D)).toMatchObject({ grounded: true, wall: false });
  expectNear(at(e), [3, 0.9, 0], 0.01);
  sim.step(30);
  expectNear(at(e), [3.7, 0.9, 0], 0.01);
  expect(world.get(e, Character3D).wall).toBe(true);
});

it('walks up a slope, reads its normal, and jumps as high as its speed allows or to a ceiling', async () => {
  const { sim, world, solid, hero, at } = await stage();
  world.spawn(Mesh({ geometry: 'plane' }), Transform({ angle: 0.5, scaleX: 20, scaleZ: 20 }), BodyShape3D);
  const e = hero([0, 0.1, 0], { vx: 2 });
  sim.step(60);
  const { groundNormalX, groundNormalY } = world.get(e, Character3D);
  expectNear([at(e)[0], groundNormalX, groundNormalY], [2, -Math.sin(0.5), Math.cos(0.5)], 0.01);
  const start = at(e)[1];
  const jump = () => {
    world.set(e, Character3D, { vx: 0, vy: 5 });
    return Array.from(
      { length: 70 },
      () => (sim.step(), { y: at(e)[1] - start, ...world.get(e, Character3D) }),
    );
  };
  expect(Math.max(...jump().map(({ y }) => y))).toBeCloseTo(1.25, 2);
  solid([2, start + 2.8, 0], cube(1));
  expect(jump().filter(({ ceiling }) => ceiling)).toMatchObject([{ vy: 0, y: expect.closeTo(0.5, 2) }]);
});

it.each([
  ['sideways', { vx: 2, vz: -1 }, [3, 0, -1]],
  ['up', { vy: 30 }, [1, 30, 0]],
  ['down', { vy: -30 }, [1, -30, 0]],
  ['round', { spinY: Math.PI / 2 }, [0, 0, -1]],
])('rides a platform %s, also as its child', async (_, speeds, end) => {
  for (const isChild of [false, true]) {
    const { sim, world, crate, hero, at } = await stage();
    const platform = crate([0, 0, 0], { type: 'kinematic' }, { ...sized([4, 0.2, 4]), offsetY: -0.1 });
    const e = hero([1, 0, 0]);
    if (isChild) world.add(e, childOf(platform));
    sim.step(2);
    world.set(platform, RigidBody3D, speeds);
    for (let i = 0; i < 60; i++) expect(sim.step().world.get(e, Character3D).grounded).toBe(true);
    expectNear(at(e), end, 0.01);
  }
});

it('is left behind by a teleported platform, and is not moved by a change to its level', async () => {
  const { sim, world, hero, at } = await stage();
  const level = world.spawn(BodyShape3D);
  const [, far] = [0, 30].map((x) =>
    world.spawn(childOf(level), Mesh({ geometry: 'plane' }), Transform({ x, scaleX: 9 })),
  );
  const e = hero([0, 0, 0]);
  sim.step(2);
  world.despawn(far);
  sim.step();
  world.teleport(level, { x: 2 });
  sim.step();
  expectNear(at(e), [0, 0, 0], 0.002);
});

it('pushes a light crate at its own pace without toppling it, and is stopped by a heavy one', async () => {
  const { sim, world, floor, crate, hero, at } = await stage();
  floor();
  const crates = [crate([1, 0.5, 0]), crate([1, 0.5, 5], {}, { density: 10 })];
  const heroes = [hero([0, 0, 0], { vx: 2 }), hero([0, 0, 5], { vx: 2 })];
  sim.step(120);
  expect(at(crates[0])[0]).toBeGreaterThan(4.2);
  expectNear(at(heroes[0]), [at(crates[0])[0] - 0.8, 0, 0], 0.05);
  expect(world.get(crates[0], Orientation).w).toBeGreaterThan(0.999);
  expectNear([at(crates[1])[0], at(heroes[1])[0]], [1, 0.2], 0.02);
});

it('pushes a hinged door open, and walks through', async () => {
  const { sim, world, floor, crate, hero, at } = await stage();
  floor();
  const door = crate([1, 1.1, 0], { spinDamping: 2 }, sized([0.1, 2, 1.4]));
  world.add(door, Joint3D({ a: door, anchorAZ: -0.7, anchorBX: 1, anchorBY: 1.1, anchorBZ: -0.7 }));
  const e = hero([0, 0, 0.1], { vx: 2 });
  sim.step(120);
  expect(at(e)[0]).toBeGreaterThan(3.3);
});

it('blocks other characters unless layers part them, and ignores its entity’s scale and tilt', async () => {
  const { sim, world, floor, hero, at } = await stage();
  floor();
  const [blocked, ghost] = [hero([0, 0, 0], { vx: 2 }), hero([0, 0, 5], { vx: 2 }, { layer: 'ghost' })];
  for (const z of [0, 5]) hero([1.5, 0, z], {}, { hits: 'default' });
  world.add(blocked, Transform({ scaleX: 0.01, scaleY: 0.01 }), Orientation(euler({ roll: 1 })));
  sim.step(60);
  expectNear([...at(blocked), at(ghost)[0]], [0.9, 0, 0, 2], 0.01);
});

it('is shoved by a sliding door, stops a falling crate, and is not pressed through the floor', async () => {
  const { sim, world, crate, hero, at } = await stage();
  world.spawn(Mesh({ geometry: 'plane' }), Transform({ scaleX: 40, scaleZ: 40 }), BodyShape3D);
  const [shoved, capped, crushed] = [0, 5, 10].map((z) => hero([0, 0, z]));
  crate([-1, 1, 0], { type: 'kinematic', vx: 1 }, sized([0.2, 2, 2]));
  const hat = crate([0, 3, 5], { lockRotation: true });
  crate([0, 3, 10], { type: 'kinematic', vy: -1 }, sized([4, 2, 4]));
  sim.step(120);
  expectNear([...at(shoved), at(hat)[1], at(capped)[1], at(crushed)[1]], [1.4, 0, 0, 2.3, 0, 0], 0.02);
});
