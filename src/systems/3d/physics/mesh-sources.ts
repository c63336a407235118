import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Geometry } from '../../../frame/features/geometry';
import { Hasher } from '../../../math/hasher';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { memoize } from '../../../math/memoize';
import { Mesh } from '../meshes/mesh';
import { restGeometryOf } from '../queries/rest-geometry';
import { Passable, Walker } from '../queries/walker';
import { type Placement, composePlacement, createPlacement, localPlacement } from '../space/placement';
import { BodyShape3D, RigidBody3D } from './components';

/** Flat arrays, with fronts that wind anticlockwise. */
export interface Triangles {
  readonly positions: number[];
  readonly indices: number[];
}

/** `placement` counts from the shape's entity, and is undefined for that entity's own mesh. */
type Visit = (geometry: Geometry, placement?: Placement) => void;

/** What has one of these is no part of a shape above it, and nor are its descendants. */
const APART = [BodyShape3D, RigidBody3D, Passable, Walker];
const { mesh: MESH, hull: HULL } = BodyShape3D.fields.shape.codes;
const byDepth: Placement[] = [];
const unordered: Entity[] = [];

/** Whether a shape's form may depend on meshes. */
export function isFitted(
  {
    shape,
    width,
    height,
    depth,
    radius,
  }: Record<'shape' | 'width' | 'height' | 'depth' | 'radius', ArrayLike<number>>,
  e: Entity,
): boolean {
  return shape[e] === MESH || shape[e] === HULL || !(width[e] || height[e] || depth[e] || radius[e]);
}

function eachMesh(world: World, entity: Entity, visit: Visit, placement?: Placement, depth = 0): void {
  const geometry = world.has(entity, Mesh) ? restGeometryOf(world, entity) : undefined;
  if (geometry?.mode === 'triangles' && geometry.positions.length) visit(geometry, placement);
  if (!world.hierarchy.appendChildren(entity, unordered, 0)) return;
  for (const child of world.children(entity)) {
    if (APART.some((component) => world.has(child, component))) continue;
    const own = localPlacement(world, child, (byDepth[depth] ??= createPlacement()));
    if (placement) composePlacement(placement, own);
    eachMesh(world, child, visit, own, depth + 1);
  }
}

/** 53 bits of a hash, as one number. */
export function fingerprintOf(hasher: Hasher): number {
  const [low, high] = hasher.words();
  return (high >>> 11) * 0x100000000 + low;
}

const fingerprintOfGeometry = memoize(({ positions, indices }: Geometry) =>
  fingerprintOf(new Hasher().numbers(positions).numbers(indices ?? new Uint8Array())),
);

let sum = 0;

const addToSum: Visit = (geometry, placement) => {
  const print = fingerprintOfGeometry(geometry);
  if (!placement) {
    sum = print;
    return;
  }
  const hasher = new Hasher().number(sum).number(print).number(placement.rotation[3]);
  const { position, rotation, scale } = placement;
  for (let i = 0; i < 3; i++) hasher.number(position[i]).number(rotation[i]).number(scale[i]);
  sum = fingerprintOf(hasher);
};

/** A number that changes whenever `trianglesUnder` would, also by a patch to a file. */
export function fingerprintUnder(world: World, entity: Entity): number {
  sum = 0;
  eachMesh(world, entity, addToSum);
  return sum;
}

/** The meshes on and under an entity as one, along its axes and at this scale. */
export function trianglesUnder(world: World, entity: Entity, scale: Readonly<Vec3>): Triangles {
  const all: Triangles = { positions: [], indices: [] };
  const point: Vec3 = [0, 0, 0];
  eachMesh(world, entity, ({ positions, indices }, own = createPlacement()) => {
    // Like a body with a NaN, such a mesh is left out.
    if (![...own.position, ...own.rotation, ...own.scale].every(Number.isFinite)) return;
    const first = all.positions.length / 3;
    for (let i = 0; i < positions.length; i += 3) {
      vec3.multiply(point, vec3.set(point, positions[i], positions[i + 1], positions[i + 2]), own.scale);
      vec3.add(point, vec3.transformQuat(point, point, own.rotation), own.position);
      all.positions.push(point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]);
    }
    const isMirrored = [...scale, ...own.scale].reduce((sign, part) => sign * Math.sign(part), 1) < 0;
    for (let i = 0; i < (indices?.length ?? positions.length / 3); i++) {
      const corner = isMirrored ? i + 2 - 2 * (i % 3) : i;
      all.indices.push(first + (indices ? indices[corner] : corner));
    }
  });
  return all;
}
