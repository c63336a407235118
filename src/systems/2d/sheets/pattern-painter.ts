import type { SheetFrame } from '../../../assets/sheets/sheet-data';
import { usageError } from '../../../errors';
import { FLAG_JOINED } from '../../../frame/quads';
import type { RenderScene } from '../../core/extraction/scene';
import { Box, FramePainter } from './frame-painter';
import { LocalView } from './local-view';

/** How far an endless pattern goes each way. Beyond, a 32-bit position no longer tells units apart. */
const REACH = 0x1000000;
const MAX_COPIES = 1_000_000;
/** Up to this many copies are quicker to draw than to cull. */
const FEW = 16;
/** Copies lie on multiples of this share of their size, which floats add exactly, so their edges agree. */
const STEP = 1 / 4096;

/** Fills an area with copies of a part of a frame, one quad each, as far as the camera sees. */
export class PatternPainter {
  /** In the entity's units, from the top left corner: what to fill, and where one of the copies lies. */
  readonly area = new Box();
  readonly copy = new Box();
  /** Texels of the untrimmed frame. */
  readonly part = new Box();
  private readonly painter: FramePainter;
  private readonly view: LocalView;

  constructor(scene: RenderScene) {
    this.painter = new FramePainter(scene);
    this.view = new LocalView(scene);
  }

  fillWithWhole(entity: number, frame: SheetFrame, tint: number, flags: number): void {
    const { part, copy, area } = this;
    part.x = part.y = 0;
    part.width = frame.width;
    part.height = frame.height;
    if (area.width === Infinity) copy.x = Math.round(copy.x / copy.width / STEP) * STEP * copy.width;
    if (area.height === Infinity) copy.y = Math.round(copy.y / copy.height / STEP) * STEP * copy.height;
    this.fill(entity, frame, tint, flags);
  }

  fill(entity: number, frame: SheetFrame, tint: number, flags: number): void {
    const { area, copy, part, painter, view } = this;
    if (!(area.width > 0 && area.height > 0 && copy.width > 0 && copy.height > 0)) return;
    const left = area.width < Infinity ? area.x : -REACH;
    const right = area.width < Infinity ? area.x + area.width : REACH;
    const top = area.height < Infinity ? area.y : REACH;
    const bottom = area.height < Infinity ? area.y - area.height : -REACH;
    const culls = (area.width / copy.width + 1) * (area.height / copy.height + 1) > FEW;
    if (culls && !view.find(entity, left, bottom, right, top, Math.min(copy.width, copy.height))) return;
    const firstColumn = Math.floor(((culls ? view.left : left) - copy.x) / copy.width);
    const endColumn = Math.ceil(((culls ? view.right : right) - copy.x) / copy.width);
    const firstRow = Math.floor((copy.y - (culls ? view.top : top)) / copy.height);
    const endRow = Math.ceil((copy.y - (culls ? view.bottom : bottom)) / copy.height);
    const count = (endColumn - firstColumn) * (endRow - firstRow);
    if (!(count > 0)) return;
    if (count > MAX_COPIES) {
      throw usageError(
        `Entity ${entity} shows more than the limit of ${MAX_COPIES} copies of its picture. ` +
          "Enlarge the picture, or use a Sprite with a large region of an image with wrap: 'repeat'.",
      );
    }

    const { from, to } = painter;
    painter.color = painter.quads.fade(tint, entity);
    painter.flags = flags | FLAG_JOINED;
    for (let row = firstRow; row < endRow; row++) {
      const y = copy.y - row * copy.height;
      const above = Math.max(0, y - top);
      to.y = y - above;
      to.height = copy.height - above - Math.max(0, bottom - (y - copy.height));
      from.y = part.y + (above / copy.height) * part.height;
      from.height = (to.height / copy.height) * part.height;
      for (let column = firstColumn; column < endColumn; column++) {
        const x = copy.x + column * copy.width;
        const before = Math.max(0, left - x);
        to.x = x + before;
        to.width = copy.width - before - Math.max(0, x + copy.width - right);
        from.x = part.x + (before / copy.width) * part.width;
        from.width = (to.width / copy.width) * part.width;
        painter.paint(entity, frame);
      }
    }
  }
}
