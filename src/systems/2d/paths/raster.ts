// Finds the cells that a map's shapes reach into.
import type { CellArea } from '../../../assets/tiled/map-data';
import type { Vec2 } from '../../../math/point';
import { cos, sin } from '../../../math/trigonometry';
import { cornersOf } from '../tilemaps/extent';
import { type Affine, type MapShape, affine } from '../tilemaps/shapes';
import { applyAffine, compose } from './affine';
import { Sweep, TOUCH } from './sweep';

/** A shape in cells. */
export interface Outline {
  readonly points: readonly Vec2[];
  readonly isFilled: boolean;
}

/** Corners of the polygon that is drawn round a circle. It has the circle's own bounds. */
const SIDES = 16;

function pointsOf(shape: MapShape): readonly Readonly<Vec2>[] {
  if (shape.type === 'box') {
    const [right, top] = [shape.width / 2, shape.height / 2];
    return cornersOf({ left: -right, bottom: -top, right, top });
  }
  if (shape.type !== 'circle') return shape.points;
  const reach = shape.radius / cos(Math.PI / SIDES);
  return Array.from({ length: SIDES }, (_, i) => {
    const angle = ((2 * i + 1) * Math.PI) / SIDES;
    return [reach * cos(angle), reach * sin(angle)];
  });
}

export function outlineOf(shape: MapShape, toCells: Affine): Outline {
  const placed = compose(toCells, affine(shape.x, shape.y, shape.angle));
  return {
    points: pointsOf(shape).map(([x, y]) => applyAffine(placed, x, y)),
    isFilled: shape.type === 'box' ? !!(shape.width && shape.height) : shape.type !== 'polyline',
  };
}

const sweep = new Sweep();

/** Raises the cells that a shape reaches into to `cost`. `cells` holds the area, row by row. */
export function paint(
  cells: Float32Array,
  area: CellArea,
  { points, isFilled }: Outline,
  cost: number,
): void {
  const [right, bottom] = [area.column + area.columns - 1, area.row + area.rows - 1];
  const raise = (row: number, first: number, last: number): void => {
    const start = (row - area.row) * area.columns - area.column;
    for (let column = Math.max(first, area.column); column <= Math.min(last, right); column++)
      if (cells[start + column] < cost) cells[start + column] = cost;
  };
  const crossings = new Map<number, number[]>();
  for (let i = isFilled ? 0 : 1; i < points.length; i++) {
    const [[fromU, fromV], [toU, toV]] = [points.at(i - 1)!, points[i]];
    // A line between two cells takes both. The edge of a filled shape takes neither.
    sweep.set(fromU, fromV, toU, toV, isFilled ? -TOUCH : TOUCH);
    for (let row = Math.max(sweep.firstRow, area.row); row <= Math.min(sweep.lastRow, bottom); row++) {
      sweep.enterRow(row);
      raise(row, sweep.first, sweep.last);
      if (!isFilled || fromV < row + 0.5 === toV < row + 0.5) continue;
      if (!crossings.has(row)) crossings.set(row, []);
      crossings.get(row)!.push(fromU + ((toU - fromU) * (row + 0.5 - fromV)) / (toV - fromV));
    }
  }
  for (const [row, places] of crossings) {
    places.sort((a, b) => a - b);
    for (let i = 1; i < places.length; i += 2)
      raise(row, Math.ceil(places[i - 1] - 0.5), Math.floor(places[i] - 0.5));
  }
}
