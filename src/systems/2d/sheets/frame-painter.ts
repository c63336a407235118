import type { SheetFrame } from '../../../assets/sheets/sheet-data';
import * as Quad from '../../../frame/quads';
import { cos, sin } from '../../../math/trigonometry';
import type { RenderScene } from '../../core/extraction/scene';
import { type QuadWriter, quadExtractor } from '../../core/quads/quad-writer';

/** A rectangle that is written over and over. Its `y` and `height` run in the direction of its space. */
export class Box {
  x = 0.5;
  y = 0.5;
  width = 0.5;
  height = 0.5;
}

/** Draws parts of frames, minding how they were trimmed and turned. Arguments are fields, which are not boxed. */
export class FramePainter {
  /** The part of the untrimmed frame to draw, in texels from its top left. */
  readonly from = new Box();
  /** Where, in the entity's units, from the top left corner. A negative size mirrors. */
  readonly to = new Box();
  /** Mirrors about the diagonal from the top left, before any other mirroring. */
  transposed = false;
  /** Radians about the middle of `to`. */
  turn = 0;
  flags = 0;
  color = 0;
  flash = 0;
  readonly quads: QuadWriter;

  constructor(private readonly scene: RenderScene) {
    this.quads = scene.use(quadExtractor);
  }

  /** Draws all of a frame in `to`. */
  paintWhole(entity: number, frame: SheetFrame): void {
    const { from } = this;
    from.x = from.y = 0;
    from.width = frame.width;
    from.height = frame.height;
    this.paint(entity, frame);
  }

  paint(entity: number, frame: SheetFrame): void {
    const { from, to, quads, transposed } = this;
    const { kept, rotated } = frame;
    const left = Math.max(from.x, kept.x);
    const top = Math.max(from.y, kept.y);
    const across = Math.min(from.x + from.width, kept.x + kept.width) - left;
    const down = Math.min(from.y + from.height, kept.y + kept.height) - top;
    if (!(across > 0 && down > 0)) return;

    const middleU = (left + across / 2 - from.x) / from.width;
    const middleV = (top + down / 2 - from.y) / from.height;
    const x = to.x + to.width * (transposed ? middleV : middleU);
    const y = to.y - to.height * (transposed ? middleU : middleV);
    const width = Math.abs(to.width) * (transposed ? down / from.height : across / from.width);
    const height = Math.abs(to.height) * (transposed ? across / from.width : down / from.height);
    let flipX = to.width < 0;
    let flipY = to.height < 0;
    if (rotated === transposed) {
      quads.width = width;
      quads.height = height;
      quads.centerX = x;
      quads.centerY = y;
      if (rotated) flipX = !flipX;
    } else {
      // The writer scales along the quad's own axes, which a quarter turn swaps.
      const { scaleX, scaleY } = this.scene.graph.current;
      const ratio = scaleY[entity] / scaleX[entity];
      quads.turn = Math.PI / 2;
      quads.width = height * ratio;
      quads.height = width / ratio;
      quads.centerX = y * ratio;
      quads.centerY = -x / ratio;
      flipX = to.height < 0 !== transposed;
      flipY = to.width < 0;
    }
    if (this.turn) this.turnInPlace();

    quads.regionX = frame.x + (rotated ? kept.y + kept.height - top - down : left - kept.x);
    quads.regionY = frame.y + (rotated ? left - kept.x : top - kept.y);
    quads.regionWidth = rotated ? down : across;
    quads.regionHeight = rotated ? across : down;
    const flips = (flipX ? Quad.FLAG_FLIP_X : 0) | (flipY ? Quad.FLAG_FLIP_Y : 0);
    const at = quads.addSprite(entity, this.flags | flips, frame.texture.id);
    if (at < 0) return;
    const { words } = quads.records.details;
    words[at + Quad.COLOR] = this.color;
    words[at + Quad.SECOND_COLOR] = this.flash;
  }

  /** The writer turns about the entity's origin, so the centre goes the other way first. */
  private turnInPlace(): void {
    const { quads, turn } = this;
    const { centerX, centerY } = quads;
    quads.turn += turn;
    quads.centerX = centerX * cos(turn) + centerY * sin(turn);
    quads.centerY = centerY * cos(turn) - centerX * sin(turn);
  }
}
