import type { Size } from '../../frame/media';
import { packColor, unpackColor } from '../../math/color';
import type { Fields } from '../files/fields';
import type { LinkedFiles } from '../files/linked-files';
import { wholeImage } from '../sheets/sheet-data';
import { checkCounts } from './check-counts';
import { CELL_REACH } from './chunks';
import { openDocument } from './documents';
import { Grid, ORIENTATIONS, RENDER_ORDERS } from './grid';
import type { Budget } from './limits';
import { GID_MASK, type LayerData, type MapData, type ObjectData } from './map-data';
import { MapFiles, type MapSampling } from './map-files';
import { readColor, readProperties } from './properties';
import { CellReader, unite } from './read-cells';
import { readObject } from './read-object';
import { Tilesets } from './tilesets';

const KINDS = { tilelayer: 'tiles', objectgroup: 'objects', imagelayer: 'image', group: 'group' } as const;
const MAX_TILE_SIZE = 65_535;

/** Reads a TMX or JSON map, with every file that it leads to. */
export async function readMap(
  bytes: Uint8Array,
  linked: LinkedFiles,
  sampling: MapSampling,
): Promise<MapData> {
  return readOpenMap(await openDocument(bytes, 'map'), new MapFiles(linked, sampling));
}

/** `counted` is for what is counted before anything is read. */
export async function readOpenMap(map: Fields, files: MapFiles, counted?: Budget): Promise<MapData> {
  const { budget } = files;
  const infinite = map.flag('infinite');
  const [columns, rows] = ['width', 'height'].map((key) =>
    map.integer(key, infinite ? 0 : undefined, 0, CELL_REACH),
  );
  const [width, height] = ['tilewidth', 'tileheight'].map((key) =>
    map.integer(key, undefined, 1, MAX_TILE_SIZE),
  );
  const grid = readGrid(map, rows, { width, height });
  checkCounts(map, counted);
  const tilesets = new Tilesets(files, grid, { width, height });
  await tilesets.readAll(map);
  const cells = new CellReader(map, new Map(tilesets.tiles), budget);
  const layers: LayerData[] = [];

  async function readMapObject(object: Fields): Promise<ObjectData> {
    const file = object.has('template') ? await files.document(object, 'template', 'template') : undefined;
    const template = file?.child('object');
    const gidOf = (owner?: Fields): number => (owner?.integer('gid', 0, -0x80000000, 0xffffffff) ?? 0) >>> 0;
    const gid = gidOf(object) || (gidOf(template) && gidOf(template) + (await tilesets.shiftFor(file!)));
    const tile = tilesets.tiles.get(gid & GID_MASK);
    if (gid && !tile) object.fail(`none of the tilesets holds tile ${gid & GID_MASK}`);
    return readObject({ object, template, tile, gid }, grid, budget);
  }

  async function readObjects(layer: Fields): Promise<ObjectData[]> {
    const objects: [y: number, object: ObjectData][] = [];
    for (const object of layer.list('objects')) {
      objects.push([
        grid.project(object.number('x', 0), object.number('y', 0))[1],
        await readMapObject(object),
      ]);
    }
    if (layer.choice('draworder', ['topdown', 'index']) === 'topdown') objects.sort((a, b) => b[0] - a[0]);
    return objects.map(([, object]) => object);
  }

  async function readLayers(owner: Fields, parent: number): Promise<void> {
    const group: LayerData | undefined = layers[parent];
    for (const layer of owner.list('layers')) {
      if (!layer.text('type', '')) layer.fail('"type" is missing');
      const kind = KINDS[layer.choice('type', Object.keys(KINDS) as (keyof typeof KINDS)[])];
      const name = layer.text('name', '');
      const mode = layer.text('mode', '');
      const texture = kind === 'image' ? await files.image(layer) : undefined;
      // Before Tiled 0.15, an image layer had a position and no offset.
      const offset = (axis: string): number =>
        layer.number(`offset${axis}`, texture ? layer.number(axis, 0) : 0);
      layers.push({
        id: layer.number('id', 0),
        kind,
        name,
        path: group ? `${group.path}/${name}` : name,
        class: layer.text('class', ''),
        properties: readProperties(layer, budget),
        parent,
        x: offset('x'),
        y: 0 - offset('y'),
        visible: layer.flag('visible', true),
        opacity: layer.number('opacity', 1, 0, 1),
        tint: multiply(readColor(layer, 'tintcolor'), group?.tint),
        parallax: [
          layer.number('parallaxx', 1) * (group?.parallax[0] ?? 1),
          layer.number('parallaxy', 1) * (group?.parallax[1] ?? 1),
        ],
        // Unlike its tint and its parallax, a group's blend mode does not reach its layers.
        blend: mode === 'add' ? 'additive' : mode === 'multiply' ? mode : 'normal',
        objects: kind === 'objects' ? await readObjects(layer) : [],
        image: texture && {
          frame: wholeImage(texture),
          repeatX: layer.flag('repeatx'),
          repeatY: layer.flag('repeaty'),
        },
        ...(kind === 'tiles' ? await cells.read(layer) : { chunks: new Map(), area: unite([]) }),
      });
      if (kind === 'group') await readLayers(layer, layers.length - 1);
    }
  }

  await readLayers(map, -1);
  return {
    class: map.text('class', ''),
    properties: readProperties(map, budget),
    grid,
    infinite,
    area: infinite ? unite(layers.map(({ area }) => area)) : { column: 0, row: 0, columns, rows },
    backgroundColor: readColor(map, 'backgroundcolor'),
    // The editor adds the origin to the centre of its view, although its manual says that it subtracts it.
    parallaxOrigin: [0 - map.number('parallaxoriginx', 0), map.number('parallaxoriginy', 0)],
    layers,
    tilesets: tilesets.all,
    tiles: tilesets.tiles,
    objects: new Map(layers.flatMap((layer) => layer.objects).map((object) => [object.id, object])),
    overhang: tilesets.overhang,
  };
}

function readGrid(map: Fields, rows: number, tileSize: Size): Grid {
  const grid = new Grid({
    orientation: map.choice('orientation', ORIENTATIONS),
    tileWidth: tileSize.width,
    tileHeight: tileSize.height,
    rows,
    renderOrder: map.choice('renderorder', RENDER_ORDERS),
    staggerAxis: map.choice('staggeraxis', ['y', 'x']),
    staggerIndex: map.choice('staggerindex', ['odd', 'even']),
    hexSide: map.integer('hexsidelength', 0, 0, MAX_TILE_SIZE),
    skewX: map.number('skewx', 0),
    skewY: map.number('skewy', 0),
  });
  return grid.isSound ? grid : map.fail('the skew leaves its cells no area');
}

function multiply(first = 'white', second = 'white'): string {
  const [a, b] = [first, second].map(packColor);
  const channel = (shift: number): number =>
    Math.round((((a >>> shift) & 255) * ((b >>> shift) & 255)) / 255) << shift;
  return unpackColor((channel(0) | channel(8) | channel(16) | channel(24)) >>> 0);
}
