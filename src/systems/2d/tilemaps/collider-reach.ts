import type { Entity } from '../../../ecs/entity';
import { not } from '../../../ecs/query-terms';
import { hypot } from '../../../math/scalar';
import { Collider } from '../collision/collider';
import { MapSolid } from '../collision/map-solid';
import { createPose } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import { Velocity } from '../../core/transform/velocity';
import type { World } from '../../core/world';

/** A circle in the world that a collider cannot leave in this tick. */
export interface Reach {
  readonly x: number;
  readonly y: number;
  readonly size: number;
  readonly travel: number;
  /** How much further it may go if something fast strikes it. */
  kick: number;
  readonly isSolid: boolean;
  readonly isMovable: boolean;
}

const pose = createPose();

function scaleOf(world: World, entity: Entity): number {
  const { scaleX, scaleY } = worldPose(world, entity, pose);
  return Math.max(Math.abs(scaleX), Math.abs(scaleY));
}

/** The most that its own `Velocity` and those of its ancestors move an entity in this tick. */
export function travelOf(world: World, entity: Entity): number {
  const { x, y } = world.columns(Velocity);
  const { parent } = world.hierarchy;
  let speed = 0;
  for (let e = entity; e; e = parent[e] as Entity) {
    if (world.has(e, Velocity))
      speed += hypot(x[e], y[e]) * (parent[e] ? scaleOf(world, parent[e] as Entity) : 1);
  }
  return speed * world.dt;
}

/** Of every collider that is not part of a map. */
export function colliderReaches(world: World): Reach[] {
  const { width, height, radius, points, offsetX, offsetY, sensor, response } = world.columns(Collider);
  const reaches = world.query(Collider, not(MapSolid)).map((e): Reach => {
    const corner = points[e]?.reduce((most, [x, y]) => Math.max(most, hypot(x, y)), 0) ?? 0;
    const size = hypot(width[e], height[e]) / 2 + radius[e] + corner + hypot(offsetX[e], offsetY[e]);
    const { x, y } = worldPose(world, e, pose);
    const isSolid = !sensor[e];
    const isMovable = isSolid && response[e] !== Collider.fields.response.codes.none;
    return { x, y, size: size * scaleOf(world, e), travel: travelOf(world, e), kick: 0, isSolid, isMovable };
  });
  const movables = reaches.filter(({ isMovable }) => isMovable);
  for (const striker of reaches) {
    if (!striker.isSolid || !(striker.travel > striker.size && striker.travel < Infinity)) continue;
    for (const struck of movables) {
      const range = striker.size + striker.travel + struck.size + struck.travel;
      if (struck === striker || Math.abs(struck.x - striker.x) > range) continue;
      // A bounce adds up to twice the striker's speed.
      if (Math.abs(struck.y - striker.y) <= range) struck.kick = Math.max(struck.kick, 2 * striker.travel);
    }
  }
  return reaches;
}
