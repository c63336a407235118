import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import {
  Camera,
  type Entity,
  Layer,
  Transform,
  Velocity,
  Visibility,
  type World,
  childOf,
  tag,
} from 'tandem-engine';
import {
  Billboard,
  DynamicGeometry,
  FlyCamera,
  Mesh,
  Orientation,
  type Vec3,
  cameraControls,
  euler,
  lookAt,
  meshes,
  meshesInSphere,
  pickMesh,
  plane,
  raycastMeshes,
  raycastMeshesBatch,
  rotate,
  setWorldPosition,
  unlit,
  worldPosition,
} from 'tandem-engine/3d';
import { Beam, Bvh, Region } from '../../../src/systems/3d/queries/bvh';
import { Triangle, createNearest } from '../../../src/systems/3d/queries/triangle';
import { connect } from '../page/rig';
import * as brute from './brute-force';
import { anyPose, anyScene, between, build, poseParts, vector } from './brute-force';
import { expectNear, space } from './support';

const down = (x: number, z: number) => ({ origin: [x, 10, z], direction: [0, -2, 0] }) as const;

describe('raycastMeshes', () => {
  it('agrees with testing every triangle, under any scale and parent', async () => {
    const { world } = await space();
    let hits = 0;
    const property = fc.property(
      anyScene,
      vector(6),
      vector(0.5),
      fc.boolean(),
      (scene, origin, miss, backFaces) => {
        const entities = build(world, scene);
        const aim = vec3.add([0, 0, 0], worldPosition(world, entities.at(-1)!), miss);
        const direction = vec3.subtract(aim, aim, origin) as Vec3;
        const [expected] = entities
          .flatMap((entity) =>
            brute.trianglesOf(world, entity).map((corners) => {
              const normal = brute.normalOf(corners);
              const backFace = vec3.dot(normal, direction) > 0;
              return { entity, normal, backFace, distance: brute.rayDistance(corners, origin, direction) };
            }),
          )
          .filter(({ distance, backFace }) => distance < Infinity && (backFaces || !backFace))
          .sort((a, b) => a.distance - b.distance);
        const hit = raycastMeshes(world, { origin, direction }, { backFaces });
        if (!expected) return void expect(hit).toBeNull();
        hits++;
        expect(hit).toMatchObject({ entity: expected.entity, backFace: expected.backFace });
        expectNear(
          [hit!.distance, vec3.distance(hit!.point, origin)],
          [expected.distance, expected.distance],
          1e-6,
        );
        expectNear(hit!.normal, vec3.scale([0, 0, 0], expected.normal, expected.backFace ? -1 : 1), 1e-6);
      },
    );
    fc.assert(property, { numRuns: 150 });
    expect(hits).toBeGreaterThan(60);
  });

  it('gives a world with a past the same answers as a fresh copy', async () => {
    const sim = await space();
    const { world } = sim;
    const change = fc.record({ kind: fc.nat(6), a: fc.nat(), b: fc.nat(), pose: anyPose });
    const rays = Array.from({ length: 100 }, (_, i) => down((i % 10) / 2 - 2.5, i / 20 - 2.5));
    const property = fc.asyncProperty(fc.array(change, { minLength: 8 }), async (changes) => {
      while (world.entityCount < 24)
        world.spawn(Mesh({ geometry: 'cone' }), Transform({ x: world.random.range(-2, 2) }));
      for (const { kind, a, b, pose } of changes) {
        const all = world.query(Transform);
        if (!all.length) break;
        const [e, other] = [all[a % all.length], all[b % all.length]];
        if (kind === 0) world.despawn(e);
        if (kind === 1) world.add(e, ...poseParts(pose));
        if (kind === 2) world.setParent(e, other < e && !world.children(e).length ? other : null);
        if (kind === 3) world.remove(e, b % 2 ? Mesh : Orientation);
        if (kind === 4) world.add(e, Mesh({ geometry: 'sphere' }));
        if (kind === 5) world.columns(Transform).z[e] = pose.at[2];
        if (kind === 6) sim.step();
        if (a % 2) raycastMeshes(world, rays[0]);
      }
      const fresh = (await space()).restore(sim.step().snapshot());
      expect(raycastMeshesBatch(world, rays)).toEqual(rays.map((ray) => raycastMeshes(fresh.world, ray)));
    });
    await fc.assert(property, { numRuns: 25 });
  });

  it.each<[string, (world: World, parent: Entity, mesh: Entity) => unknown]>([
    ['set', (world, parent) => world.set(parent, Transform, { x: 9 })],
    ['setWorldPosition', (world, parent) => setWorldPosition(world, parent, [9, 0, 0])],
    ['rotate', (world, parent) => rotate(world, parent, [0, 1, 0], 2)],
    ['setParent', (world, _, mesh) => world.setParent(mesh, world.spawn(Transform({ x: 9 })))],
    ['a column', (world, parent) => (world.columns(Transform).x[parent] = 9)],
    ['a new geometry', (world, _, mesh) => world.set(mesh, Mesh, { geometry: 'torus' })],
    ["a geometry's column", (world, _, mesh) => (world.columns(Mesh).geometry[mesh] = 0)],
  ])('sees what %s did since the last cast', async (_, change) => {
    const { world } = await space();
    const parent = world.spawn(Transform, Orientation);
    const mesh = world.spawn(childOf(parent), Transform({ x: 3 }), Mesh);
    expect(raycastMeshes(world, down(3, 0))?.entity).toBe(mesh);
    change(world, parent, mesh);
    expect(raycastMeshes(world, down(3, 0))).toBeNull();
  });

  it('sees a velocity, and need not compare columns that only the engine has used', async () => {
    const { server, advance } = await connect({
      plugins: [meshes(), cameraControls()],
      setup(world) {
        world.spawn(FlyCamera);
        lookAt(world, world.spawn(childOf(world.spawn(Velocity({ x: 60 }))), Mesh), [0, 0, -9]);
      },
    });
    const { world } = server.simulation;
    for (let tick = 1; tick <= 3; tick++) {
      await advance(1);
      expect(raycastMeshes(world, down(tick, 0))).not.toBeNull();
    }
    expect([Transform, Orientation, Mesh].filter((kind) => world.table(kind).isExposed)).toEqual([]);
  });

  it('never slips through the seams of a 100,000-triangle floor', async () => {
    const { world } = await space({ assets: { floor: plane({ width: 224, depth: 224, segments: 224 }) } });
    world.spawn(Mesh({ geometry: 'floor' }));
    const rays = Array.from({ length: 4000 }, (_, i) => {
      const [x, z] = [(i % 200) / 2 - 50, Math.floor(i / 200) / 2];
      return i % 3 ? down(x, z) : ({ origin: [0.3, 7, 0.1], direction: [x - 0.3, -7, z - 0.1] } as const);
    });
    expect(raycastMeshesBatch(world, rays).filter((hit) => !hit || Math.abs(hit.point[1]) > 1e-9)).toEqual(
      [],
    );
  });

  it('follows dynamic geometry within a tick, and passes lines', async () => {
    const { world } = await space();
    const e = world.spawn(DynamicGeometry({ arrays: { positions: [-1, 0, 1, 1, 0, 1, 0, 0, -1] } }));
    expect(raycastMeshes(world, down(0, 0))?.distance).toBe(10);
    const { arrays } = world.get(e, DynamicGeometry);
    arrays.positions[7] = 4;
    expect(raycastMeshes(world, down(0, 0))?.distance).toBeCloseTo(8);
    arrays.mode = 'points';
    expect(raycastMeshes(world, down(0, 0))).toBeNull();
  });

  it('hits a mesh that is squashed flat, and passes one at NaN', async () => {
    const { world } = await space();
    world.spawn(Mesh(), Transform({ x: NaN }));
    const flat = world.spawn(Mesh({ geometry: 'plane' }), Transform({ y: 2, scaleY: 0 }));
    expect(raycastMeshes(world, down(0.1, 0))).toMatchObject({
      entity: flat,
      distance: 8,
      normal: [0, 1, 0],
    });
    expect(meshesInSphere(world, [0, 2.5, 0], 0.6)).toEqual([flat]);
  });

  it('filters by entity, component and distance, with descendants', async () => {
    const { world } = await space();
    const Enemy = tag('Enemy');
    const [low, high] = [0, 4].map((y) => world.spawn(Mesh(), Transform({ y })));
    const enemy = world.spawn(Enemy, Transform({ y: 2 }));
    const limb = world.spawn(Mesh(), childOf(enemy));
    const cast = (options: object) => raycastMeshes(world, down(0, 0), options)?.entity;
    expect([{}, { only: Enemy }, { ignore: [high, enemy] }].map(cast)).toEqual([high, limb, low]);
    expect([5.4, 5.5].map((maxDistance) => cast({ maxDistance }))).toEqual([undefined, high]);
  });

  it('names what is wrong with its arguments', async () => {
    const { world } = await space();
    expect(() => raycastMeshes(world, { origin: [0, 0, 0], direction: [0, 0, 0] })).toThrow(
      'points somewhere',
    );
    expect(() => raycastMeshes(world, down(NaN, 0))).toThrow("[NaN, 10, 0] as its ray's origin");
    expect(() => raycastMeshes(world, down(0, 0), { only: Mesh() as never })).toThrow('uncalled');
    expect(() => meshesInSphere(world, [0, 0, 0], -1)).toThrow('-1 as its radius');
  });
});

