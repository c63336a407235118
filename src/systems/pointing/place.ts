import type { Entity } from '../../ecs/entity';
import { usageError } from '../../errors';
import type { Viewport } from '../../frame/input';
import type { Point } from '../../math/point';
import { applyParent, createPose } from '../core/transform/transform';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import { layerOf } from '../core/transform/ancestors';
import { middleOf } from './shapes';
import { type View, viewsOf } from './view';

/** Where a point in an entity's own units is drawn, in CSS pixels from the canvas's top left. */
export function onCanvas(world: World, view: View, entity: Entity, point: Point): Point {
  const pose = Object.assign(createPose(), point);
  applyParent(worldPose(world, entity), pose);
  return view.toCanvas([pose.x, pose.y, pose.z], layerOf(world, entity));
}

export function middleOnCanvas(world: World, entity: Entity, viewport: Viewport): Point {
  world.expectAlive(entity, 'point at');
  const place = viewsOf(world, viewport)
    .filter((view) => view.draws(entity))
    .map((view) => ({ view, at: onCanvas(world, view, entity, middleOf(world, entity)) }))
    .find(({ view, at }) => view.holds(at));
  if (place) return place.at;
  throw usageError(
    `Cannot point at entity ${entity}: its middle is in no camera's picture. Bring it into view.`,
  );
}
