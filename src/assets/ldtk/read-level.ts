import { type Fields, isRecord } from '../files/fields';
import { plainFrame, wholeImage } from '../sheets/sheet-data';
import type { Texture } from '../source';
import { CELL_REACH } from '../tiled/chunks';
import type { Budget } from '../tiled/limits';
import type { LayerData, MapData, ObjectData } from '../tiled/map-data';
import { NO_PROPERTIES } from '../tiled/properties';
import { unite } from '../tiled/read-cells';
import type { Project } from './project';
import { readEntity } from './read-entity';
import { readFields } from './read-fields';
import { readTileLayer, squareGrid } from './read-tile-layer';
import { MAX_GRID, colorOf, numbers } from './values';

const TYPES = ['intgrid', 'entities', 'tiles', 'autolayer'] as const;
/** No layer of LDtk's can have this name or id. */
const BACKGROUND = { id: -1, name: '(background)', path: '(background)' };
const LEAST_SCALE = 0.01;

const plainLayer = (): Omit<LayerData, 'id' | 'kind' | 'name' | 'path'> => ({
  ...{ class: '', properties: NO_PROPERTIES, parent: -1, x: 0, y: 0, scale: [1, 1], parallax: [1, 1] },
  ...{ visible: true, opacity: 1, tint: '#ffffff', blend: 'normal' },
  ...{ objects: [], chunks: new Map(), area: unite([]) },
});

/** Refuses a level that is past a limit, before any image is fetched. */
export function countLevel(level: Fields, budget: Budget): void {
  budget.spend('layers', level.array('layerInstances').length, level);
  for (const layer of level.list('layerInstances')) {
    const [columns, rows] = ['__cWid', '__cHei'].map((key) => layer.integer(key, undefined, 0, CELL_REACH));
    if (typeOf(layer) !== 'entities') budget.spend('cells in its tile layers', columns * rows, layer);
    budget.spend(
      'placed tiles',
      layer.array('gridTiles').length + layer.array('autoLayerTiles').length,
      layer,
    );
    budget.spend('objects', layer.array('entityInstances').length, layer);
    for (const { fieldInstances } of layer.array('entityInstances').filter(isRecord)) {
      if (Array.isArray(fieldInstances))
        budget.spend('properties, points and animation frames', fieldInstances.length, layer);
    }
  }
}

const typeOf = (layer: Fields): (typeof TYPES)[number] =>
  layer.text('__type') ? layer.choice('__type', TYPES) : layer.fail('"__type" is empty');

export async function readLevel(level: Fields, project: Project): Promise<MapData> {
  const [width, height] = ['pxWid', 'pxHei'].map((key) => level.integer(key, undefined, 1, CELL_REACH));
  const properties = readFields(level, project, project.defaultGrid);
  const texture = level.text('bgRelPath', '') && (await project.image(level, 'bgRelPath'));
  const layers: LayerData[] = texture ? [readBackground(level, texture, width, height)] : [];
  // LDtk lists the top layer first.
  const instances = level.list('layerInstances').reverse();
  const indices = new Map(instances.map((layer, i) => [layer.integer('layerDefUid'), i + layers.length]));
  const objects = new Map<number, ObjectData>();
  const waiting = instances.map((layer) => {
    const id = layer.integer('layerDefUid');
    const definition =
      project.layers.get(id) ?? layer.fail(`"layerDefUid" is ${id}, but no layer has that uid`);
    const data = readPlacement(layer, definition, width, height);
    const size = layer.integer('__gridSize', undefined, 1, MAX_GRID);
    if (typeOf(layer) !== 'entities') {
      const read = readTileLayer({ layer, definition, level, size, indices }, project);
      layers.push({ ...data, id, kind: 'tiles', ...read.cells });
      return read.art;
    }
    const own = layer.list('entityInstances').map((entity) => {
      const object = readEntity(entity, project, size, objects);
      objects.set(object.id, object);
      return object;
    });
    layers.push({ ...data, id, kind: 'objects', objects: own, own: emptyCells(size, width, height) });
    return undefined;
  });
  // A layer's rules may look at one that lies above it.
  const first = layers.length - waiting.length;
  waiting.forEach((artOf, i) => artOf && (layers[first + i] = { ...layers[first + i], art: artOf(layers) }));

  const main =
    layers.find((layer) => layer.class === 'IntGrid') ?? layers.find(({ kind }) => kind === 'tiles');
  const { grid, area } = emptyCells(main?.own!.grid.tileWidth ?? project.defaultGrid, width, height);
  return {
    class: '',
    properties,
    grid,
    infinite: false,
    area,
    backgroundColor: colorOf(level, '__bgColor'),
    parallaxOrigin: [0, 0],
    layers,
    tilesets: project.tilesets.all,
    tiles: project.tilesets.tiles,
    objects,
    overhang: 0,
  };
}

function emptyCells(size: number, width: number, height: number): NonNullable<LayerData['own']> {
  const area = { column: 0, row: 0, columns: Math.ceil(width / size), rows: Math.ceil(height / size) };
  return { grid: squareGrid(size), area, tiles: new Map(), tilesets: [], overhang: 0 };
}

/** A far layer either shrinks towards the level's top left, or lines up while the camera is on the level's centre. */
function readPlacement(
  layer: Fields,
  definition: Fields,
  width: number,
  height: number,
): Omit<LayerData, 'id' | 'kind'> {
  const name = layer.text('__identifier');
  const [lagX, lagY] = ['parallaxFactorX', 'parallaxFactorY'].map((key) => definition.number(key, 0, -1, 1));
  const shrinks = definition.flag('parallaxScaling', true);
  const scale = shrinks ? Math.max(LEAST_SCALE, 1 - lagX) : 1;
  return {
    ...plainLayer(),
    name,
    path: name,
    class: ['IntGrid', 'Entities', 'Tiles', 'AutoLayer'][TYPES.indexOf(typeOf(layer))],
    x: layer.number('__pxTotalOffsetX', 0) * scale,
    y: 0 - layer.number('__pxTotalOffsetY', 0) * scale,
    scale: [scale, scale],
    visible: layer.flag('visible', true),
    opacity: layer.number('__opacity', 1, 0, 1),
    parallax: [1 - lagX, 1 - lagY],
    parallaxOrigin: shrinks ? [0, 0] : [width / 2, -height / 2],
  };
}

function readBackground(level: Fields, texture: Texture, width: number, height: number): LayerData {
  const layer = { ...plainLayer(), ...BACKGROUND, kind: 'image' } as const;
  const whole = { frame: wholeImage(texture), repeatX: false, repeatY: false };
  if (level.text('bgPos', '').toLowerCase() === 'repeat') {
    const x = level.number('bgPivotX', 0.5) * (width - texture.width);
    const y = 0 - level.number('bgPivotY', 0.5) * (height - texture.height);
    return { ...layer, image: { ...whole, fill: { x, y, width, height } } };
  }
  const place = level.optional('__bgPos');
  if (!place) return { ...layer, image: whole };
  const [left, top] = numbers(place, 'topLeftPx', 2);
  const [scaleX, scaleY] = numbers(place, 'scale', 2);
  const [x, y, across, down] = numbers(place, 'cropRect', 4);
  if (!(Math.min(scaleX, scaleY, across, down) > 0) || Math.min(x, y) < 0)
    place.fail('the image is cropped to nothing');
  const frame = plainFrame('', texture, { x, y, width: across, height: down });
  return { ...layer, x: left, y: 0 - top, scale: [scaleX, scaleY], image: { ...whole, frame } };
}
