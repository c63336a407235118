import { TandemError, checkOptions, usageError } from '../../errors';
import type { Rect } from '../../frame/camera';
import type { Size } from '../../frame/media';
import type { Target } from './target';

/** A target's texels, top row first, with four numbers to each. */
export interface TargetContents extends Size {
  /** Floats from a float target; premultiplied sRGB bytes from a camera's. */
  readonly data: Float32Array | Uint8Array;
  /** The tick of a float target's last step, or of a camera's picture. */
  readonly tick: number;
}

const POLL_MS = 4;
/** What one task fetches, so that a large target holds up no frame. */
const BYTES_AT_ONCE = 2 ** 20;
const MAX_WAITING_READS = 64;

/** Copies targets to the page without making it wait for the GPU. */
export class ReadBack {
  private waiting = 0;
  /** Why no read can end any more. */
  private obstacle: TandemError | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** The copy is queued before this returns, so later steps do not show in it. */
  async read({ name, settings, front, tick }: Target, region: Partial<Rect>): Promise<TargetContents> {
    const { gl } = this;
    checkOptions('read', region, ['x', 'y', 'width', 'height']);
    const { x = 0, y = 0, width = settings.width - x, height = settings.height - y } = region;
    const isInside = Math.min(x, y) >= 0 && x + width <= settings.width && y + height <= settings.height;
    if (![x, y, width, height].every(Number.isInteger) || width < 1 || height < 1 || !isInside) {
      throw usageError(
        `Cannot read ${width}×${height} texels at ${x}, ${y} from "${name}". ` +
          `Give whole numbers that lie within its ${settings.width}×${settings.height}.`,
      );
    }
    if (this.waiting === MAX_WAITING_READS)
      throw usageError(
        `${MAX_WAITING_READS} reads are waiting already. Await one before asking for the next.`,
      );
    this.throwIfGone();

    const data = new (settings.float ? Float32Array : Uint8Array)(width * height * 4);
    const buffer = gl.createBuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, front.resolved);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, data.byteLength, gl.STREAM_READ);
    gl.readPixels(x, y, width, height, gl.RGBA, settings.float ? gl.FLOAT : gl.UNSIGNED_BYTE, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
    gl.flush();
    this.waiting++;
    try {
      do await this.pause();
      while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED);
      const bytes = new Uint8Array(data.buffer);
      for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
        if (at) await this.pause();
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
        gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, at, bytes.subarray(at, at + BYTES_AT_ONCE));
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
      }
      this.throwIfGone();
      return { width, height, data, tick };
    } finally {
      this.waiting--;
      // What an earlier life of the context made is gone, and to delete it would be an error.
      if (gl.isBuffer(buffer)) {
        gl.deleteBuffer(buffer);
        gl.deleteSync(fence);
      }
    }
  }

  end(obstacle: TandemError): void {
    this.obstacle ??= obstacle;
  }

  private async pause(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    this.throwIfGone();
  }

  private throwIfGone(): void {
    if (this.gl.isContextLost()) this.end(contextLost());
    if (this.obstacle) throw this.obstacle;
  }
}

export function contextLost(): TandemError {
  return new TandemError(
    'graphics',
    'The WebGL context was lost before the target was read. Read again once it is back.',
  );
}
