import type { Size } from '../../frame/media';
import { toI420 } from './yuv';

type Layout = 'png' | 'yuv420p' | 'rgba';

/** Holds the latest picture at the file's size, over black. */
export class FrameCanvas {
  private readonly context: OffscreenCanvasRenderingContext2D;
  /** The latest picture, as it was last read. */
  private cache: { layout: Layout; bytes: Uint8Array<ArrayBuffer> } | undefined;

  constructor(readonly size: Size) {
    const canvas = new OffscreenCanvas(size.width, size.height);
    this.context = canvas.getContext('2d', { alpha: false, willReadFrequently: true })!;
  }

  /** A picture of another shape gets bars. One that is a pixel off, as an odd size is, is not scaled and blurred. */
  show(picture: ImageBitmap): void {
    const { context } = this;
    const { width, height } = this.size;
    const fits = [picture.width - width, picture.height - height].every(
      (extra) => extra === 0 || extra === 1,
    );
    const scale = fits ? 1 : Math.min(width / picture.width, height / picture.height);
    const place = (room: number, pixels: number): [start: number, length: number] => {
      const length = Math.round(pixels * scale);
      if (!fits && room - length <= 2) return [0, room];
      return [Math.max(0, (room - length) >> 1), length];
    };
    const [x, drawnWidth] = place(width, picture.width);
    const [y, drawnHeight] = place(height, picture.height);
    context.fillRect(0, 0, width, height);
    context.imageSmoothingEnabled = scale % 1 !== 0;
    context.imageSmoothingQuality = scale < 0.5 ? 'medium' : 'low';
    context.drawImage(picture, x, y, drawnWidth, drawnHeight);
    picture.close();
    this.cache = undefined;
  }

  /** Gives the same array until the next picture, and never changes it. */
  async read(layout: Layout): Promise<Uint8Array<ArrayBuffer>> {
    if (this.cache?.layout !== layout) this.cache = { layout, bytes: await this.convert(layout) };
    return this.cache.bytes;
  }

  private async convert(layout: Layout): Promise<Uint8Array<ArrayBuffer>> {
    const { context } = this;
    if (layout === 'png') return new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
    const { width, height } = this.size;
    const rgba = context.getImageData(0, 0, width, height).data;
    if (layout === 'rgba') return new Uint8Array(rgba.buffer);
    const planes = new Uint8Array(width * height * 1.5);
    toI420(rgba, width, height, planes);
    return planes;
  }
}
