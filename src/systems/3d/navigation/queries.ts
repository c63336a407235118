import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import { distance, lerp } from '../../../math/vec3';
import type { World } from '../../core/world';
import { checkVector } from '../space/check-vector';
import { levelOf } from './level';
import { EVERY_EDGE, cornersOf, findRoute, goalOn } from './route';
import { levelDistance } from './surface';

/** A way over a navigation mesh. */
export interface Path3D {
  /** On the ground, from start to end: one wherever the way turns, or its slope changes at a polygon's edge. */
  readonly points: Vec3[];
  readonly length: number;
  /** Its length, with each stretch multiplied by the cost of its ground. */
  readonly cost: number;
  /** False if `closest` made it end short of the goal. */
  readonly reached: boolean;
}

/** The last argument of `findPath3D`. */
export interface PathOptions3D {
  /** If the goal cannot be reached, ends at the nearest place that can. */
  readonly closest?: boolean;
  /** Gives null for a dearer way. */
  readonly maxCost?: number;
}

/** The way between two points of the world, or null if there is none. `navMesh` is an entity with a `NavMesh`. */
export function findPath3D(
  world: World,
  navMesh: Entity,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  options: PathOptions3D = {},
): Path3D | null {
  checkOptions('findPath3D', options, ['closest', 'maxCost']);
  checkVector('findPath3D', 'start', from);
  checkVector('findPath3D', 'goal', to);
  const { closest = false, maxCost = Infinity } = options;
  if (!(maxCost >= 0))
    throw usageError(`findPath3D() got ${describe(maxCost)} as its maxCost. Give 0 or more.`);
  const level = levelOf(world, navMesh);
  const { surface } = level;
  const start = surface.locate(from);
  const route = start && findRoute(surface, start, to, { closest, maxCost });
  if (!route) return null;
  const all = cornersOf(surface, route.corridor, start.point, route.end.point, EVERY_EDGE).map(({ point }) =>
    level.settle([...point]),
  );
  const points = [all[0]];
  for (let i = 1; i < all.length; i++)
    if (
      i === all.length - 1 ||
      !liesBetween(all[i], points.at(-1)!, all[i + 1], surface.settings.cellSize / 100)
    )
      points.push(all[i]);
  const length = points.reduce((sum, point, i) => sum + (i && distance(points[i - 1], point)), 0);
  return { points, length, cost: route.cost, reached: route.reached };
}

function liesBetween(point: Vec3, a: Vec3, b: Vec3, tolerance: number): boolean {
  return distance(point, lerp(a, b, levelDistance(a, point) / (levelDistance(a, b) || 1))) <= tolerance;
}

/** Whether an agent can walk straight from one point to another, meeting no wall and no edge. */
export function isPathClear3D(
  world: World,
  navMesh: Entity,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
): boolean {
  checkVector('isPathClear3D', 'start', from);
  checkVector('isPathClear3D', 'goal', to);
  const { surface } = levelOf(world, navMesh);
  const [start, end] = [goalOn(surface, from), goalOn(surface, to)];
  return !!start && !!end && !!surface.line(start, end.point);
}

/** The nearest place where an agent can stand, or null if there is none at all. It may be one that no way leads to. */
export function nearestNavPoint(world: World, navMesh: Entity, point: Readonly<Vec3>): Vec3 | null {
  checkVector('nearestNavPoint', 'point', point);
  const level = levelOf(world, navMesh);
  const spot = level.surface.nearest(point);
  return spot ? level.settle(spot.point) : null;
}

/** The walkable ground as triangles in the world, a little above the floor, to show in a `DynamicGeometry`. */
export function navMeshGeometry(world: World, navMesh: Entity): { positions: number[] } {
  const { mesh, settings } = levelOf(world, navMesh).surface;
  const positions: number[] = [];
  for (const { vertices, polys, detailMeshes, detailVertices, detailTriangles } of Object.values(
    mesh.tiles,
  )) {
    detailMeshes.forEach(({ verticesBase, trianglesBase, trianglesCount }, polygon) => {
      const corners = polys[polygon].vertices;
      for (let i = 0; i < trianglesCount * 3; i++) {
        // A triangle takes four numbers. Its indices count through the polygon's corners, and then the detail's own.
        const index = detailTriangles[(trianglesBase + Math.floor(i / 3)) * 4 + (i % 3)];
        const from = index < corners.length ? vertices : detailVertices;
        const at = (corners[index] ?? verticesBase + index - corners.length) * 3;
        positions.push(from[at], from[at + 1] + 2 * settings.cellHeight, from[at + 2]);
      }
    });
  }
  return { positions };
}
