import type { Entity } from '../../../ecs/entity';
import type { Point } from '../../../math/point';
import { cos, sin } from '../../../math/trigonometry';
import { type Pose, applyParent, createPose } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { mapData } from './components';
import { type Bounds, areaBounds, boundsOf, cornersOf } from './extent';

export function toLocal(
  { x, y, angle, scaleX, scaleY }: Pose,
  worldX: number,
  worldY: number,
): [number, number] {
  const [dx, dy] = [worldX - x, worldY - y];
  return [(dx * cos(angle) + dy * sin(angle)) / scaleX, (dy * cos(angle) - dx * sin(angle)) / scaleY];
}

function toWorld(parent: Pose, [x, y]: readonly [number, number]): [number, number] {
  const pose = Object.assign(createPose(), { x, y });
  applyParent(parent, pose);
  return [pose.x, pose.y];
}

/** The cell of a map or a layer at a point in the world. It may lie outside the map. */
export function cellAt(
  world: World,
  layer: Entity,
  { x, y }: Readonly<Point>,
): { column: number; row: number } {
  const [column, row] = mapData(world, layer).grid.cellAt(...toLocal(worldPose(world, layer), x, y));
  return { column, row };
}

/** The middle of a cell, in the world. */
export function cellCenter(world: World, layer: Entity, column: number, row: number): Readonly<Point> {
  const [x, y] = toWorld(worldPose(world, layer), mapData(world, layer).grid.center(column, row));
  return { x, y };
}

/** The rectangle in the world that a map's cells cover; `x` and `y` are its centre. */
export function mapBounds(
  world: World,
  map: Entity,
): Bounds & Readonly<Point> & { readonly width: number; readonly height: number } {
  const { grid, area } = mapData(world, map);
  const pose = worldPose(world, map);
  const bounds = boundsOf(cornersOf(areaBounds(grid, area)).map((corner) => toWorld(pose, corner)));
  const { left, bottom, right, top } = bounds;
  return {
    ...bounds,
    x: (left + right) / 2,
    y: (bottom + top) / 2,
    width: right - left,
    height: top - bottom,
  };
}
