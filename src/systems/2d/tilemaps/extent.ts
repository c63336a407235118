import { CELL_REACH, CHUNK, firstColumnOf, firstRowOf } from '../../../assets/tiled/chunks';
import type { Grid } from '../../../assets/tiled/grid';
import type { CellArea, MapData } from '../../../assets/tiled/map-data';
import type { Changes } from './cells';

export interface Bounds {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

export function boundsOf(points: readonly (readonly [number, number])[], margin = 0): Bounds {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  return { left: left - margin, bottom: bottom - margin, right: right + margin, top: top + margin };
}

export const cornersOf = ({ left, bottom, right, top }: Bounds): [number, number][] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/** The pixels that a range of cells covers. */
export function areaBounds(grid: Grid, { column, row, columns, rows }: CellArea, margin = 0): Bounds {
  // On a staggered grid the second row or column may reach farther than the first.
  const ends = (first: number, count: number): number[] =>
    count > 1 ? [first, first + 1, first + count - 1] : [first];
  const centers = boundsOf(
    ends(column, columns).flatMap((x) => ends(row, rows).map((y) => grid.center(x, y))),
  );
  const { right, top } = boundsOf(grid.outline(), margin);
  return {
    left: centers.left - right,
    bottom: centers.bottom - top,
    right: centers.right + right,
    top: centers.top + top,
  };
}

/** A range of cells that covers these pixels. */
export function areaAround(grid: Grid, bounds: Bounds, margin: number): CellArea {
  const cells = boundsOf(
    cornersOf(boundsOf(cornersOf(bounds), margin)).map(([x, y]) => grid.roughCell(x, y)),
    grid.orientation === 'orthogonal' ? 0 : 1,
  );
  const [column, row, right, bottom] = [cells.left, cells.bottom, cells.right, cells.top].map((cell) =>
    Math.max(-CELL_REACH, Math.min(cell, CELL_REACH)),
  );
  return { column, row, columns: right - column + 1, rows: bottom - row + 1 };
}

/** The map's range, and on an infinite one the chunks that were painted since. */
export function paintedArea({ area, infinite }: MapData, changes: Changes): CellArea {
  if (!infinite || !changes.size) return area;
  let { column, row } = area;
  let [right, bottom] = [column + area.columns, row + area.rows];
  for (const key of changes.keys()) {
    column = Math.min(column, firstColumnOf(key));
    row = Math.min(row, firstRowOf(key));
    right = Math.max(right, firstColumnOf(key) + CHUNK);
    bottom = Math.max(bottom, firstRowOf(key) + CHUNK);
  }
  return { column, row, columns: right - column, rows: bottom - row };
}
