import { quat, vec3 } from 'gl-matrix';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, usageError } from '../../../errors';
import { type Quat, type Vec3, Z_AXIS, facing, fromAxisAngle } from '../../../math/rotation';
import { type Sight, drawsLayer, presentPose, sightAt } from '../../core/camera/camera';
import { resolveMaterial } from '../meshes/materials';
import { Mesh, ModelPart } from '../meshes/mesh';
import { modelOf } from '../meshes/mesh-geometry';
import { isShown, layerOf } from '../../core/transform/ancestors';
import { Billboard } from '../space/orientation';
import { worldPlacement } from '../space/placement';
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
  const sidesIfFixed = (mesh: Entity): Sides => (world.has(mesh, Billboard) ? 'none' : sides(mesh));
  let first = firstHit(currentMeshes(world), ray, length, sidesIfFixed);

  for (const e of world.query(Mesh, Billboard)) {
    const mesh = sides(e) !== 'none' && faceCamera(world, e, sight);
    const beam = Object.assign(new Beam(), ray, { length: first?.distance ?? length });
    first = (mesh && hitMesh(mesh, beam, sides(e) === 'both')) || first;
  }
  return first;
}

function drawnSides(world: World, mesh: Entity, { camera }: Sight): Sides {
  const layer = world.layers[layerOf(world, mesh)];
  if (!isShown(world, mesh) || !drawsLayer(camera.values, layer)) return 'none';
  const code = peekColumns(world, Mesh).material[mesh];
  if (!code && !world.has(mesh, ModelPart)) return 'front';
  const material = code
    ? resolveMaterial(world, code)
    : modelOf(world, mesh)?.parts[peekColumns(world, ModelPart).part[mesh]]?.material;
  return !material ? 'none' : material.doubleSided ? 'both' : 'front';
}

/** A billboard as this camera draws it. */
function faceCamera(world: World, entity: Entity, { camera }: Sight): PlacedMesh | undefined {
  const geometry = restGeometryOf(world, entity);
  if (geometry?.mode !== 'triangles') return undefined;
  const mesh = Object.assign(new PlacedMesh(entity), { geometry });
  const { rotation } = worldPlacement(world, entity, mesh.placement);
  quat.copy(rotation, presentPose(world, camera).rotation);
  if (world.columns(Billboard).upright[entity]) {
    const [x, , z] = vec3.transformQuat([0, 0, 0], [0, 0, -1], rotation);
    facing(rotation, [x, 0, z]);
  }
  const roll: Quat = fromAxisAngle([0, 0, 0, 1], Z_AXIS, worldPose(world, entity).angle);
  quat.multiply(rotation, rotation, roll);
  mesh.update(new Float64Array(6), 0);
  return mesh;
}
