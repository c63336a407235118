import type { Rect } from '../../frame/camera';
import type { Vec2 } from '../../math/point';
import { allInOrder } from '../files/all-in-order';
import type { Fields } from '../files/fields';
import { type Borders, type SheetFrame, plainFrame } from '../sheets/sheet-data';
import type { Texture } from '../source';
import type { Budget } from '../tiled/limits';
import type { MapData, Properties, TileData, TilesetData } from '../tiled/map-data';
import { NO_PROPERTIES } from '../tiled/properties';
import { MAX_GRID, byUid, integers } from './values';

/** An IntGrid value is its own `gid`, so the tiles of tilesets come after this. */
export const MAX_VALUE = 65_535;

export interface Tileset {
  readonly data: TilesetData;
  readonly texture: Texture;
  /** Pixels in a tile's side, and tiles in a row. */
  readonly size: number;
  readonly columns: number;
  readonly padding: number;
  readonly spacing: number;
  /** A `1` for each tile that has no transparent pixel. */
  readonly opaque: string;
  readonly tiles: ReadonlyMap<number, TileData>;
}

/** What a layer uses of a tileset. */
export type LayerTiles = Pick<MapData, 'tiles' | 'tilesets' | 'overhang'>;

export const plainTileset = (name: string, firstGid: number): TilesetData => ({
  ...{ name, class: '', properties: NO_PROPERTIES, firstGid },
  ...{ offsetX: 0, offsetY: 0, alignment: [0, 0], keepsAspect: false },
});

export function plainTile(
  tileset: TilesetData,
  id: number,
  frame: SheetFrame,
  more?: Partial<TileData>,
): TileData {
  const { width, height } = frame;
  const plain = { class: '', properties: NO_PROPERTIES, offsetX: 0, offsetY: 0, objects: [] };
  return { gid: tileset.firstGid + id, id, tileset, frame, width, height, ...plain, ...more };
}

/** A rectangle may reach past the image's edge, where it is empty. */
export function frameIn(texture: Texture, rect: Rect): SheetFrame {
  const width = Math.min(rect.width, texture.width - rect.x);
  const height = Math.min(rect.height, texture.height - rect.y);
  return { ...plainFrame('', texture, rect), kept: { x: 0, y: 0, width, height } };
}

/** The tiles of a project, which all its levels share. */
export class Tilesets {
  readonly all: TilesetData[] = [];
  readonly tiles = new Map<number, TileData>();
  private readonly definitions: Map<number, Fields>;
  private readonly loaded = new Map<number, Tileset>();
  private readonly placed = new Map<string, LayerTiles>();
  private readonly cutOuts = new Map<string, number>();
  private nextGid = MAX_VALUE + 1;

  constructor(
    defs: Fields,
    private readonly budget: Budget,
  ) {
    budget.spend('tilesets', defs.array('tilesets').length, defs);
    this.definitions = byUid(defs, 'tilesets');
  }

  /** Only those that are used: a project often names images that are for the editor alone. */
  async load(
    used: ReadonlySet<unknown>,
    image: (owner: Fields, key: string) => Promise<Texture>,
  ): Promise<void> {
    const wanted = [...this.definitions]
      .filter(([uid, definition]) => used.has(uid) && definition.text('relPath', ''))
      .sort(([a], [b]) => a - b);
    const textures = await allInOrder(wanted.map(([, definition]) => image(definition, 'relPath')));
    wanted.forEach(([uid, definition], i) => this.loaded.set(uid, this.cut(definition, textures[i])));
  }

  /** The tileset whose uid is under this key. There is none for one without an image, such as LDtk's own icons. */
  find(owner: Fields, key: string): Tileset | undefined {
    if (!owner.has(key)) return undefined;
    const uid = owner.integer(key);
    if (!this.definitions.has(uid)) owner.fail(`"${key}" is ${uid}, but no tileset has that uid`);
    return this.loaded.get(uid);
  }

