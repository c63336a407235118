import type { CellArea } from '../../../assets/tiled/map-data';
import type { World } from '../../core/world';
import { type Affine, affine } from '../tilemaps/shapes';
import { compose, movedBounds } from './affine';
import { BodyReader } from './body';
import { PathObstacle } from './components';
import { cellsUnder } from './layout';

/** In cells from the terrain's top left. `right` and `bottom` are just outside. */
export type Obstacle = readonly [left: number, top: number, right: number, bottom: number, cost: number];

/** Its own, since a grid may be opened while an agent is being read. */
const obstacleReader = (world: World): BodyReader => new BodyReader(world);

/** The obstacles that reach into a grid. One that moves within its cells gives the same. */
export function readObstacles(world: World, toCells: Affine, { columns, rows }: CellArea): Obstacle[] {
  const entities = world.query(PathObstacle);
  if (!entities.length) return [];
  const body = world.local(obstacleReader);
  body.poses.forget();
  const { width, height, cost } = world.columns(PathObstacle);
  return entities.flatMap((e): Obstacle[] => {
    const { pose, x, y, halfWidth, halfHeight, isRound } = body.read(e);
    const isSized = width[e] > 0 || height[e] > 0;
    const [right, top] = isSized ? [width[e] / 2, height[e] / 2] : [halfWidth, halfHeight];
    const place = isSized
      ? affine(pose.x, pose.y, pose.angle, pose.scaleX, pose.scaleY)
      : affine(x, y, isRound ? 0 : pose.angle);
    const cells = cellsUnder(
      movedBounds({ left: -right, bottom: -top, right, top }, compose(toCells, place)),
    );
    const [first, last] = [Math.max(0, cells.column), Math.min(columns, cells.column + cells.columns)];
    const [upper, lower] = [Math.max(0, cells.row), Math.min(rows, cells.row + cells.rows)];
    return first < last && upper < lower && cost[e] > 0 ? [[first, upper, last, lower, cost[e]]] : [];
  });
}

export function applyObstacles(costs: Float32Array, columns: number, obstacles: readonly Obstacle[]): void {
  for (const [left, top, right, bottom, cost] of obstacles) {
    for (let row = top; row < bottom; row++)
      for (let i = row * columns + left; i < row * columns + right; i++) costs[i] = Math.max(costs[i], cost);
  }
}
