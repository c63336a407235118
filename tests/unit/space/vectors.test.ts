import { Camera, Random, Transform, childOf } from 'tandem-engine';
import { Billboard, Mesh, lookAt, pickMesh, pointerRay, quat, vec3, worldToScreen } from 'tandem-engine/3d';
import * as three from 'three';
import { expect, test } from 'vitest';
import { expectNear, space } from './support';

test('vectors and quaternions agree with three.js', () => {
  const random = new Random(1);
  const draw = () => [0, 0, 0].map(() => random.range(-3, 3));
  const [V, Q] = [(v) => new three.Vector3(...v), (q) => new three.Quaternion(...q)];
  const same = (ours, theirs) => expectNear([ours].flat(), theirs.toArray?.() ?? [theirs], 1e-9);
  for (let i = 0; i < 30; i++) {
    const [a, b, [yaw, tilt, roll]] = [draw(), draw(), draw()];
    const angles = { yaw, pitch: tilt / 2, roll };
    const [p, q] = [quat.fromEuler(angles), quat.fromAxisAngle(a, yaw)];
    same(p, new three.Quaternion().setFromEuler(new three.Euler(tilt / 2, yaw, roll, 'YXZ')));
    expectNear(Object.values(quat.toEuler(p)), Object.values(angles), 1e-9);
    same(q, new three.Quaternion().setFromAxisAngle(V(a).normalize(), yaw));
    same(quat.fromTo(a, b), new three.Quaternion().setFromUnitVectors(V(a).normalize(), V(b).normalize()));
    same(quat.multiply(p, quat.invert(q)), Q(p).multiply(Q(q).invert()));
    same(quat.angle(p, q), Q(p).angleTo(Q(q)));
    expect(Q(quat.rotateTowards(p, q, 0.4)).angleTo(Q(p).rotateTowards(Q(q), 0.4))).toBeLessThan(1e-6);
    same(vec3.rotate([0, 0, -1], quat.facing(a)), V(a).normalize());
    same(vec3.rotate(a, p), V(a).applyQuaternion(Q(p)));
    same(vec3.angle(a, b), V(a).angleTo(V(b)));
    same(vec3.reflect(a, b), V(a).reflect(V(b).normalize()));
    same(vec3.projectOnPlane(a, b), V(a).projectOnPlane(V(b)));
    same(vec3.clampLength(a, 3), V(a).clampLength(0, 3));
    same(vec3.moveTowards(a, b, 4), V(a).add(V(b).sub(V(a)).clampLength(0, 4)));
    same(vec3.damp(a, b, 2, 0.5), V(a).lerp(V(b), 1 - Math.exp(-1)));
    const crossed = V(a).cross(V(b));
    same(vec3.cross(a, b, a), crossed);
  }
});

test('zeros, opposites and the poles give no NaN', () => {
  const zero = [0, 0, 0];
  expect([vec3.normalize(zero), vec3.moveTowards(zero, zero, 0), vec3.angle(zero, [-1, -1, -1])]).toEqual([
    zero,
    zero,
    0,
  ]);
  for (const q of [quat.fromAxisAngle(zero, 1), quat.fromTo(zero, [1, 0, 0]), quat.facing(zero)])
    expectNear(q, [0, 0, 0, 1]);
  for (const v of [
    [0, 2, 0],
    [1, 2, 3],
  ])
    expectNear(vec3.rotate(v, quat.fromTo(v, vec3.scale(v, -1))), vec3.scale(v, -1));
  const up = quat.fromEuler({ yaw: 1, pitch: Math.PI / 2, roll: 0.5 });
  expect(quat.angle(quat.fromEuler(quat.toEuler(up)), up)).toBeLessThan(1e-6);
});

test('worldToScreen projects through a camera and its area, and keeps the side of what is behind', async () => {
  const { world } = await space();
  const { width, height } = world.input.viewport;
  const camera = world.spawn(Camera({ projection: 'perspective', fov: Math.PI / 2 }), Transform({ x: 10 }));
  lookAt(world, camera, [0, 0, 0]);
  const seen = worldToScreen(world, world.spawn(Transform({ y: 5, z: -2 })));
  const [x, y] = [height / 10, height / 4];
  expectNear(Object.values(seen), [x, y, width / 2 + x, height / 2 - y, 10, 1], 1e-3);
  expectNear(pointerRay(world, seen).direction, vec3.normalize([-10, 5, -2]));
  expectNear(
    Object.values(worldToScreen(world, [20, 5, -2])),
    [x, y, width / 2 + x, height / 2 - y, -10, 0],
    1e-3,
  );
  expect(worldToScreen(world, [0, 11, 0]).inView).toBe(false);

  const map = world.spawn(Camera({ order: 1, zoom: 2, area: { x: 0.5, y: 0, width: 0.5, height: 1 } }));
  expectNear(Object.values(worldToScreen(world, [3, 4, 0], { camera: map })), [
    6,
    8,
    width * 0.75 + 6,
    height / 2 - 8,
    0,
    1,
  ]);
  expect(() => worldToScreen(world, [0, 0, 0], { camera: world.spawn() })).toThrow(/active Camera/);
  expect(() => worldToScreen(world, { x: 0, y: 0 })).toThrow(/\[x, y, z\]/);
});

test('pickMesh finds the child of a billboard where it is drawn', async () => {
  const { world } = await space();
  lookAt(world, world.spawn(Camera({ projection: 'perspective' }), Transform({ x: 10 })), [0, 0, 0]);
  const child = world.spawn(childOf(world.spawn(Billboard)), Mesh, Transform({ x: 3 }));
  expect(pickMesh(world, { at: worldToScreen(world, [0, 0, -3]) })?.entity).toBe(child);
  expect(pickMesh(world, { at: worldToScreen(world, [3, 0, 0]) })).toBeNull();
});
