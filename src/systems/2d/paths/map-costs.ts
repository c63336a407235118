import { CHUNK, firstColumnOf, firstRowOf } from '../../../assets/tiled/chunks';
import type { CellArea } from '../../../assets/tiled/map-data';
import type { World } from '../../core/world';
import type { Changes } from '../tilemaps/cells';
import { MapLayer } from '../tilemaps/components';
import { type Bounds, areaAround, boundsOf } from '../tilemaps/extent';
import { localShapes } from '../tilemaps/layer-shapes';
import { applyAffine, invert, movedBounds } from './affine';
import type { Coat, Floor, Layout } from './layout';
import { type Outline, outlineOf, paint } from './raster';

/** The side of the squares of cells that are worked out together. */
const BLOCK = 16;

interface Piece {
  readonly outline: Outline;
  readonly cost: number;
}

interface CoatState {
  readonly coat: Coat;
  /** A copy of the layer's edits, as the costs have them. */
  readonly changes: Changes;
  /** For a tile layer: by block, the tiles that it is made from. */
  readonly sources: CellArea[] | null;
  /** For an object layer. */
  readonly objects: (Piece & Bounds)[];
}

const overlap = (a: CellArea, b: CellArea): boolean =>
  a.column < b.column + b.columns &&
  b.column < a.column + a.columns &&
  a.row < b.row + b.rows &&
  b.row < a.row + a.rows;

const boundsOfCells = ({ column, row, columns, rows }: CellArea): Bounds => ({
  left: column,
  bottom: row,
  right: column + columns,
  top: row + rows,
});

/** The costs that a grid's maps give it. A block is always worked out whole, so the order of edits cannot show in them. */
export class MapCosts {
  readonly costs: Float32Array;
  private readonly blocks: CellArea[] = [];
  private readonly coats: CoatState[];

  constructor(
    world: World,
    readonly layout: Layout,
  ) {
    const { area } = layout;
    this.costs = new Float32Array(area.columns * area.rows);
    for (let row = 0; row < area.rows; row += BLOCK) {
      for (let column = 0; column < area.columns; column += BLOCK) {
        const [columns, rows] = [Math.min(BLOCK, area.columns - column), Math.min(BLOCK, area.rows - row)];
        this.blocks.push({ column: area.column + column, row: area.row + row, columns, rows });
      }
    }
    this.coats = layout.coats.map((coat) => {
      const { map, index, toCells } = coat;
      const changes: Changes = new Map();
      copyEdits(world.columns(MapLayer).changes[coat.entity], changes);
      if (map.layers[index].kind !== 'tiles') {
        const objects = piecesOf(coat, changes).map((piece) => ({
          ...piece,
          ...boundsOf(piece.outline.points, 1),
        }));
        return { coat, changes, sources: null, objects };
      }
      const toLayer = invert(toCells);
      const sources = this.blocks.map((block) =>
        areaAround(map.grid, movedBounds(boundsOfCells(block), toLayer), map.overhang + 1),
      );
      return { coat, changes, sources, objects: [] };
    });
    this.blocks.forEach((_, block) => this.build(block));
  }

  /** Works out again the blocks whose tiles differ now, and returns whether there were any. */
  followEdits(world: World): boolean {
    const stale = new Set<number>();
    for (const { coat, changes, sources } of this.coats) {
      for (const edited of copyEdits(world.columns(MapLayer).changes[coat.entity], changes))
        sources?.forEach((source, block) => overlap(source, edited) && stale.add(block));
    }
    for (const block of stale) this.build(block);
    return stale.size > 0;
  }

  private build(index: number): void {
    const { area, floors } = this.layout;
    const block = this.blocks[index];
    const { left, bottom, right, top } = boundsOfCells(block);
    const cells = new Float32Array(block.columns * block.rows).fill(1);
    const coated = new Float32Array(cells.length);
    for (const { coat, changes, sources, objects } of this.coats) {
      const pieces = sources
        ? piecesOf(coat, changes, sources[index])
        : objects.filter(
            (one) => one.left < right && one.right > left && one.bottom < top && one.top > bottom,
          );
      coated.fill(0);
      for (const { outline, cost } of pieces) paint(coated, block, outline, cost);
      for (let i = 0; i < cells.length; i++) if (coated[i]) cells[i] = coated[i];
    }
    if (floors) closeOutside(cells, block, floors);
    for (let row = 0; row < block.rows; row++) {
      const start = (block.row - area.row + row) * area.columns + block.column - area.column;
      this.costs.set(cells.subarray(row * block.columns, (row + 1) * block.columns), start);
    }
  }
}

function piecesOf(
  { map, index, tiles, toCells, ...prices }: Coat,
  changes: Changes,
  area?: CellArea,
): Piece[] {
  return localShapes({ map, layer: map.layers[index], changes }, { tiles, area }).flatMap((shape) => {
    const cost = prices.classes.get(shape.class) ?? prices.cost;
    return cost ? { outline: outlineOf(shape, toCells), cost } : [];
  });
}

/** Closes the cells whose middle is on no map. */
function closeOutside(cells: Float32Array, block: CellArea, floors: readonly Floor[]): void {
  const inside = new Uint8Array(cells.length);
  for (const { map, area, toCells } of floors) {
    const toMap = invert(toCells);
    if (!overlap(areaAround(map.grid, movedBounds(boundsOfCells(block), toMap), 1), area)) continue;
    const isOnMap = (i: number): boolean => {
      const [u, v] = [block.column + (i % block.columns), block.row + Math.floor(i / block.columns)];
      const [column, row] = map.grid.cellAt(...applyAffine(toMap, u + 0.5, v + 0.5));
      return overlap({ column, row, columns: 1, rows: 1 }, area);
    };
    const corners = [0, block.columns - 1, cells.length - block.columns, cells.length - 1];
    if (map.grid.orientation === 'orthogonal' && corners.every(isOnMap)) return;
    for (let i = 0; i < cells.length; i++) if (!inside[i] && isOnMap(i)) inside[i] = 1;
  }
  for (let i = 0; i < cells.length; i++) if (!inside[i]) cells[i] = Infinity;
}

const NO_EDITS: ReadonlyMap<number, number> = new Map();

/** Makes `copy` equal to `changes`, and returns ranges that hold the cells in which they differed. */
function copyEdits(changes: Changes, copy: Changes): CellArea[] {
  const edited: CellArea[] = [];
  for (const key of new Set([...changes.keys(), ...copy.keys()])) {
    const [now, before] = [changes.get(key) ?? NO_EDITS, copy.get(key) ?? NO_EDITS];
    const cells: [number, number][] = [];
    const note = (cell: number): number => cells.push([cell % CHUNK, Math.floor(cell / CHUNK)]);
    now.forEach((gid, cell) => before.get(cell) !== gid && note(cell));
    if (cells.length || now.size !== before.size) before.forEach((_, cell) => now.has(cell) || note(cell));
    if (!cells.length) continue;
    if (now.size) copy.set(key, new Map(now));
    else copy.delete(key);
    const { left, bottom, right, top } = boundsOf(cells);
    edited.push({
      column: firstColumnOf(key) + left,
      row: firstRowOf(key) + bottom,
      columns: right - left + 1,
      rows: top - bottom + 1,
    });
  }
  return edited;
}
