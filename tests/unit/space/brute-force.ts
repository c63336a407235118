// The slow and obvious way, with matrices, to check the queries against.
import fc from 'fast-check';
import { mat4, quat, vec3 } from 'gl-matrix';
import { type Entity, Transform, type World, childOf } from 'tandem-engine';
import { Mesh, Orientation, type Vec3, euler, worldPlacement } from 'tandem-engine/3d';
import { geometryOf } from '../../../src/systems/3d/meshes/mesh-geometry';

/** Evenly spread, unlike fc.double, which favours the tiny. */
export const between = (min: number, max: number) =>
  fc.noBias(fc.integer({ min: 0, max: 99_991 })).map((n) => min + ((max - min) * n) / 99_991);
export const vector = (reach: number) =>
  fc.tuple(...[0, 0, 0].map(() => between(-reach, reach))) as fc.Arbitrary<Vec3>;
const signedScale = fc.tuple(between(0.3, 3), fc.boolean()).map(([size, flips]) => (flips ? -size : size));

export const anyPose = fc.record({
  at: vector(2),
  turn: vector(3),
  scale: fc.tuple(signedScale, signedScale, signedScale),
});
export type AnyPose = { at: Vec3; turn: Vec3; scale: Vec3 };

export function poseParts({
  at: [x, y, z],
  turn: [yaw, pitch, roll],
  scale: [scaleX, scaleY, scaleZ],
}: AnyPose) {
  return [Transform({ x, y, z, scaleX, scaleY, scaleZ }), Orientation(euler({ yaw, pitch, roll }))];
}

export const anyScene = fc.array(
  fc.record({
    pose: anyPose,
    geometry: fc.constantFrom('box', 'plane', 'cone', 'cylinder', 'torus'),
    isChild: fc.boolean(),
  }),
  { minLength: 1, maxLength: 4 },
);

export function build(world: World, scene: { pose: AnyPose; geometry: string; isChild: boolean }[]) {
  for (const e of world.query(Transform)) world.despawn(e);
  const entities: Entity[] = [];
  for (const { pose, geometry, isChild } of scene) {
    const parent = isChild && entities.length ? [childOf(entities[0])] : [];
    entities.push(world.spawn(...poseParts(pose), Mesh({ geometry }), ...parent));
  }
  return entities;
}

export const matrix = () => mat4.identity(new Float64Array(16));
const minus = (a: Readonly<Vec3>, b: Readonly<Vec3>) => vec3.subtract([0, 0, 0], a, b) as Vec3;
const cross = (a: Readonly<Vec3>, b: Readonly<Vec3>) => vec3.cross([0, 0, 0], a, b) as Vec3;

export function placementMatrix(world: World, entity: Entity) {
  const { position, rotation, scale } = worldPlacement(world, entity);
  return mat4.fromRotationTranslationScale(matrix(), quat.normalize(rotation, rotation), position, scale);
}

/** Anticlockwise from the front. */
export function trianglesOf(world: World, entity: Entity): Vec3[][] {
  const { positions, indices } = geometryOf(world, entity)!;
  const toWorld = placementMatrix(world, entity);
  const corner = (i: number) => {
    const at = (indices?.[i] ?? i) * 3;
    return vec3.transformMat4([0, 0, 0], positions.subarray(at, at + 3), toWorld) as Vec3;
  };
  const order = mat4.determinant(toWorld) < 0 ? [2, 1, 0] : [0, 1, 2];
  return Array.from({ length: (indices?.length ?? positions.length / 3) / 3 }, (_, n) =>
    order.map((i) => corner(n * 3 + i)),
  );
}

export function normalOf([a, b, c]: Vec3[]) {
  return vec3.normalize([0, 0, 0], cross(minus(b, a), minus(c, a))) as Vec3;
}

/** By Cramer's rule. */
export function rayDistance([a, b, c]: Vec3[], origin: Vec3, direction: Vec3) {
  const [ab, ac, ao] = [minus(b, a), minus(c, a), minus(origin, a)];
  const determinant = vec3.dot(ab, cross(direction, ac));
  const u = vec3.dot(ao, cross(direction, ac)) / determinant;
  const v = vec3.dot(direction, cross(ao, ab)) / determinant;
  const along = vec3.dot(ac, cross(ao, ab)) / determinant;
  return u >= 0 && v >= 0 && u + v <= 1 && along >= 0 ? along * vec3.length(direction) : Infinity;
}

export function pointDistance(corners: Vec3[], point: Vec3) {
  const normal = normalOf(corners);
  const toEdges = corners.map((from, i) => {
    const edge = minus(corners[(i + 1) % 3], from);
    const along = Math.max(0, Math.min(1, vec3.dot(minus(point, from), edge) / vec3.squaredLength(edge)));
    return vec3.distance(point, vec3.scaleAndAdd([0, 0, 0], from, edge, along));
  });
  const toFace = [normal, minus([0, 0, 0], normal)].map((way) => rayDistance(corners, point, way));
  return Math.min(...toEdges, ...toFace);
}

/** 1 inside a closed surface and 0 outside: the share of the sky that its triangles fill. */
export function winding(triangles: Vec3[][], point: Vec3) {
  let sum = 0;
  for (const corners of triangles) {
    const [a, b, c] = corners.map((corner) => vec3.normalize([0, 0, 0], minus(corner, point)) as Vec3);
    sum += Math.atan2(vec3.dot(a, cross(b, c)), 1 + vec3.dot(a, b) + vec3.dot(b, c) + vec3.dot(c, a));
  }
  return sum / (2 * Math.PI);
}
