import type { Size } from '../../frame/media';
import { toI420 } from './yuv';

/** Holds the latest picture at the file's size, over black. */
export class Easel {
  private readonly context: OffscreenCanvasRenderingContext2D;
  private planes: Uint8Array<ArrayBuffer> | undefined;
  /** Whether `planes` hold the latest picture. */
  private converted = false;
  private file: Uint8Array<ArrayBuffer> | undefined;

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
    this.converted = false;
    this.file = undefined;
  }

  rgba(): Uint8ClampedArray {
    return this.context.getImageData(0, 0, this.size.width, this.size.height).data;
  }

  i420(): Uint8Array<ArrayBuffer> {
    const { width, height } = this.size;
    this.planes ??= new Uint8Array(width * height * 1.5);
    if (!this.converted) toI420(this.rgba(), width, height, this.planes);
    this.converted = true;
    return this.planes;
  }

  async png(): Promise<Uint8Array<ArrayBuffer>> {
    this.file ??= new Uint8Array(await (await this.context.canvas.convertToBlob()).arrayBuffer());
    return this.file.slice();
  }
}
