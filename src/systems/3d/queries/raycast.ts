import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { checkVector } from '../space/check-vector';
import { Beam } from './bvh';
import { type MeshFilter, checkFilter, passes } from './filter';
import { type MeshIndex, currentMeshes } from './mesh-index';
import type { PlacedMesh } from './placed-mesh';
import { Triangle } from './triangle';

/** A ray in the world's space. */
export interface Ray3D {
  readonly origin: Readonly<Vec3>;
  /** Of any length but 0. */
  readonly direction: Readonly<Vec3>;
}

/** How far a ray goes, and what stops it. */
export interface RayOptions extends MeshFilter {
  /** In world units; no limit by default. */
  readonly maxDistance?: number;
  /** Whether triangles also stop a ray from behind, as they do by default. */
  readonly backFaces?: boolean;
}

/** Where a ray met a mesh. */
export interface MeshHit {
  readonly entity: Entity;
  readonly point: Vec3;
  /** The triangle's, with a length of 1, on the side that the ray came from. */
  readonly normal: Vec3;
  readonly distance: number;
  /** Its index in the mesh's geometry. */
  readonly triangle: number;
  readonly backFace: boolean;
}

/** How a ray treats a mesh. */
export type Sides = 'none' | 'front' | 'both';

const beam = new Beam();
const triangle = new Triangle();

/** The first mesh along a ray, or null. Of several at one distance, the lowest id wins. */
export function raycastMeshes(world: World, ray: Ray3D, options: RayOptions = {}): MeshHit | null {
  return raycastMeshesBatch(world, [ray], options)[0];
}

/** Casts several rays, and looks only once at which meshes have moved. */
export function raycastMeshesBatch(
  world: World,
  rays: readonly Ray3D[],
  options: RayOptions = {},
): (MeshHit | null)[] {
  checkOptions('raycastMeshes', options, ['only', 'ignore', 'maxDistance', 'backFaces']);
  checkFilter('raycastMeshes', options);
  const { maxDistance = Infinity, backFaces = true } = options;
  checkDistance('raycastMeshes', 'maxDistance', maxDistance);
  const sides = (mesh: Entity): Sides =>
    passes(world, mesh, options) ? (backFaces ? 'both' : 'front') : 'none';
  const meshes = currentMeshes(world);
  return rays.map((ray) => {
    checkVector('raycastMeshes', "ray's origin", ray?.origin);
    checkVector('raycastMeshes', "ray's direction", ray.direction);
    if (vec3.squaredLength(ray.direction)) return firstHit(meshes, ray, maxDistance, sides);
    throw usageError("raycastMeshes() got [0, 0, 0] as its ray's direction. Give one that points somewhere.");
  });
}

export function checkDistance(caller: string, name: string, distance: number): void {
  if (typeof distance === 'number' && distance >= 0) return;
  throw usageError(`${caller}() got ${describe(distance)} as its ${name}. Give a length of 0 or more.`);
}

export function firstHit(
  meshes: MeshIndex,
  ray: Ray3D,
  maxDistance: number,
  sidesOf: (mesh: Entity) => Sides,
): MeshHit | null {
  vec3.copy(beam.origin, ray.origin);
  vec3.normalize(beam.direction, ray.direction);
  beam.length = maxDistance;
  let first: MeshHit | null = null;
  for (const mesh of meshes.find(beam)) {
    const sides = sidesOf(mesh.entity);
    const hit = sides === 'none' ? null : hitMesh(mesh, beam, sides === 'both');
    if (!hit || (first && hit.distance >= first.distance)) continue;
    first = hit;
    beam.length = hit.distance;
  }
  return first;
}

/** The beam's direction must have a length of 1. */
export function hitMesh(mesh: PlacedMesh, beam: Beam, backFaces: boolean): MeshHit | null {
  const { origin, direction } = beam;
  const candidates = mesh.alongBeam(beam);
  let distance = Infinity;
  let nearest = -1;
  for (let i = 0; i < candidates.length; i++) {
    if (!mesh.read(candidates[i], triangle)) continue;
    if (!backFaces && vec3.dot(triangle.normal, direction) > 0) continue;
    const along = triangle.alongRay(origin, direction);
    if (along >= distance || along > beam.length) continue;
    distance = along;
    nearest = candidates[i];
  }
  if (nearest < 0) return null;
  mesh.read(nearest, triangle);
  const backFace = vec3.dot(triangle.normal, direction) > 0;
  return {
    entity: mesh.entity,
    point: vec3.scaleAndAdd([0, 0, 0], origin, direction, distance) as Vec3,
    // Adding 0 turns -0 into 0.
    normal: triangle.normal.map((part) => (backFace ? -part : part) + 0) as Vec3,
    distance,
    triangle: nearest,
    backFace,
  };
}
