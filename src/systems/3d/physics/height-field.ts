import type { GeometryData } from '../../../assets/geometry';
import { checkOptions, usageError } from '../../../errors';

/** A grid of heights, centred on its entity. */
export interface HeightField {
  /** Rows from -z to +z, each from -x to +x. */
  readonly heights: readonly (readonly number[])[];
  /** Along x. */
  readonly width: number;
  /** Along z. */
  readonly depth: number;
}

export function isHeightGrid(rows: HeightField['heights']): boolean {
  const isRow = (row: readonly number[]): boolean =>
    Array.isArray(row) && row.length > 1 && row.length === rows[0].length && row.every(Number.isFinite);
  return Array.isArray(rows) && rows.length > 1 && rows.every(isRow);
}

/** Arrays for `geometry()` that draw exactly the surface of a `BodyShape3D` with the same values. */
export function heightFieldGeometry(field: HeightField): GeometryData {
  checkOptions('heightFieldGeometry', field, ['heights', 'width', 'depth']);
  const { heights, width, depth } = field;
  if (!isHeightGrid(heights) || !(width > 0 && depth > 0)) {
    throw usageError(
      'A height field needs a `width` and a `depth` above 0, and as `heights` two or more equal rows of two or more numbers.',
    );
  }
  const [rows, columns] = [heights.length, heights[0].length];
  const [positions, uvs, indices]: number[][] = [[], [], []];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [u, v, at] = [column / (columns - 1), row / (rows - 1), row * columns + column];
      positions.push((u - 0.5) * width, heights[row][column], (v - 0.5) * depth);
      uvs.push(u, v);
      // Each cell is cut along the diagonal that Rapier cuts it along.
      if (u < 1 && v < 1) indices.push(at, at + columns, at + 1, at + columns, at + columns + 1, at + 1);
    }
  }
  return { positions, uvs, indices, normals: 'smooth' };
}
