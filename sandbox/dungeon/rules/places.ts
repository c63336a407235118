import { type Entity, type World, math, worldPose } from 'tandem-engine';
import { cellAt, getTile, levelAt, mapLayer, spawnedLevel } from 'tandem-engine/ldtk';
import { keep } from '../assets';

/** Things lie in different rooms, so their own transforms cannot be compared. */
export function between(world: World, from: Entity, to: Entity): { distance: number; angle: number } {
  const [a, b] = [worldPose(world, from), worldPose(world, to)];
  return { distance: math.hypot(b.x - a.x, b.y - a.y), angle: math.atan2(b.y - a.y, b.x - a.x) };
}

export function nearest(
  world: World,
  from: Entity,
  others: readonly Entity[],
  within = Infinity,
): Entity | null {
  let found = null;
  for (const other of others) {
    const { distance } = between(world, from, other);
    if (distance < within) [found, within] = [other, distance];
  }
  return found;
}

export const towards = (angle: number, length: number): { x: number; y: number } => ({
  x: math.cos(angle) * length,
  y: math.sin(angle) * length,
});

/** The keep's top left is the origin. */
export function extentOf(world: World): { right: number; bottom: number } {
  const { levels } = world.assets.get(keep);
  return {
    right: Math.max(...levels.map(({ x, width }) => x + width)),
    bottom: Math.min(...levels.map(({ y, height }) => y - height)),
  };
}

export function roomOf(world: World, entity: Entity): string {
  return levelAt(world, keep, worldPose(world, entity))?.name ?? '';
}

export function isWall(world: World, point: { x: number; y: number }): boolean {
  const level = levelAt(world, keep, point);
  if (!level) return true;
  const ground = mapLayer(world, spawnedLevel(world, keep, level)!, 'Ground');
  const { column, row } = cellAt(world, ground, point);
  return getTile(world, ground, column, row)?.class === 'wall';
}

/** Unlike a path, sight goes over water and furniture. */
export function canSee(world: World, from: Entity, to: Entity): boolean {
  const { x, y } = worldPose(world, from);
  const { distance, angle } = between(world, from, to);
  for (let along = 6; along < distance; along += 6) {
    const step = towards(angle, along);
    if (isWall(world, { x: x + step.x, y: y + step.y })) return false;
  }
  return true;
}