  /** A tile that is not the size of its cell is placed by the layer's pivot, which counts from the top left. */
  forLayer({ data, size, tiles }: Tileset, grid: number, pivot: Vec2, place: Fields): LayerTiles {
    if (size === grid) return { tiles, tilesets: [data], overhang: 0 };
    const key = [data.firstGid, grid, ...pivot].join();
    if (!this.placed.has(key)) {
      this.budget.spend('tiles in its tilesets', tiles.size, place);
      const offset = { offsetX: (grid - size) * pivot[0] + 0, offsetY: (grid - size) * (1 - pivot[1]) + 0 };
      const moved = new Map(Array.from(tiles, ([gid, tile]) => [gid, { ...tile, ...offset }]));
      this.placed.set(key, { tiles: moved, tilesets: [data], overhang: Math.max(0, size - grid) });
    }
    return this.placed.get(key)!;
  }

  /** The `gid` of any rectangle of a tileset. One that is not a tile is given a tileset of its own. */
  cutOut(tileset: Tileset, rect: Rect, place: Fields, borders?: Borders): number {
    const { data, size, columns, padding, spacing } = tileset;
    const { x, y, width, height } = rect;
    const id = ((y - padding) / (size + spacing)) * columns + (x - padding) / (size + spacing);
    const tile = tileset.tiles.get(data.firstGid + id);
    const isTile = tile?.frame.x === x && tile.frame.y === y && width === size && height === size;
    if (isTile && !borders) return tile.gid;
    const name = `${data.name} ${[x, y, width, height, ...Object.values(borders ?? {})].join()}`;
    if (!this.cutOuts.has(name)) {
      this.budget.spend('tilesets', 1, place);
      const own = plainTileset(name, this.nextGid++);
      this.all.push(own);
      this.tiles.set(own.firstGid, plainTile(own, 0, frameIn(tileset.texture, rect), { borders }));
      this.cutOuts.set(name, own.firstGid);
    }
    return this.cutOuts.get(name)!;
  }

  private cut(definition: Fields, texture: Texture): Tileset {
    const size = definition.integer('tileGridSize', undefined, 1, MAX_GRID);
    const [padding, spacing] = ['padding', 'spacing'].map((key) => definition.integer(key, 0));
    const fit = (pixels: number): number => Math.max(0, Math.ceil((pixels - 2 * padding) / (size + spacing)));
    // Ids count in the image as the editor last saw it.
    const columns = definition.integer('__cWid', 0) || fit(definition.integer('pxWid', texture.width));
    const [across, rows] = [Math.min(columns, fit(texture.width + padding)), fit(texture.height)];
    this.budget.spend('tiles in its tilesets', columns * rows, definition);
    const data = { ...plainTileset(definition.text('identifier'), this.nextGid), columns };
    const described = this.describeTiles(definition);
    const tiles = new Map<number, TileData>();
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < across; column++) {
        const [x, y] = [column, row].map((index) => padding + index * (size + spacing));
        const id = row * columns + column;
        const tile = plainTile(
          data,
          id,
          frameIn(texture, { x, y, width: size, height: size }),
          described.get(id),
        );
        tiles.set(tile.gid, tile);
        this.tiles.set(tile.gid, tile);
      }
    }
    this.all.push(data);
    this.nextGid += Math.max(1, columns * rows);
    const opaque = definition.optional('cachedPixelData')?.text('opaqueTiles', '') ?? '';
    return { data, texture, size, columns, padding, spacing, opaque, tiles };
  }

  /** A tile's class is the first of its enum tags. */
  private describeTiles(definition: Fields): Map<number, { class: string; properties: Properties }> {
    const about = new Map<number, { tags?: string[]; data?: string }>();
    const of = (id: number): { tags?: string[]; data?: string } =>
      about.get(id) ?? about.set(id, {}).get(id)!;
    for (const tag of definition.list('enumTags')) {
      const ids = integers(tag, 'tileIds');
      this.budget.spend('properties, points and animation frames', ids.length, tag);
      for (const id of ids) (of(id).tags ??= []).push(tag.text('enumValueId'));
    }
    for (const custom of definition.list('customData'))
      of(custom.integer('tileId')).data = custom.text('data');
    return new Map(
      Array.from(about, ([id, properties]) => [id, { class: properties.tags?.[0] ?? '', properties }]),
    );
  }
}

/** One of LDtk's rectangles in a tileset. */
export const rectOf = (tile: Fields): Rect => ({
  x: tile.integer('x'),
  y: tile.integer('y'),
  width: tile.integer('w', undefined, 1),
  height: tile.integer('h', undefined, 1),
});
