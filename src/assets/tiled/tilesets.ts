import type { Size } from '../../frame/media';
import type { Vec2 } from '../../math/point';
import { allInOrder } from '../files/all-in-order';
import { Fields, isRecord } from '../files/fields';
import { type SheetFrame, plainFrame } from '../sheets/sheet-data';
import type { Texture } from '../source';
import { Grid } from './grid';
import { GID_MASK, type ObjectData, type TileData, type TilesetData } from './map-data';
import type { MapFiles } from './map-files';
import { NO_PROPERTIES, readClass, readProperties } from './properties';
import { readObject } from './read-object';

const ALIGNMENTS = [
  'unspecified',
  'bottomleft',
  'bottom',
  'bottomright',
  'left',
  'center',
  'right',
  'topleft',
  'top',
  'topright',
];
/** Offsets are multiples of this share of a tile, which floats add exactly, so the edges of tiles agree. */
const OFFSET_STEP = 1 / 1024;

/** Gathers the tiles of a map's tilesets, and of those that only its templates use. */
export class Tilesets {
  readonly all: TilesetData[] = [];
  readonly tiles = new Map<number, TileData>();
  overhang = 0;
  private readonly bySource = new Map<Fields, TilesetData>();
  private nextGid = 1;

  constructor(
    private readonly files: MapFiles,
    private readonly grid: Grid,
    /** As the map states it. */
    private readonly tileSize: Size,
  ) {}

  async readAll(map: Fields): Promise<void> {
    const entries = map
      .list('tilesets')
      .map((entry) => ({ entry, first: entry.integer('firstgid', 1, 1, GID_MASK) }));
    this.files.budget.spend('tilesets', entries.length, map);
    entries.sort((a, b) => a.first - b.first);
    // Only the downloads run side by side, so that nothing depends on their order.
    const sources = await allInOrder(entries.map(({ entry }) => this.sourceOf(entry)));
    await allInOrder(sources.map((source) => this.files.image(source)));
    for (const [i, { first }] of entries.entries()) {
      await this.add(sources[i], first, (entries[i + 1]?.first ?? GID_MASK) - first);
    }
  }

  /** What to add to a `gid` in a template to have the map's. */
  async shiftFor(template: Fields): Promise<number> {
    const entry = template.child('tileset');
    const source = await this.sourceOf(entry);
    if (!this.bySource.has(source)) await this.add(source, this.nextGid, GID_MASK - this.nextGid);
    return this.bySource.get(source)!.firstGid - entry.integer('firstgid', 1, 1);
  }

  private async sourceOf(entry: Fields): Promise<Fields> {
    return entry.has('source') ? this.files.document(entry, 'source', 'tileset') : entry;
  }

  /** An image that has grown holds more tiles than there is `room` for before the next tileset. */
  private async add(source: Fields, firstGid: number, room: number): Promise<void> {
    const { grid, files } = this;
    const offset = source.optional('tileoffset');
    const entries = listTiles(source);
    const { frames, columns } = await this.cutFrames(source, entries);
    const tileset: TilesetData = {
      name: source.text('name', ''),
      class: source.text('class', ''),
      properties: readProperties(source, files.budget),
      firstGid,
      offsetX: offset?.number('x', 0) ?? 0,
      offsetY: 0 - (offset?.number('y', 0) ?? 0),
      alignment: alignmentOf(source, grid),
      keepsAspect: source.choice('fillmode', ['stretch', 'preserve-aspect-fit']) !== 'stretch',
      columns,
    };
    this.all.push(tileset);
    this.bySource.set(source, tileset);
    const fitsGrid = source.choice('tilerendersize', ['tile', 'grid']) === 'grid';
    for (const [id, frame] of frames) {
      if (id >= room) continue;
      const entry = entries.get(id);
      const tile: TileData = Object.freeze({
        gid: firstGid + id,
        id,
        tileset,
        class: entry ? readClass(entry) : '',
        properties: entry ? readProperties(entry, files.budget) : NO_PROPERTIES,
        frame,
        ...placeInCell(frame, tileset, fitsGrid ? this.tileSize : frame),
        objects: entry ? await this.readObjects(entry, source, frame) : [],
        animation: entry && this.readAnimation(entry, frames),
      });
      this.tiles.set(tile.gid, tile);
      this.nextGid = Math.max(this.nextGid, tile.gid + 1);
      const excess = Math.max(tile.width, tile.height) - Math.min(grid.tileWidth, grid.tileHeight);
      this.overhang = Math.max(
        this.overhang,
        Math.max(0, excess) + Math.abs(tile.offsetX) + Math.abs(tile.offsetY),
      );
    }
  }