describe('meshesInSphere', () => {
  it('agrees with testing every triangle, and counts the inside of a solid', async () => {
    const { world } = await space();
    let inside = 0;
    const property = fc.property(anyScene, vector(0.7), between(0, 1), (scene, offset, size) => {
      const entities = build(world, scene);
      const center = vec3.add([0, 0, 0], worldPosition(world, entities.at(-1)!), offset) as Vec3;
      const radius = size * size * size * 2;
      const expected = entities.filter((e) => {
        const triangles = brute.trianglesOf(world, e);
        if (triangles.some((corners) => brute.pointDistance(corners, center) <= radius)) return true;
        return brute.winding(triangles, center) > 0.9 && ++inside;
      });
      expect(meshesInSphere(world, center, radius)).toEqual(expected.sort((a, b) => a - b));
    });
    fc.assert(property, { numRuns: 120 });
    expect(inside).toBeGreaterThan(3);
  });
});

describe('pickMesh', () => {
  async function scene() {
    const sim = await space({ assets: { sheet: unlit({ doubleSided: true }) }, layers: { map: {} } });
    const { world } = sim;
    const camera = world.spawn(
      Camera({ projection: 'perspective', layers: ['world'] }),
      Transform({ x: 8, y: 3 }),
    );
    lookAt(world, camera, [0, 0, 0]);
    return { sim, world, camera, box: world.spawn(Mesh()) };
  }

  it.each(['perspective', 'orthographic'] as const)(
    'finds the point under a %s pointer',
    async (projection) => {
      const { sim, world, camera, box } = await scene();
      world.set(camera, Camera, { projection, height: 5 });
      expect(pickMesh(world)).toBeNull();
      sim.movePointer({ x: 0.5, y: 0.2, z: -0.3 }).step();
      expect(pickMesh(world)).toMatchObject({ entity: box, normal: [1, 0, 0] });
      expectNear(pickMesh(world)!.point, [0.5, 0.2, -0.3], 0.005);
      expect(pickMesh(sim.movePointer({ x: 0, y: 2 }).step().world)).toBeNull();
      expect(pickMesh(sim.look(0, 0).step().world)?.entity).toBe(box);
    },
  );

  it('passes what the camera does not draw', async () => {
    const { sim, world, box } = await scene();
    const between = Transform({ x: 4, y: 1.5 });
    world.spawn(Mesh(), childOf(world.spawn(between, Visibility({ visible: false }))));
    world.spawn(Mesh(), childOf(world.spawn(between, Layer({ name: 'map' }))));
    const sheet = world.spawn(
      between,
      Mesh({ geometry: 'plane' }),
      Orientation(euler({ roll: Math.PI / 2 })),
    );
    expect(pickMesh(sim.movePointer({ x: 0, y: 0 }).step().world)?.entity).toBe(box);
    world.set(sheet, Mesh, { material: 'sheet' });
    expect(pickMesh(world)).toMatchObject({ entity: sheet, backFace: true });
  });

  it('meets a billboard as it faces the camera', async () => {
    const { sim, world } = await scene();
    const sign = world.spawn(
      Mesh(),
      Transform({ y: 2, scaleX: 4, scaleZ: 0.01 }),
      Billboard({ upright: true }),
    );
    expect(pickMesh(sim.movePointer({ x: 0, y: 2, z: 1.5 }).step().world)?.entity).toBe(sign);
  });
});

