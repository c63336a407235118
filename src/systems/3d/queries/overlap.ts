import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { checkOptions } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { checkVector } from '../space/check-vector';
import { Beam, Region } from './bvh';
import { type MeshFilter, checkFilter, passes } from './filter';
import { currentMeshes } from './mesh-index';
import type { PlacedMesh } from './placed-mesh';
import { checkDistance, hitMesh } from './raycast';
import { Triangle, createNearest } from './triangle';

/** Square to each other, of length 1, and askew to the edges that modellers make. */
const WAYS_OUT: readonly Vec3[] = [
  [2 / 7, 3 / 7, 6 / 7],
  [3 / 7, -6 / 7, 2 / 7],
  [6 / 7, 2 / 7, -3 / 7],
];

const region = new Region();
const beam = new Beam();
const triangle = new Triangle();
const nearest = createNearest();

/** The meshes that a sphere touches, holds or lies inside, by ascending id. */
export function meshesInSphere(
  world: World,
  center: Readonly<Vec3>,
  radius: number,
  filter: MeshFilter = {},
): Entity[] {
  checkOptions('meshesInSphere', filter, ['only', 'ignore']);
  checkFilter('meshesInSphere', filter);
  checkVector('meshesInSphere', 'center', center);
  checkDistance('meshesInSphere', 'radius', radius);
  vec3.copy(region.center, center);
  region.extent.fill(Math.min(radius, Number.MAX_VALUE));
  return currentMeshes(world)
    .find(region)
    .filter(
      (mesh) => passes(world, mesh.entity, filter) && (touches(mesh, radius) || surrounds(mesh, center)),
    )
    .map((mesh) => mesh.entity);
}

function touches(mesh: PlacedMesh, radius: number): boolean {
  return mesh
    .inRegion(region)
    .some((index) => mesh.read(index, triangle) && triangle.distanceTo(region.center, 0, nearest) <= radius);
}

/** From inside a solid, every way out meets the back of a face. A room whose walls face inwards is no solid. */
export function surrounds(mesh: PlacedMesh, point: Readonly<Vec3>): boolean {
  vec3.copy(beam.origin, point);
  beam.length = Infinity;
  for (let i = 0; i < 6; i++) {
    vec3.scale(beam.direction, WAYS_OUT[i >> 1], i & 1 ? -1 : 1);
    if (!hitMesh(mesh, beam, true)?.backFace) return false;
  }
  return true;
}
