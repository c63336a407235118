import { type CellArea, GID_MASK, type MapData, type ObjectData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, choose } from '../../../errors';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { memoize } from '../../../math/memoize';
import { eachCell } from './cells';
import { type OpenLayer, mapData, openLayer } from './components';
import { paintedArea } from './extent';
import { type MapShape, affine, shapeOf, tileShapes, transformShape } from './shapes';
import { layersUnder } from './spawn-map';
import { isTransposed } from './tile-painter';

export const SOLID_TILES = ['all', 'shaped'] as const;

/** The options of `mapShapes`. */
export interface MapShapeOptions {
  /** With `'all'`, the default, a tile without shapes of its own fills its cell. With `'shaped'` it has none. */
  readonly tiles?: (typeof SOLID_TILES)[number];
  /** Only these cells of a tile layer. */
  readonly area?: CellArea;
}

/** A shape of a tile, from its cell's centre. Level boxes with the same `kind` may be merged; others have none. */
interface Piece {
  readonly shape: MapShape;
  readonly kind: string;
}

interface Run {
  readonly piece: Piece;
  readonly left: number;
  readonly top: number;
  right: number;
  bottom: number;
}

/** For each map, the pieces by gid: where only shaped tiles count, and where all fill their cells. */
const pieceCaches = memoize<MapData, Map<number, Piece[]>[]>(() => [new Map(), new Map()]);

function piecesOf(map: MapData, gid: number, fillsCells: boolean): Piece[] {
  const tile = map.tiles.get(gid & GID_MASK);
  if (!tile) return [];
  const { grid } = map;
  const [width, height] = isTransposed(map, gid) ? [tile.height, tile.width] : [tile.width, tile.height];
  const [centerX, centerY] = grid.center(0, 0);
  const x = grid.cornerX(0, 0) + grid.pictureX + tile.offsetX + width / 2 - centerX;
  const y = grid.cornerY(0, 0) - grid.tileHeight + tile.offsetY + height / 2 - centerY;
  const shapes = tileShapes(map, tile, gid, tile).map((shape) => ({
    ...shape,
    x: shape.x + x,
    y: shape.y + y,
  }));
  if (!shapes.length && fillsCells) {
    const placed = { x: 0, y: 0, angle: 0, class: tile.class, properties: tile.properties };
    shapes.push(
      grid.orientation === 'orthogonal'
        ? { ...placed, type: 'box', width: grid.tileWidth, height: grid.tileHeight }
        : transformShape({ ...placed, type: 'polygon', points: grid.outline() }, affine(0, 0, 0)),
    );
  }
  return shapes.map((shape) => ({
    shape,
    kind: shape.type === 'box' && !shape.angle ? JSON.stringify([shape.class, shape.properties]) : '',
  }));
}

/** Joins boxes along each row, and then those rows that are alike. */
function cellShapes({ map, layer, changes }: OpenLayer, area: CellArea, fillsCells: boolean): MapShape[] {
  const cache = pieceCaches(map)[Number(fillsCells)];
  const others: MapShape[] = [];
  const runs: Run[] = [];
  let open: Run[] = [];
  eachCell(layer.chunks, changes, area, (column, row, gid) => {
    if (!cache.has(gid)) cache.set(gid, piecesOf(map, gid, fillsCells));
    const [x, y] = map.grid.center(column, row);
    const before = open;
    open = [];
    for (const piece of cache.get(gid)!) {
      const { shape, kind } = piece;
      if (!kind || shape.type !== 'box') {
        others.push({ ...shape, x: shape.x + x, y: shape.y + y });
        continue;
      }
      const left = x + shape.x - shape.width / 2;
      const top = y + shape.y + shape.height / 2;
      const [right, bottom] = [left + shape.width, top - shape.height];
      let run = before.find(
        (r) => r.right === left && r.top === top && r.bottom === bottom && r.piece.kind === kind,
      );
      if (run) run.right = right;
      else runs.push((run = { piece, left, top, right, bottom }));
      open.push(run);
    }
  });

  const byBottom = new Map<string, Run>();
  const blocks = runs.filter((run) => {
    const span = `${run.left} ${run.right} ${run.piece.kind} `;
    const above = byBottom.get(span + run.top);
    byBottom.delete(span + run.top);
    if (above) above.bottom = run.bottom;
    byBottom.set(span + run.bottom, above ?? run);
    return !above;
  });
  const boxes = blocks.map(({ piece, left, top, right, bottom }): MapShape => {
    const size = { width: right - left, height: top - bottom };
    return { ...piece.shape, type: 'box', x: (left + right) / 2, y: (top + bottom) / 2, ...size };
  });
  return boxes.concat(others);
}

function objectShapes(map: MapData, object: ObjectData, fillsCells: boolean): MapShape[] {
  const tile = map.tiles.get(object.gid & GID_MASK);
  if (!tile) return shapeOf(object);
  const own = tileShapes(map, tile, object.gid, object, object);
  if (!own.length && fillsCells) return shapeOf(object);
  return own.map((shape) => transformShape(shape, affine(object.x, object.y, object.angle)));
}

/** In the layer's own units. */
export function localShapes(open: OpenLayer, { tiles = 'all', area }: MapShapeOptions): MapShape[] {
  const { map, layer, changes } = open;
  if (layer.kind === 'tiles') return cellShapes(open, area ?? paintedArea(map, changes), tiles === 'all');
  return layer.objects.flatMap((object) => objectShapes(map, object, tiles === 'all'));
}

/** The shapes of a layer as it is now, or of all layers under a group or a map, in the world's units. */
export function mapShapes(world: World, layer: Entity, options: MapShapeOptions = {}): MapShape[] {
  checkOptions('mapShapes', options, ['tiles', 'area']);
  choose('value of tiles', options.tiles ?? 'all', SOLID_TILES);
  mapData(world, layer);
  return layersUnder(world, layer).flatMap((entity) => {
    const { x, y, angle, scaleX, scaleY } = worldPose(world, entity);
    const toWorld = affine(x, y, angle, scaleX, scaleY);
    return localShapes(openLayer(world, entity), options).map((shape) => transformShape(shape, toWorld));
  });
}