  private async cutFrames(
    source: Fields,
    entries: Map<number, Fields>,
  ): Promise<{ frames: Map<number, SheetFrame>; columns?: number }> {
    const { files } = this;
    const frames = new Map<number, SheetFrame>();
    const texture = await files.image(source);
    if (!texture) {
      files.budget.spend('tiles in its tilesets', entries.size, source);
      const textures = await allInOrder([...entries.values()].map((entry) => files.image(entry)));
      [...entries].forEach(([id, entry], i) => textures[i] && frames.set(id, partOf(textures[i], entry)));
      return { frames };
    }
    const [width, height] = ['tilewidth', 'tileheight'].map((key) => source.integer(key, undefined, 1));
    const [margin, spacing] = ['margin', 'spacing'].map((key) => source.integer(key, 0));
    const fit = (whole: number, size: number): number =>
      Math.max(0, Math.floor((whole - margin + spacing) / (size + spacing)));
    const [across, down] = [fit(texture.width, width), fit(texture.height, height)];
    // Ids keep their places when the image is widened after the tileset was saved.
    const columns = source.integer('columns', 0) || across;
    files.budget.spend('tiles in its tilesets', Math.max(across * down, entries.size), source);
    for (let row = 0; row < down; row++) {
      for (let column = 0; column < Math.min(across, columns); column++) {
        const [x, y] = [margin + column * (width + spacing), margin + row * (height + spacing)];
        frames.set(row * columns + column, plainFrame('', texture, { x, y, width, height }));
      }
    }
    return { frames, columns };
  }

  private async readObjects(entry: Fields, source: Fields, frame: SheetFrame): Promise<ObjectData[]> {
    const group = entry.optional('objectgroup');
    if (!group) return [];
    // The collision editor shows an isometric tile on one cell of its tileset's grid, at the picture's bottom left.
    const settings = source.optional('grid');
    const isIsometric = settings?.text('orientation', '') === 'isometric';
    const [tileWidth, tileHeight] = isIsometric
      ? ['width', 'height'].map((key) => settings.integer(key, undefined, 1))
      : [frame.width, frame.height];
    const grid = new Grid({
      orientation: isIsometric ? 'isometric' : 'orthogonal',
      tileWidth,
      tileHeight,
      rows: 1,
    });
    const objects: ObjectData[] = [];
    for (const object of group.list('objects')) {
      const template = object.has('template')
        ? await this.files.document(object, 'template', 'template')
        : undefined;
      const read = readObject({ object, template: template?.child('object') }, grid, this.files.budget);
      objects.push({ ...read, x: read.x - frame.width / 2, y: read.y + tileHeight - frame.height / 2 });
    }
    return objects;
  }

  private readAnimation(entry: Fields, known: Map<number, SheetFrame>): TileData['animation'] {
    const steps = entry.list('animation');
    this.files.budget.spend('properties, points and animation frames', steps.length, entry);
    let end = 0;
    const ends = steps.map((step) => (end += step.number('duration', undefined, 0)) / 1000);
    const frames = steps.map(
      (step) =>
        known.get(step.integer('tileid')) ?? step.fail(`the tileset has no tile ${step.integer('tileid')}`),
    );
    return end ? { frames, ends } : undefined;
  }
}

function alignmentOf(source: Fields, grid: Grid): Readonly<Vec2> {
  const index = ALIGNMENTS.indexOf(source.choice('objectalignment', ALIGNMENTS)) - 1;
  if (index < 0) return [grid.orientation === 'isometric' ? 0.5 : 0, 0];
  return [(index % 3) / 2, Math.floor(index / 3) / 2];
}

function listTiles(source: Fields): Map<number, Fields> {
  if (!isRecord(source.raw.tiles) && !source.has('tileproperties')) {
    return new Map(source.list('tiles').map((entry) => [entry.integer('id'), entry]));
  }
  // Before Tiled 1.2, JSON had tables by id.
  const [tiles, properties, types] = ['tiles', 'tileproperties', 'tilepropertytypes'].map((key) =>
    source.optional(key),
  );
  const entries = Object.keys({ ...tiles?.raw, ...properties?.raw }).map((id) => {
    const raw = {
      ...tiles?.optional(id)?.raw,
      id,
      properties: properties?.raw[id],
      propertytypes: types?.raw[id],
    };
    return new Fields(raw, source.file, `tile ${id} of the tileset "${source.text('name', '')}"`);
  });
  return new Map(entries.map((entry) => [entry.integer('id'), entry]));
}

function partOf(texture: Texture, entry: Fields): SheetFrame {
  const x = entry.integer('x', 0, 0, texture.width - 1);
  const y = entry.integer('y', 0, 0, texture.height - 1);
  const width = entry.integer('width', 0, 0, texture.width - x) || texture.width - x;
  const height = entry.integer('height', 0, 0, texture.height - y) || texture.height - y;
  return plainFrame('', texture, { x, y, width, height });
}

function placeInCell(
  frame: SheetFrame,
  tileset: TilesetData,
  { width: roomX, height: roomY }: Size,
): Pick<TileData, 'width' | 'height' | 'offsetX' | 'offsetY'> {
  let [scaleX, scaleY] = [roomX / frame.width, roomY / frame.height];
  if (tileset.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  const [width, height] = [frame.width * scaleX, frame.height * scaleY];
  const stepped = (offset: number, size: number): number =>
    Math.round(offset / size / OFFSET_STEP) * OFFSET_STEP * size;
  return {
    width,
    height,
    offsetX: stepped(tileset.offsetX * scaleX + (roomX - width) / 2, width),
    offsetY: stepped(tileset.offsetY * scaleY + (roomY - height) / 2, height),
  };
}
