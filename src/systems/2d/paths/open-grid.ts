import type { Entity } from '../../../ecs/entity';
import { describe, usageError } from '../../../errors';
import type { Point } from '../../../math/point';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { type Affine, affine } from '../tilemaps/shapes';
import { applyAffine, compose, invert, isSound } from './affine';
import { PathGrid } from './components';
import { gridEntity } from './grid-entity';
import type { Spot } from './lattice';
import { readLayout } from './layout';
import { readObstacles } from './obstacles';
import { TOUCH } from './sweep';
import type { Terrain } from './terrain';
import { terrainCache } from './terrain-cache';

/** Cells. */
const MAX_RADIUS = 32;

/** Whether a grid has a place and a size at all. One that is scaled to nothing, or holds a NaN, has not. */
export function isPlaced(world: World, grid: Entity): boolean {
  const { x, y, angle, scaleX, scaleY } = worldPose(world, grid);
  const cellSize = world.has(grid, PathGrid) ? world.columns(PathGrid).cellSize[grid] : 0;
  return isSound(affine(x, y, angle, scaleX, scaleY)) && cellSize >= 0 && cellSize < Infinity;
}

/** A grid as it is now: its costs, and where its cells lie in the world. */
export class OpenGrid {
  readonly entity: Entity;
  readonly terrain: Terrain;
  /** In the world's units. */
  readonly cellSize: number;
  readonly toWorld: Affine;
  /** The grid's own number for the terrain's top left cell. */
  readonly origin: { readonly column: number; readonly row: number };
  private readonly toCells: Affine;

  constructor(asker: World, given: Entity) {
    // The local part uses a shared grid where it is, and so does not work out its costs a second time.
    const world = asker.shared.isAlive(given) ? asker.shared : asker;
    const entity = (this.entity = gridEntity(world, given));
    const { x, y, angle, scaleX, scaleY } = worldPose(world, entity);
    if (!scaleX || !(Math.abs(Math.abs(scaleY / scaleX) - 1) < 1e-6)) {
      throw usageError(
        `The path grid of entity ${entity} is scaled by ${scaleX} and ${scaleY}, so its cells are not square. Scale both axes alike.`,
      );
    }
    const layout = readLayout(world, entity);
    const { cellSize, area } = layout;
    this.origin = area;
    this.cellSize = cellSize * Math.abs(scaleX);
    this.toWorld = compose(
      affine(x, y, angle, scaleX * cellSize, -scaleY * cellSize),
      affine(area.column, area.row, 0),
    );
    this.toCells = invert(this.toWorld);
    this.terrain = world
      .local(terrainCache)
      .terrainOf(entity, layout, readObstacles(world, this.toCells, area));
  }

  spotOf({ x, y }: Readonly<Point>, out: Spot = { u: 0.5, v: 0.5 }): Spot {
    const { toCells } = this;
    out.u = toCells[0] * x + toCells[2] * y + toCells[4];
    out.v = toCells[1] * x + toCells[3] * y + toCells[5];
    return out;
  }

  /** The same for a point that the game gave. */
  checkedSpot(what: string, point: Readonly<Point>): Spot {
    if (Number.isFinite(point?.x) && Number.isFinite(point.y)) return this.spotOf(point);
    const got =
      typeof point === 'object' && point ? `x ${describe(point.x)}, y ${describe(point.y)}` : describe(point);
    throw usageError(
      `The ${what} is ${got}. Give a point with a finite x and y, such as worldPose(world, entity).`,
    );
  }

  pointOf({ u, v }: Readonly<Spot>): Point {
    const [x, y] = applyAffine(this.toWorld, u, v);
    return { x, y };
  }

  /** A radius in cells. Even a point has a little, so that it cannot slip between two walls that meet at a corner. */
  halfOf(radius: number): number {
    const cells = radius / this.cellSize;
    if (cells >= 0 && cells <= MAX_RADIUS) return Math.max(TOUCH, cells - TOUCH);
    throw usageError(
      `The radius of a path is ${describe(radius)}. Give 0 to ${MAX_RADIUS * this.cellSize}, which is ${MAX_RADIUS} cells, or a PathGrid with a larger cellSize.`,
    );
  }

  /** A cost in cells. */
  limitOf(maxCost: number): number {
    if (maxCost >= 0) return maxCost / this.cellSize;
    throw usageError(`The maxCost of a path is ${describe(maxCost)}. Give 0 or more.`);
  }
}
