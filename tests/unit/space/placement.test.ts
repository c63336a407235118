import fc from 'fast-check';
import { mat4, quat, vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { Camera, type Entity, Transform, type World, childOf, worldPose } from 'tandem-engine';
import {
  Orientation,
  type Quat,
  type Vec3,
  euler,
  forward,
  lookAt,
  rotate,
  setWorldPosition,
  worldPlacement,
  worldPosition,
} from 'tandem-engine/3d';
import { facing, fromAxisAngle } from '../../../src/math/rotation';
import { slerp } from '../../../src/math/slerp';
import { type AnyPose, anyPose, between, matrix, placementMatrix, poseParts, vector } from './brute-force';
import { expectNear, space } from './support';

function matrixOf({ at, turn: [yaw, pitch, roll], scale }: AnyPose, angle = 0) {
  const out = mat4.fromTranslation(matrix(), at);
  mat4.rotateZ(out, mat4.rotateX(out, mat4.rotateY(out, out, yaw), pitch), roll + angle);
  return mat4.scale(out, out, scale);
}

function chain(world: World, poses: AnyPose[]) {
  let last: Entity | undefined;
  for (const pose of poses) last = world.spawn(...poseParts(pose), ...(last ? [childOf(last)] : []));
  return last!;
}

/** Mirrored on any axes, but without the stretch that would shear a child. */
const evenPose = anyPose.map((pose) => ({
  ...pose,
  scale: pose.scale.map((n) => Math.sign(n) * Math.abs(pose.scale[0])) as Vec3,
}));
const unit = (v: Vec3) => vec3.normalize([0, 0, 0], v) as Vec3;
const turned = (v: Vec3, rotation: Readonly<quat>) => vec3.transformQuat([0, 0, 0], v, rotation);

describe('worldPlacement', () => {
  it('is the product of the matrices, through mirrored parents', async () => {
    const { world } = await space();
    const property = fc.property(
      fc.array(evenPose, { maxLength: 3 }),
      anyPose,
      between(-3, 3),
      (parents, own, angle) => {
        const e = chain(world, [...parents, own]);
        world.set(e, Transform, { angle });
        const matrices = [...parents.map((pose) => matrixOf(pose)), matrixOf(own, angle)];
        expectNear(
          placementMatrix(world, e),
          matrices.reduce((a, b) => mat4.multiply(a, a, b)),
        );
      },
    );
    fc.assert(property);
  });

  it('keeps the origin, the lengths of the axes and the handedness under a stretched parent', async () => {
    const { world } = await space();
    const property = fc.property(anyPose, anyPose, (parent, own) => {
      const e = chain(world, [parent, own]);
      const exact = mat4.multiply(matrix(), matrixOf(parent), matrixOf(own));
      const { position, scale } = worldPlacement(world, e);
      expectNear(position, mat4.getTranslation([0, 0, 0], exact));
      expectNear(scale.map(Math.abs), mat4.getScaling([0, 0, 0], exact));
      expect(Math.sign(scale[0] * scale[1] * scale[2])).toBe(Math.sign(mat4.determinant(exact)));
      const { x, y, z, scaleX, scaleY, scaleZ } = worldPose(world, e);
      expect([x, y, z, scaleX, scaleY, scaleZ]).toEqual([...position, ...scale]);
    });
    fc.assert(property);
  });

  it('passes through a parent without a Transform, and refuses a dead entity', async () => {
    const { world } = await space();
    const root = world.spawn(Transform({ y: 1 }), Orientation(euler({ yaw: Math.PI / 2 })));
    const e = world.spawn(Transform({ z: -2 }), childOf(world.spawn(childOf(root))));
    expectNear(worldPosition(world, e), [-2, 1, 0]);
    world.despawn(root);
    expect(() => worldPosition(world, e)).toThrow(`${e}`);
  });
});

describe('aiming', () => {
  it('puts and points an entity anywhere, under any parents', async () => {
    const { world } = await space();
    const poses = fc.array(anyPose, { minLength: 1, maxLength: 3 });
    const property = fc.property(poses, vector(5), vector(5), (lineage, from, to) => {
      fc.pre(vec3.distance(from, to) > 0.5);
      const e = chain(world, lineage);
      world.set(e, Transform, { angle: 1 });
      setWorldPosition(world, e, from);
      lookAt(world, e, world.spawn(Transform({ x: to[0], y: to[1], z: to[2] })));
      expectNear(worldPosition(world, e), from);
      expectNear(forward(world, e), unit(vec3.subtract([0, 0, 0], to, from) as Vec3));
      expect(turned([1, 0, 0], worldPlacement(world, e).rotation)[1]).toBeCloseTo(0, 5);
    });
    fc.assert(property);
  });

  it('leaves an entity as it is when asked to look at its own place, or to turn about nothing', async () => {
    const { world } = await space();
    const e = world.spawn(Transform({ x: 1 }), Orientation(euler({ yaw: Math.PI / 2 })));
    lookAt(world, e, [1, 0, 0]);
    rotate(world, e, [0, 0, 0], Math.PI);
    expectNear(forward(world, e), [-1, 0, 0]);
  });

  it("rotates about its parent's axes, taking in the flat angle", async () => {
    const { world } = await space();
    const property = fc.property(anyPose, vector(2), between(-7, 7), (pose, axis, angle) => {
      const own = { ...pose, at: [0, 0, 0] as Vec3 };
      const e = chain(world, [own]);
      world.set(e, Transform, { angle: 0.5 });
      rotate(world, e, axis, angle);
      const expected = mat4.multiply(matrix(), mat4.fromRotation(matrix(), angle, axis), matrixOf(own, 0.5));
      expectNear(placementMatrix(world, e), expected);
    });
    fc.assert(property);
  });

  it('turns left by yaw and up by pitch, and refuses other names', async () => {
    const { world } = await space();
    const e = world.spawn(Orientation(euler({ yaw: Math.PI / 2, pitch: Math.PI / 6, roll: 2 })));
    expectNear(forward(world, e), [-Math.sqrt(0.75), 0.5, 0]);
    expect(() => euler({ x: 1 } as never)).toThrow('yaw, pitch, roll');
  });

  it('finds the pointer on the plane z = 0 under a turned camera on a turned rig', async () => {
    const sim = await space();
    const { world } = sim;
    const rig = world.spawn(Orientation(euler({ yaw: Math.PI / 4 })));
    const lens = Camera({ projection: 'perspective', fov: Math.PI / 2 });
    world.spawn(lens, Transform({ z: 10 }), childOf(rig));
    // Half way to the picture's top, the line of sight rises by half of the distance.
    sim.movePointer({ x: 0, y: 150, space: 'screen' }).step();
    expectNear([world.input.pointer.x, world.input.pointer.y], [0, 5], 1e-3);
    // A third of the height to the left is atan(2/3) off the axis; the law of sines gives the rest.
    sim.movePointer({ x: -200, y: 0, space: 'screen' }).step();
    const off = Math.atan(2 / 3);
    expectNear([world.input.pointer.x], [(-10 * Math.sin(off)) / Math.sin(Math.PI / 4 - off)], 0.01);
  });
});

describe('rotation', () => {
  it('faces any direction with its top towards any up, even one along it', () => {
    const property = fc.property(
      vector(3),
      vector(3),
      fc.constantFrom(0, 1, -2),
      (direction, other, along) => {
        const up = along ? (direction.map((n) => n * along) as Vec3) : other;
        const rotation = facing([0, 0, 0, 1], direction, up);
        expectNear(turned([0, 0, -1], rotation), unit(direction), 1e-9);
        expect(vec3.dot(turned([1, 0, 0], rotation), up)).toBeCloseTo(0, 9);
        expect(vec3.dot(turned([0, 1, 0], rotation), up)).toBeGreaterThan(-1e-9);
      },
    );
    fc.assert(property);
  });

  it('keeps north at the top when it looks straight down', () => {
    expectNear(turned([0, 1, 0], facing([0, 0, 0, 1], [0, -1, 0])), [0, 0, -1]);
  });

  it('blends at an even rate, the short way round, also into one of its inputs', () => {
    const angles = fc.oneof(between(-6, 6), between(-1e-4, 1e-4));
    const property = fc.property(
      vector(1),
      vector(1),
      angles,
      between(0, 1),
      (first, axis, angle, fraction) => {
        const from = fromAxisAngle([0, 0, 0, 1], unit(first), 1);
        const by = (amount: number) =>
          quat.multiply([0, 0, 0, 1], from, quat.setAxisAngle([0, 0, 0, 1], unit(axis), amount));
        const to = by(angle) as Quat;
        const shortest = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
        expect(Math.abs(quat.dot(slerp(to, from, to, fraction), by(shortest * fraction)))).toBeCloseTo(1, 12);
      },
    );
    fc.assert(property);
  });
});
