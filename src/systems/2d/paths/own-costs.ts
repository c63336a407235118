import { CHUNK, chunkKey, firstColumnOf, firstRowOf, indexInChunk } from '../../../assets/tiled/chunks';
import type { CellArea } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { describe, usageError } from '../../../errors';
import type { World } from '../../core/world';
import { COST_WANTED, type OwnCosts, PathGrid, isCost } from './components';
import { gridEntity } from './grid-entity';
import { readLayout } from './layout';

/** One cell of a path grid, or a range of them. Columns count to the right and rows down. */
export type PathCells = Pick<CellArea, 'column' | 'row'> & Partial<CellArea>;

/**
 * Sets what cells cost to cross, to one value or to what a function gives for each. Plain ground costs 1, and a wall
 * `Infinity`. On a map this replaces what the tiles say, until null takes it back.
 */
export function setPathCost(
  world: World,
  grid: Entity,
  cells: PathCells,
  cost: number | null | ((column: number, row: number) => number | null),
): void {
  grid = gridEntity(world, grid);
  const { column: left, row: top, columns = 1, rows = 1 } = cells;
  const { area } = readLayout(world, grid);
  const [right, bottom] = [area.column + area.columns, area.row + area.rows];
  const isInside = left >= area.column && top >= area.row && left + columns <= right && top + rows <= bottom;
  if (!isInside || ![left, top, columns, rows].every(Number.isInteger)) {
    throw usageError(
      `The ${columns}×${rows} cells from column ${left}, row ${top} are not in the path grid. Give whole numbers, ` +
        `within columns ${area.column} to ${right - 1} and rows ${area.row} to ${bottom - 1}.`,
    );
  }
  if (!world.has(grid, PathGrid)) world.add(grid, PathGrid);
  const before = world.columns(PathGrid).costs[grid];
  const edited = new Map<number, Float32Array>();
  for (let row = top; row < top + rows; row++) {
    for (let column = left; column < left + columns; column++) {
      const value = typeof cost === 'function' ? cost(column, row) : cost;
      if (value !== null && !isCost(value))
        throw usageError(
          `The cost of column ${column}, row ${row} is ${describe(value)}. Give ${COST_WANTED}.`,
        );
      const key = chunkKey(column, row);
      if (!edited.has(key)) edited.set(key, before.get(key)?.slice() ?? new Float32Array(CHUNK * CHUNK));
      edited.get(key)![indexInChunk(column, row)] = value ?? 0;
    }
  }
  const after = new Map([...before, ...edited]);
  for (const [key, chunk] of edited) if (!chunk.some(Boolean)) after.delete(key);
  world.columns(PathGrid).costs[grid] = after;
  world.noteEdit(grid, PathGrid);
}

/** Writes the game's own costs over those of an area. Any that a patch has left outside it are passed over. */
export function applyOwnCosts(costs: Float32Array, area: CellArea, own: OwnCosts): void {
  for (const [key, chunk] of own) {
    const [left, top] = [firstColumnOf(key) - area.column, firstRowOf(key) - area.row];
    for (let row = Math.max(0, top); row < Math.min(area.rows, top + CHUNK); row++) {
      for (let column = Math.max(0, left); column < Math.min(area.columns, left + CHUNK); column++) {
        const cost = chunk[(row - top) * CHUNK + column - left];
        if (cost > 0) costs[row * area.columns + column] = cost;
      }
    }
  }
}
