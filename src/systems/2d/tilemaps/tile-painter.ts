import type { SheetFrame } from '../../../assets/sheets/sheet-data';
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  type MapData,
  TURN_120,
  type TileData,
} from '../../../assets/tiled/map-data';
import { stepsAt } from '../sheets/clip-time';
import { FramePainter } from '../sheets/frame-painter';

export const isTransposed = ({ grid }: MapData, gid: number): boolean =>
  (gid & FLIP_DIAGONAL) !== 0 && grid.orientation !== 'hexagonal';

/** Radians by which a hexagonal map's tile is turned. */
export const turnOf = ({ grid }: MapData, gid: number): number =>
  grid.orientation === 'hexagonal'
    ? 0 - (((gid & FLIP_DIAGONAL ? 1 : 0) + (gid & TURN_120 ? 2 : 0)) * Math.PI) / 3
    : 0;

function frameOf({ animation, frame }: TileData, seconds: number): SheetFrame {
  return animation ? animation.frames[stepsAt(animation.ends, seconds) % animation.frames.length] : frame;
}

export class TilePainter extends FramePainter {
  /** Game seconds, for animated tiles. */
  time = 0.5;

  /** Draws a tile in `to`, which it mirrors as the cell's flips say. */
  paintTile(entity: number, map: MapData, tile: TileData, gid: number): void {
    const { to } = this;
    if (gid & FLIP_X) {
      to.x += to.width;
      to.width = -to.width;
    }
    if (gid & FLIP_Y) {
      to.y -= to.height;
      to.height = -to.height;
    }
    this.transposed = isTransposed(map, gid);
    this.turn = turnOf(map, gid);
    this.paintWhole(entity, frameOf(tile, this.time));
  }
}
