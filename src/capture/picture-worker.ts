import { type Remote, transfer, wrap } from 'comlink';
import { onAbort, unlessAborted } from '../app/abort';
import type { Size } from '../frame/media';
import { captureError, encoderFailed } from './errors';
import type { PictureEncoder, PicturePacket } from './packet';
import type { BrowserCodecSettings, FrameCodecSettings } from './worker/frame-codecs';
import type { PictureService } from './worker/picture.worker';
// Inline, because bundlers lose track of a worker's file when it belongs to a library.
import InlineWorker from './worker/picture.worker?worker&inline';

/** The page's end of the worker that handles pixels. It lives until the signal aborts. */
export class PictureWorker implements PictureEncoder {
  private readonly service: Remote<PictureService>;
  private readonly alive = new AbortController();

  constructor(signal: AbortSignal) {
    const worker = new InlineWorker();
    this.service = wrap(worker);
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const blocked = captureError(
        "The video encoder's worker did not start. If the page has a Content Security Policy, add blob: to its worker-src.",
      );
      this.alive.abort(event.message ? encoderFailed(event.message) : blocked);
    });
    onAbort(signal, () => {
      worker.terminate();
      this.alive.abort(signal.reason);
    });
  }

  /** Rejects if the browser's encoder fails on a trial frame. */
  probe({ width, height }: Size, fps: number, codec: BrowserCodecSettings): Promise<void> {
    return this.guard(this.service.probe({ width, height }, fps, codec));
  }

  open({ width, height }: Size, fps: number, codec: FrameCodecSettings): Promise<void> {
    return this.guard(this.service.open({ width, height }, fps, codec));
  }

  add(picture: ImageBitmap | undefined, count: number): Promise<PicturePacket[]> {
    return this.guard(this.service.add(picture && transfer(picture, [picture]), count));
  }

  flush(): Promise<PicturePacket[]> {
    return this.guard(this.service.flush());
  }

  /** Ends a codec that has failed, and returns what it had finished. The next to be opened goes on from there. */
  close(): Promise<PicturePacket[]> {
    return this.guard(this.service.close());
  }

  /** A timer that browsers do not slow down in a hidden tab. */
  sleep(milliseconds: number): Promise<void> {
    return this.guard(this.service.sleep(milliseconds));
  }

  private guard<T>(call: Promise<T>): Promise<T> {
    return unlessAborted(call, this.alive.signal).catch((error: unknown) => {
      throw encoderFailed(error);
    });
  }
}
