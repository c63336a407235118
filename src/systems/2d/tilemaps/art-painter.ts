import { CHUNK, type Changes, chunkKey } from '../../../assets/tiled/chunks';
import type { LayerArt, Stamp } from '../../../assets/tiled/layer-art';
import { type CellArea, GID_MASK, type MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import type { Columns } from '../../../ecs/schema';
import { fade } from '../../core/quads/quad-writer';
import type { World } from '../../core/world';
import type { layerSchema } from './components';
import { levelIdOf } from './map-level';
import type { TilePainter } from './tile-painter';

const NO_CHANGES: Changes = new Map();
const byOrder = (a: Stamp, b: Stamp): number => a.order - b.order;

/** Draws the tiles of a layer that may be stacked, faded or off the grid. */
export class ArtPainter {
  private readonly seen: Stamp[] = [];
  private readonly siblings: Entity[] = [];

  constructor(
    private readonly world: World,
    private readonly painter: TilePainter,
    private readonly columns: Columns<typeof layerSchema>,
  ) {}

  /** The painter must have the layer's colour and flags, and keeps them. */
  paint(entity: Entity, map: MapData, art: LayerArt, area: CellArea): void {
    const { painter, seen } = this;
    const { to, color } = painter;
    this.gather(entity, map, art, area);
    for (let i = 0; i < seen.length; i++) {
      const { x, y, gid, alpha } = seen[i];
      const tile = art.tiles.get(gid & GID_MASK);
      if (!tile) continue;
      to.width = tile.width;
      to.height = tile.height;
      to.x = x + tile.offsetX;
      to.y = y - map.grid.tileHeight + tile.offsetY + tile.height;
      painter.color = alpha < 255 ? fade(color, alpha / 255) : color;
      painter.paintTile(entity, map, tile, gid);
    }
    painter.color = color;
  }

  /** Leaves in `seen` the tiles of these cells, in drawing order. */
  private gather(entity: Entity, map: MapData, art: LayerArt, area: CellArea): void {
    const { seen } = this;
    const own = this.columns.changes[entity];
    const source = this.sourceChanges(entity, art.source);
    const right = Math.min(area.column + area.columns, map.area.columns);
    const bottom = Math.min(area.row + area.rows, map.area.rows);
    let count = 0;
    for (let top = Math.max(area.row, 0) & -CHUNK; top < bottom; top += CHUNK) {
      for (let left = Math.max(area.column, 0) & -CHUNK; left < right; left += CHUNK) {
        const stamps = art.stampsIn(chunkKey(left, top), own, source);
        for (let i = 0; i < stamps.length; i++) {
          const { column, row } = stamps[i];
          if (column >= area.column && column < right && row >= area.row && row < bottom)
            seen[count++] = stamps[i];
        }
      }
    }
    seen.length = count;
    // Tiles that keep to their cells only cover those of the same chunk, which are in order already.
    if (art.reach) seen.sort(byOrder);
  }

  /** Those of the layer with this index in the same spawned map. */
  private sourceChanges(entity: Entity, index: number): Changes {
    const { world, columns, siblings } = this;
    if (columns.index[entity] === index) return columns.changes[entity];
    const parent = world.parent(entity);
    const count = parent && index >= 0 ? world.hierarchy.appendChildren(parent, siblings, 0) : 0;
    for (let i = 0; i < count; i++) {
      const other = siblings[i];
      const isSource = columns.map[other] === columns.map[entity] && columns.index[other] === index;
      if (isSource && levelIdOf(world, other) === levelIdOf(world, entity))
        return columns.changes[other] ?? NO_CHANGES;
    }
    return NO_CHANGES;
  }
}
