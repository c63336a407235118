import type { Size } from '../../frame/media';
import type { Point } from '../../math/point';

/** Shelves come in steps of this many texels, so that glyphs of nearly one height share them. */
const HEIGHT_STEP = 8;
/** A shelf up to this many times too high is better than a new one, which may never fill. */
const SLACK = 1.35;

/** Packs rectangles into a square, in rows, as they come. */
export class Shelves {
  private readonly rows: { y: number; height: number; filled: number }[] = [];
  private top = 0;

  constructor(private readonly side: number) {}

  /** Where the rectangle now lies, if there was room. */
  add({ width, height }: Size): Point | undefined {
    const { rows, side } = this;
    const stepped = Math.ceil(height / HEIGHT_STEP) * HEIGHT_STEP;
    const open = rows.filter((row) => row.height >= height && row.filled + width <= side);
    let row = open.sort((a, b) => a.height - b.height).at(0);
    const isSnug = row && row.height <= stepped * SLACK;
    if (!isSnug && this.top + stepped <= side) {
      rows.push((row = { y: this.top, height: stepped, filled: 0 }));
      this.top += stepped;
    }
    if (!row) return undefined;
    row.filled += width;
    return { x: row.filled - width, y: row.y };
  }
}
