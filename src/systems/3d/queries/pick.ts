import { vec3 } from 'gl-matrix';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import { type Sight, drawsLayer, presentPose, sightAt } from '../../core/camera/camera';
import { resolveMaterial } from '../meshes/materials';
import { Mesh } from '../meshes/mesh';
import { modelCodeOf } from '../meshes/mesh-geometry';
import { partMaterialsOf } from '../meshes/part-materials';
import { isShown, layerOf, nearest } from '../../core/transform/ancestors';
import { carry, faceCamera } from '../space/billboards';
import { Billboard } from '../space/orientation';
import { type Placement, worldPlacement } from '../space/placement';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { Beam } from './bvh';
import { type MeshFilter, checkFilter, passes } from './filter';
import { currentMeshes } from './mesh-index';
import { PlacedMesh } from './placed-mesh';
import { type MeshHit, type Ray3D, type Sides, firstHit, hitMesh } from './raycast';
import { restGeometryOf } from './rest-geometry';

/** CSS pixels from the canvas's top left. Every pointer is one. */
export interface CanvasPoint {
  readonly canvasX: number;
  readonly canvasY: number;
}

/** Where on the canvas to look for a mesh, and among which. */
export interface PickOptions extends MeshFilter {
  /** `world.input.pointer` by default, or the middle of the canvas while the pointer is locked. */
  readonly at?: CanvasPoint;
}

function sightOf(world: World, at?: CanvasPoint): Sight {
  const { viewport, pointer, pointerLocked } = world.input;
  const middle = { canvasX: viewport.width / 2, canvasY: viewport.height / 2 };
  const { canvasX, canvasY } = at ?? (pointerLocked ? middle : pointer);
  if (Number.isFinite(canvasX + canvasY)) return sightAt(world, viewport, canvasX, canvasY);
  throw usageError(
    `The place to look at has canvasX ${canvasX} and canvasY ${canvasY}. Give finite numbers.`,
  );
}

function rayAlong({ near, far }: Sight): Ray3D {
  const direction = vec3.subtract([0, 0, 0], far, near);
  return { origin: near, direction: vec3.normalize(direction, direction) as Vec3 };
}

/** The line of sight through the pointer, from the camera's near plane, with a direction of length 1. */
export function pointerRay(world: World, at?: CanvasPoint): Ray3D {
  return rayAlong(sightOf(world, at));
}

/** The mesh that is seen under the pointer, or null. Unlike a ray cast, it passes what is not drawn. */
export function pickMesh(world: World, options: PickOptions = {}): MeshHit | null {
  checkOptions('pickMesh', options, ['only', 'ignore', 'at']);
  checkFilter('pickMesh', options);
  const { pointer, pointerLocked } = world.input;
  if (!options.at && !pointerLocked && !pointer.present && !pointer.justReleased) return null;
  const sight = sightOf(world, options.at);
  const ray = rayAlong(sight);
  const length = vec3.distance(sight.near, sight.far);
  const sides = (mesh: Entity): Sides =>
    passes(world, mesh, options) ? drawnSides(world, mesh, sight) : 'none';
  const sidesIfFixed = (mesh: Entity): Sides => (nearest(world, mesh, Billboard) ? 'none' : sides(mesh));
  let first = firstHit(currentMeshes(world), ray, length, sidesIfFixed);

  for (const e of world.table(Billboard).count ? world.query(Mesh) : []) {
    const mesh = nearest(world, e, Billboard) && sides(e) !== 'none' && asDrawn(world, e, sight);
    const beam = Object.assign(new Beam(), ray, { length: first?.distance ?? length });
    first = (mesh && hitMesh(mesh, beam, sides(e) === 'both')) || first;
  }
  return first;
}

function drawnSides(world: World, mesh: Entity, { camera }: Sight): Sides {
  const layer = world.layers[layerOf(world, mesh)];
  if (!isShown(world, mesh) || !drawsLayer(camera.values, layer)) return 'none';
  const code = peekColumns(world, Mesh).material[mesh];
  if (!code && !modelCodeOf(world, mesh)) return 'front';
  const material = code ? resolveMaterial(world, code) : partMaterialsOf(world)!.materialOf(mesh);
  return !material ? 'none' : material.doubleSided ? 'both' : 'front';
}

/** A mesh at or under a billboard, as this camera draws it. */
function asDrawn(world: World, entity: Entity, { camera }: Sight): PlacedMesh | undefined {
  const geometry = restGeometryOf(world, entity);
  if (geometry?.mode !== 'triangles') return undefined;
  const mesh = Object.assign(new PlacedMesh(entity), { geometry });
  const { rotation } = presentPose(world, camera);
  const place = (e: Entity, out?: Placement): Placement => {
    const placement = worldPlacement(world, e, out);
    const holder = nearest(world, world.parent(e), Billboard);
    if (holder) carry(placement, worldPlacement(world, holder), place(holder));
    if (world.has(e, Billboard))
      faceCamera(placement.rotation, rotation, world.get(e, Billboard).upright, worldPose(world, e).angle);
    return placement;
  };
  place(entity, mesh.placement);
  mesh.update(new Float64Array(6), 0);
  return mesh;
}
