import {
  Camera,
  type Entity,
  Line,
  Text,
  Transform,
  type World,
  childOf,
  defineGame,
  math,
  worldPose,
} from 'tandem-engine';
import { Parallax } from 'tandem-engine/sheets';
import {
  type MapData,
  MapLayer,
  type ObjectData,
  TileSprite,
  Tilemap,
  cellCenter,
  mapData,
  spawnMap,
  tilemap,
  tilemaps,
} from 'tandem-engine/tiled';
import { panAndZoom } from '../../pan-and-zoom';
import { type Point, outlineOf } from './outlines';

const MARGIN = 1.15;
/** Each is an entity. */
const MOST_LINES = 20_000;
const INK = '#ffd166';

/** A tileset or a template is shown through a map that has nothing else. */
function mapAround(path: string, extension: string): Uint8Array {
  const content = extension.startsWith('ts')
    ? { tilesets: [{ source: path }] }
    : { layers: [{ type: 'objectgroup', objects: [{ template: path }] }] };
  const map = { type: 'map', infinite: true, tilewidth: 1, tileheight: 1, ...content };
  return new TextEncoder().encode(JSON.stringify(map));
}

function showTileset(world: World, { tiles }: MapData): Point[] {
  const all = [...tiles.values()];
  const widest = (key: 'width' | 'height'): number =>
    all.reduce((most, { frame }) => Math.max(most, frame[key]), 0) * 1.1;
  const [width, height] = [widest('width'), widest('height')];
  const secondRow = all.findIndex(({ frame }) => frame.y > all[0].frame.y);
  const columns = secondRow > 0 ? secondRow : Math.ceil(Math.sqrt(all.length));
  all.forEach(({ gid }, i) => {
    const place = { x: ((i % columns) + 0.5) * width, y: -(Math.floor(i / columns) + 0.5) * height };
    world.spawn(Transform(place), TileSprite({ map: 'shown', gid }));
  });
  return [[columns * width, -Math.ceil(all.length / (columns || 1)) * height]];
}

function setup(world: World, { extension }: { extension: string }): void {
  const corners: Point[] = [];
  const lines: Entity[] = [];

  function showObject(_: World, entity: Entity, object: ObjectData): void {
    const { x, y, angle } = worldPose(world, entity);
    const [cos, sin] = [math.cos(angle), math.sin(angle)];
    const points = outlineOf(object);
    for (const [a, b] of points) corners.push([x + a * cos - b * sin, y + a * sin + b * cos]);
    if (object.text) {
      const { text, size, color, align, verticalAlign, wrap } = object.text;
      const anchorX = { left: 0, justify: 0, center: 0.5, right: 1 }[align];
      const anchorY = { top: 1, center: 0.5, bottom: 0 }[verticalAlign];
      world.spawn(
        childOf(entity),
        Transform({ x: (anchorX - 0.5) * object.width, y: (anchorY - 0.5) * object.height }),
        Text({
          text,
          size,
          color,
          anchorX,
          anchorY,
          align: align === 'justify' ? 'left' : align,
          maxWidth: wrap ? object.width : 0,
        }),
      );
    } else if (!object.gid) {
      for (let i = object.shape === 'polyline' ? 1 : 0; i < points.length && lines.length < MOST_LINES; i++) {
        const [[fromX, fromY], [toX, toY]] = [points.at(i - 1)!, points[i]];
        lines.push(world.spawn(childOf(entity), Line({ fromX, fromY, toX, toY, color: INK, cap: 'round' })));
      }
    }
  }

  const map = spawnMap(world, 'shown', { objects: { '*': showObject } });
  const data = mapData(world, map);
  // Shifted layers could leave the frame.
  for (const layer of world.query(Parallax)) world.remove(layer, Parallax);
  for (const layer of world.query(MapLayer)) {
    const { image, area } = data.layers[world.get(layer, MapLayer).index];
    const { x, y } = worldPose(world, layer);
    if (image) corners.push([x, y], [x + image.frame.width, y - image.frame.height]);
    if (!area.columns) continue;
    const [across, up] = [data.grid.tileWidth / 2, data.grid.tileHeight / 2];
    for (const column of [area.column, area.column + area.columns - 1]) {
      for (const row of [area.row, area.row + area.rows - 1]) {
        const cell = cellCenter(world, layer, column, row);
        corners.push([cell.x - across, cell.y - up], [cell.x + across, cell.y + up + data.overhang]);
      }
    }
  }
  if (extension.startsWith('ts')) corners.push([0, 0], ...showTileset(world, data));
  if (!corners.length) corners.push([0, 0]);

  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const least = corners.reduce((found, corner) => Math.min(found, corner[axis]), Infinity);
    const most = corners.reduce((found, corner) => Math.max(found, corner[axis]), -Infinity);
    return [(least + most) / 2, Math.max(most - least, 16) * MARGIN];
  });
  for (const line of lines) world.set(line, Line, { width: Math.max(width, height) / 350 });
  world.spawn(Transform({ x, y }), Camera({ width, height, fit: 'expand', clearColor: '#30343f' }));
}

function describeMap(world: World): string {
  const { grid, area, layers, tiles, objects } = mapData(world, world.single(Tilemap));
  const counts = `layers: ${layers.length}, tiles: ${tiles.size}, objects: ${objects.size}`;
  return area.columns ? `${area.columns}×${area.rows} ${grid.orientation}, ${counts}` : counts;
}

export default defineGame({
  capacity: 150_000,
  params: { url: '', path: '', extension: '', siblings: {} as Record<string, string> },
  plugins: [tilemaps(), panAndZoom],
  assets: ({ url, path, extension, siblings }) => ({
    shown: {
      ...tilemap(extension.startsWith('tm') ? url : mapAround(path, extension), {
        files: siblings,
        mipmaps: true,
      }),
      origin: path,
    },
  }),
  setup,
  view: describeMap,
});
