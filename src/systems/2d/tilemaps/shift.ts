// When a map grows or shrinks at its left or top, all that is in the file moves, and the file does not say how far.
import { CHUNK, chunkKey, firstColumnOf, firstRowOf, indexInChunk } from '../../../assets/tiled/chunks';
import type { LayerData, MapData } from '../../../assets/tiled/map-data';
import type { Vec2 } from '../../../math/point';
import { memoize } from '../../../math/memoize';

/** A cell, and its neighbour to the right (0) or below (1), which held another tile. */
type Landmark = readonly [
  layer: number,
  column: number,
  row: number,
  down: number,
  gid: number,
  next: number,
];

/** What a save keeps of a map's cells, to find them again in an edited file. */
export interface Footprint {
  readonly size: Readonly<Vec2>;
  /** The corner of the first cell. On an isometric map it moves with the number of rows. */
  readonly origin: Readonly<Vec2>;
  readonly landmarks: readonly Landmark[];
}

const LANDMARKS = 32;
/** Cells. A longer shift is tried only if it is the whole growth, or if an object or the level has made it. */
const SEARCHED = 100;

const gidAt = ({ chunks }: LayerData, column: number, row: number): number =>
  chunks.get(chunkKey(column, row))?.[indexInChunk(column, row)] ?? 0;

function sample<Item>(items: Item[]): Item[] {
  const step = Math.max(1, items.length / LANDMARKS);
  return items.slice(0, LANDMARKS).map((_, i) => items[Math.floor(i * step)]);
}

export const footprintOf = memoize(({ layers, area, grid, infinite }: MapData): Footprint => {
  const chunks = layers.flatMap((layer, index) => Array.from(layer.chunks.keys(), (key) => [index, key]));
  const edges: Landmark[] = [];
  for (const [index, key] of infinite ? [] : sample(chunks)) {
    const layer = layers[index];
    const { columns, rows } = layer.own?.area ?? area;
    const [left, top] = [firstColumnOf(key), firstRowOf(key)];
    for (const down of [0, 1]) {
      for (let row = top; row < Math.min(top + CHUNK, rows - down); row++) {
        for (let column = left; column < Math.min(left + CHUNK, columns - 1 + down); column++) {
          const [gid, next] = [gidAt(layer, column, row), gidAt(layer, column + 1 - down, row + down)];
          if (gid !== next) edges.push([index, column, row, down, gid, next]);
        }
      }
    }
  }
  return {
    size: [area.columns, area.rows],
    origin: [grid.cornerX(0, 0), grid.cornerY(0, 0)],
    landmarks: sample(edges),
  };
});

/** Distances are in pixels, with y up. */
export interface Clues {
  /** By a layer's old index: what it is now, and how far its own offset has moved. */
  readonly layers: readonly ({ readonly data: LayerData; readonly moved: Vec2 } | undefined)[];
  /** How far each object has moved in the map. */
  readonly objects: readonly Vec2[];
  /** The shift that would keep the content where it was in the world, if the map is a level. */
  readonly level?: Vec2;
  renumber(gid: number): number;
}

export interface Shift {
  readonly pixels: Vec2;
  /** In the grid of the layer with this old index. */
  cellsOf(layer: number): Vec2;
}

/** Of a map whose size has changed: the shift that most of its tiles and objects agree on. */
export function findShift(before: Footprint, map: MapData, clues: Clues): Shift | undefined {
  const { grid, area } = map;
  const growth = [area.columns - before.size[0], area.rows - before.size[1]];
  if (map.infinite || !growth.some(Boolean)) return undefined;
  const shiftBy = (cells: Vec2): Shift => {
    const [x, y] = [grid.cornerX(...cells) - before.origin[0], grid.cornerY(...cells) - before.origin[1]];
    const cellsOf = (layer: number): Vec2 => {
      const { data, moved } = clues.layers[layer]!;
      // Each of LDtk's layers has its own grid, and its offset takes up what is less than a cell.
      const size = data.own?.grid.tileWidth;
      return size ? [Math.round((x - moved[0]) / size), Math.round((moved[1] - y) / size)] : cells;
    };
    return { pixels: [x, y], cellsOf };
  };
  const votes = new Map<string, { shift: Shift; count: number }>();
  function vote(cells: Vec2): void {
    if (!votes.has(cells.join())) votes.set(cells.join(), { shift: shiftBy(cells), count: 0 });
    votes.get(cells.join())!.count++;
  }
  function voteInPixels([x, y]: Vec2): void {
    const [centerX, centerY] = grid.center(0, 0);
    const cells = grid.cellAt(
      x + before.origin[0] + centerX - grid.cornerX(0, 0),
      y + before.origin[1] + centerY - grid.cornerY(0, 0),
    );
    if (shiftBy(cells).pixels.every((length, axis) => Math.abs(length - [x, y][axis]) < 1)) vote(cells);
  }
  // Any part of the growth may be at the left or the top. These come first, so they win ties, the smallest before all.
  const [columns, rows] = growth.map((all) => [
    ...Array.from({ length: Math.min(Math.abs(all), SEARCHED) }, (_, i) => i * Math.sign(all)),
    all,
  ]);
  for (const column of columns) for (const row of rows) vote([column, row]);
  if (clues.level) voteInPixels(clues.level);
  clues.objects.forEach(voteInPixels);
  for (const [index, column, row, down, ...gids] of before.landmarks) {
    const layer = clues.layers[index]?.data;
    if (!layer) continue;
    const [gid, next] = gids.map(clues.renumber);
    for (const tally of votes.values()) {
      const [across, below] = tally.shift.cellsOf(index);
      const [x, y] = [column + across, row + below];
      if (gidAt(layer, x, y) === gid && gidAt(layer, x + 1 - down, y + down) === next) tally.count++;
    }
  }
  return [...votes.values()].reduce((best, other) => (other.count > best.count ? other : best)).shift;
}