describe('the parts', () => {
  it('finds the same boxes by tree as by scan', () => {
    const box = fc.tuple(vector(10), between(0, 2)).map(([at, size]) => [...at, ...at.map((n) => n + size)]);
    const boxes = fc.array(box, { minLength: 40, maxLength: 200, size: 'max' });
    const property = fc.property(boxes, vector(10), vector(1), fc.nat(3), (list, origin, direction, flat) => {
      if (flat < 3) direction[flat] = 0;
      const numbers = new Float64Array([...list, ...Array(20).fill(list[0])].flat());
      const [tree, scan] = [0, Infinity].map((scans) => new Bvh(numbers, numbers.length / 6, scans));
      const beam = Object.assign(new Beam(), { origin, direction, length: Infinity });
      const region = Object.assign(new Region(), { center: origin, extent: [5, 3, 4] });
      for (const test of [beam, region]) expect(tree.find(test, [])).toEqual(scan.find(test, []));
    });
    fc.assert(property, { numRuns: 50 });
  });

  it('measures from a triangle to an upright segment as sampling the segment does', () => {
    const whole = vector(2).map((at) => at.map(Math.round) as Vec3);
    const corners = fc.array(fc.oneof(vector(2), whole), { minLength: 3, maxLength: 3 });
    const property = fc.property(corners, vector(2), between(0, 2), (given, [x, y, z], length) => {
      const triangle = new Triangle();
      given.forEach((corner, i) => vec3.copy(triangle.corners[i], corner));
      fc.pre(triangle.measure());
      const samples = Array.from({ length: 41 }, (_, i) =>
        brute.pointDistance(given, [x, y + (length * i) / 40, z]),
      );
      const nearest = createNearest();
      const distance = triangle.distanceTo([x, y, z], length, nearest);
      expect(distance).toBeLessThan(Math.min(...samples) + 1e-9);
      // Both ends of the reported distance are real points, so it is not too short either.
      const end = vec3.scaleAndAdd([0, 0, 0], nearest.point, nearest.normal, distance);
      expectNear(end, [x, Math.max(y, Math.min(y + length, end[1])), z], 1e-7);
      expect(brute.pointDistance(given, nearest.point)).toBeLessThan(1e-7);
    });
    fc.assert(property, { numRuns: 400 });
  });
});
