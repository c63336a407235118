import * as nav from 'navcat';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { Hasher } from '../../../math/hasher';
import { type TileInput, bakeTile } from './bake-tile';
import type { Footprint } from './footprints';
import type { Part, Piece } from './pieces';
import type { Settings } from './settings';
import { Surface } from './surface';

const MAX_TILES = 4096;
/** The library's limit on the samples of height in a tile. */
const MAX_LEVELS = 8191;
/** Earlier states that are kept, so that a rollback across a door's closing builds nothing. */
const [SPARE_TILES, SPARE_SURFACES] = [256, 8];

/** Takes out the value, or makes it, and puts it last. */
function recall<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.has(key) ? (cache.get(key) as T) : make();
  cache.delete(key);
  cache.set(key, value);
  return value;
}

function trim(cache: Map<string, unknown>, size: number): void {
  for (const key of cache.keys()) if (cache.size > size) cache.delete(key);
}

/** Makes surfaces from parts, and bakes only the tiles that it has not met. What it has met never changes a result. */
export class Assembler {
  private readonly tiles = new Map<string, nav.NavMeshTile | null>();
  private readonly surfaces = new Map<string, Surface>();

  constructor(private readonly entity: Entity) {}

  surfaceOf(pieces: readonly Piece[], footprints: readonly Footprint[], settings: Settings): Surface {
    const name = Object.values(settings).join();
    const digest = digestOf(name, pieces, footprints);
    const surface = recall(this.surfaces, digest, () => {
      // Always from nothing and in one order, since the numbers of polygons and the order of links follow from that.
      const mesh = nav.createNavMesh();
      mesh.tileWidth = mesh.tileHeight = settings.tileSize;
      const inputs = this.sort(pieces, footprints, settings);
      const tiles = new Map<string, nav.NavMeshTile>();
      for (const input of inputs) {
        const key = digestOf(`${name} ${input.column} ${input.row}`, input.pieces, input.footprints);
        const tile = recall(this.tiles, key, () => bakeTile(input, settings));
        if (tile) nav.addTile(mesh, tiles.set(key, { ...tile, polyNodes: [] }).get(key)!);
      }
      trim(this.tiles, inputs.length + SPARE_TILES);
      return new Surface(mesh, settings, digest, tiles);
    });
    trim(this.surfaces, SPARE_SURFACES);
    return surface;
  }

  /** Gives each tile the parts that reach into it. */
  private sort(pieces: readonly Piece[], footprints: readonly Footprint[], settings: Settings): TileInput[] {
    const { tileSize, cellSize, cellHeight, borderCells } = settings;
    const inputs = new Map<string, TileInput>();
    const reach = ({ box }: Part): number[] =>
      [0, 2, 3, 5].map((i) => Math.floor((box[i] + (i < 3 ? -1 : 1) * borderCells * cellSize) / tileSize));
    let [low, high] = [Infinity, -Infinity];
    for (const piece of pieces) {
      const [left, top, right, bottom] = reach(piece);
      [low, high] = [Math.min(low, piece.box[1]), Math.max(high, piece.box[4])];
      if (high - low > (MAX_LEVELS - 2) * cellHeight)
        this.refuse(`is more than ${Math.floor(MAX_LEVELS * cellHeight)} units high`, piece);
      if (Math.max(-left, -top, right, bottom) > 0x7fffffff) this.refuse('is too far from the origin', piece);
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const key = `${column} ${row}`;
          if (!inputs.has(key)) inputs.set(key, { column, row, pieces: [], footprints: [] });
          inputs.get(key)!.pieces.push(piece);
          if (inputs.size > MAX_TILES)
            this.refuse(
              `covers more than ${MAX_TILES} tiles of ${tileSize.toPrecision(3)} units square`,
              piece,
            );
        }
      }
    }
    for (const footprint of footprints) {
      const [left, top, right, bottom] = reach(footprint);
      for (const { column, row, footprints } of inputs.values())
        if (column >= left && column <= right && row >= top && row <= bottom) footprints.push(footprint);
    }
    return [...inputs.values()];
  }

  private refuse(fault: string, { mesh }: Piece): never {
    throw usageError(
      `With the mesh of entity ${mesh.entity}, the NavMesh of entity ${this.entity} ${fault}. ` +
        'Raise its cellSize, or give NavIgnored to what agents never walk on.',
    );
  }
}

function digestOf(name: string, pieces: readonly Piece[], footprints: readonly Footprint[]): string {
  const hasher = new Hasher().string(name);
  for (const parts of [pieces, footprints]) for (const { digest } of parts) hasher.string(digest);
  return hasher.digest();
}
