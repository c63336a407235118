import type { Vec3 } from '../../../math/rotation';
import type { Entity } from '../../../ecs/entity';
import { layerOf, nearest, outermost } from '../transform/ancestors';
import { type LayerInfo, SortGroup } from '../transform/appearance';
import { type Pose, Transform, createPose } from '../transform/transform';
import { flatPose, worldPose } from '../transform/world-pose';
import type { World } from '../world';

/** A direction in the world. */
export type Direction = Readonly<Vec3>;

/** The direction in which a layer's things are drawn later. An entity's key is how far along it it lies. */
export function sortDirection({ sort, space }: LayerInfo, towardsCamera: Direction): Direction {
  if (sort === 'y') return [0, -1, 0];
  return sort === 'depth' && space === 'world' ? towardsCamera : [0, 0, 1];
}

/** Where things are, as far as their order goes. */
export interface Placing {
  layerOf(entity: number): number;
  /** The outermost `SortGroup` at or above the entity, or 0. */
  groupOf(entity: number): number;
  /** How far it lies along its layer's direction. */
  depthOf(entity: number): number;
  /** Its z as if nothing were turned in space, so that turning a group leaves the order within it alone. */
  zOf(entity: number): number;
  readonly spawnOrder: Float64Array;
}

/** The same as the world stands now, for a system. It walks up the hierarchy for every answer. */
export function placingIn(world: World, towardsCamera: Direction = [0, 0, 1]): Placing {
  const poseOf = (entity: Entity, find = worldPose): Pose => {
    const placed = nearest(world, entity, Transform);
    return placed ? find(world, placed) : createPose();
  };
  return {
    spawnOrder: world.entities.spawnOrder,
    layerOf: (entity: Entity) => layerOf(world, entity),
    groupOf: (entity: Entity) => outermost(world, entity, SortGroup) ?? 0,
    zOf: (entity: Entity) => poseOf(entity, flatPose).z,
    depthOf(entity: Entity) {
      const { x, y, z } = poseOf(entity);
      const [alongX, alongY, alongZ] = sortDirection(world.layers[layerOf(world, entity)], towardsCamera);
      return x * alongX + y * alongY + z * alongZ;
    },
  };
}

/** The entity by whose place this one is sorted: its group, unless that is on another layer. */
export function leaderOf(placing: Placing, entity: number): number {
  const group = placing.groupOf(entity);
  return group && placing.layerOf(group) === placing.layerOf(entity) ? group : entity;
}

/**
 * The order of drawing: below 0 if `a` is drawn before `b`. Within a group z decides, even on a layer that sorts by y, so
 * that a hat stays on top of its wearer. `DrawOrder` sorts by the same keys, with a radix sort.
 */
export function compareDrawOrder(placing: Placing, a: number, b: number): number {
  const { spawnOrder } = placing;
  const leaderA = leaderOf(placing, a);
  const leaderB = leaderOf(placing, b);
  return (
    placing.layerOf(a) - placing.layerOf(b) ||
    compareFloats(placing.depthOf(leaderA), placing.depthOf(leaderB)) ||
    spawnOrder[leaderA] - spawnOrder[leaderB] ||
    compareFloats(placing.zOf(a), placing.zOf(b)) ||
    spawnOrder[a] - spawnOrder[b]
  );
}

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** A float's bits, changed so that as unsigned integers they order as the floats do. NaN has a place too. */
export function sortable(value: number): number {
  float[0] = value + 0;
  const bits = floatBits[0];
  return bits ^ ((bits >> 31) | 0x80000000);
}

function compareFloats(a: number, b: number): number {
  return (sortable(a) >>> 0) - (sortable(b) >>> 0);
}
