import { GID_MASK, type LayerData, type MapData, type TileData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import type { Columns } from '../../../ecs/schema';
import { FLAG_JOINED } from '../../../frame/quads';
import type { Drawer, RenderScene } from '../../core/extraction/scene';
import { BLEND_FLAGS } from '../../core/quads/quad-writer';
import { LocalView } from '../sheets/local-view';
import { PatternPainter } from '../sheets/pattern-painter';
import { ArtPainter } from './art-painter';
import { eachCell } from './cells';
import type { layerSchema } from './components';
import { areaAround, areaBounds, paintedArea } from './extent';
import { mapOf, mapOfLayer } from './map-level';
import { TilePainter, isTransposed } from './tile-painter';

/** Cells. What is drawn changes in steps of about this many, and in between nothing is sent to the page. */
const GRAIN = 4;
const NO_CHUNKS = new Map<number, Uint32Array>();

/** Draws the tiles that a camera may see, and visits no others. */
export function createLayerDrawer(scene: RenderScene, columns: Columns<typeof layerSchema>): Drawer {
  const { world } = scene;
  const painter = new TilePainter(scene);
  const artPainter = new ArtPainter(world, painter, columns);
  const pattern = new PatternPainter(scene);
  const view = new LocalView(scene);
  /** Column, row and number of each cell, where the order of drawing is not that of visiting. */
  const waiting: number[] = [];
  const order: number[] = [];
  let count = 0;
  let entity = 0 as Entity;
  let map: MapData;
  let tile: TileData | undefined;

  function drawCell(column: number, row: number, gid: number): void {
    if (tile?.gid !== (gid & GID_MASK)) tile = map.tiles.get(gid & GID_MASK);
    // A save may be older than the map.
    if (!tile) return;
    const { grid } = map;
    const { to } = painter;
    const transposed = isTransposed(map, gid);
    to.width = transposed ? tile.height : tile.width;
    to.height = transposed ? tile.width : tile.height;
    to.x = grid.cornerX(column, row) + grid.pictureX + tile.offsetX;
    to.y = grid.cornerY(column, row) - grid.tileHeight + tile.offsetY + to.height;
    painter.paintTile(entity, map, tile, gid);
  }

  function holdCell(column: number, row: number, gid: number): void {
    order[count] = count * 3;
    waiting[count * 3] = column;
    waiting[count * 3 + 1] = row;
    waiting[count++ * 3 + 2] = gid;
  }

  function drawingOrder({ grid }: MapData): (a: number, b: number) => number {
    if (grid.orientation !== 'orthogonal' && grid.orientation !== 'oblique') {
      return (a, b) =>
        grid.cornerY(waiting[b], waiting[b + 1]) - grid.cornerY(waiting[a], waiting[a + 1]) ||
        waiting[a] - waiting[b];
    }
    const across = grid.renderOrder.startsWith('left') ? -1 : 1;
    const down = grid.renderOrder.endsWith('up') ? -1 : 1;
    return (a, b) => (waiting[a + 1] - waiting[b + 1]) * down || (waiting[a] - waiting[b]) * across;
  }

  function drawTiles({ chunks, art }: LayerData): void {
    const { grid } = map;
    const overhang = art?.reach ?? map.overhang;
    const changes = columns.changes[entity];
    if (!art && !chunks.size && !changes.size) return;
    const { left, bottom, right, top } = areaBounds(grid, paintedArea(map, changes), overhang);
    if (!view.find(entity, left, bottom, right, top, GRAIN * Math.min(grid.tileWidth, grid.tileHeight)))
      return;
    painter.color = painter.quads.fade(columns.tint[entity], entity);
    painter.flags = BLEND_FLAGS[columns.blend[entity]] | FLAG_JOINED;
    painter.time = world.time;
    tile = undefined;
    const area = areaAround(grid, view, overhang);
    if (art) {
      artPainter.paint(entity, map, art, area);
      if (art.showsChanges && changes.size) eachCell(NO_CHUNKS, changes, area, drawCell);
      return;
    }
    if (grid.orientation === 'orthogonal' && (!overhang || grid.renderOrder === 'right-down')) {
      return eachCell(chunks, changes, area, drawCell);
    }
    count = 0;
    eachCell(chunks, changes, area, holdCell);
    order.length = count;
    for (const at of order.sort(drawingOrder(map))) drawCell(waiting[at], waiting[at + 1], waiting[at + 2]);
  }

  function drawImage({ frame, repeatX, repeatY, fill }: NonNullable<LayerData['image']>): void {
    const { area, copy } = pattern;
    area.x = area.y = 0;
    copy.x = fill?.x ?? 0;
    copy.y = fill?.y ?? 0;
    copy.width = frame.width;
    copy.height = frame.height;
    area.width = fill?.width ?? (repeatX ? Infinity : frame.width);
    area.height = fill?.height ?? (repeatY ? Infinity : frame.height);
    pattern.fillWithWhole(entity, frame, columns.tint[entity], BLEND_FLAGS[columns.blend[entity]]);
  }

  return (entities, from, to) => {
    for (let i = from; i < to; i++) {
      entity = entities[i] as Entity;
      const ready = mapOf(world, entity, columns.map[entity]);
      const layer = ready?.layers[columns.index[entity]];
      if (!ready || !layer) continue;
      map = mapOfLayer(ready, layer);
      if (layer.image) drawImage(layer.image);
      else drawTiles(layer);
    }
  };
}
