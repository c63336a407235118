import type { Borders, SheetFrame } from '../../../assets/sheets/sheet-data';
import type { RenderScene } from '../../core/extraction/scene';
import type { Box } from '../sheets/frame-painter';
import { PatternPainter } from '../sheets/pattern-painter';

/** Where the slice with this index, of three, begins. Index 3 gives the end. */
const edge = (index: number, first: number, last: number, whole: number): number =>
  index === 0
    ? 0
    : index === 1
      ? Math.min(first, whole / 2)
      : index === 2
        ? whole - Math.min(last, whole / 2)
        : whole;

/** Fills a box with a frame whose corners keep their size, and whose edges and middle repeat. */
export class BorderPainter {
  private readonly pattern: PatternPainter;

  constructor(scene: RenderScene) {
    this.pattern = new PatternPainter(scene);
  }

  paint(entity: number, frame: SheetFrame, borders: Borders, to: Box, tint: number, flags: number): void {
    const { area, copy, part } = this.pattern;
    const { left, right, top, bottom } = borders;
    for (let row = 0; row < 3; row++) {
      part.y = row === 0 ? 0 : row === 1 ? top : frame.height - bottom;
      copy.height = part.height = row === 0 ? top : row === 1 ? frame.height - top - bottom : bottom;
      copy.y = area.y = to.y - edge(row, top, bottom, to.height);
      area.height = area.y - to.y + edge(row + 1, top, bottom, to.height);
      for (let column = 0; column < 3; column++) {
        part.x = column === 0 ? 0 : column === 1 ? left : frame.width - right;
        copy.width = part.width = column === 0 ? left : column === 1 ? frame.width - left - right : right;
        copy.x = area.x = to.x + edge(column, left, right, to.width);
        area.width = to.x + edge(column + 1, left, right, to.width) - area.x;
        this.pattern.fill(entity, frame, tint, flags);
      }
    }
  }
}
