import { transfer } from 'comlink';
import { onAbort } from '../app/abort';
import { type StreamedFile, streamedFile } from '../app/audio/stream';
import { decodeImage } from '../app/canvas/decode-image';
import type { StartOptions } from '../app/options';
import type { SessionParts } from '../app/session/parts';
import { Watchdog } from '../app/session/watchdog';
import { backingSize, fitLens, keepsPixels } from '../frame/camera';
import type { Frame } from '../frame/frame';
import type { Viewport } from '../frame/input';
import type { Size } from '../frame/media';
import { MAX_TEXTURE_SLOTS } from '../frame/quads';
import type { Recording } from '../frame/recording';
import { partitionPoint } from '../math/search';
import { Graphics } from '../render/core/graphics';
import { quadRenderer } from '../render/core/quad-renderer';
import { GameClient, fromErrorData } from '../workers/game-client';
import type { PageServices } from '../workers/protocol';
import { ClipStore } from './clip-store';
import { captureError } from './errors';
import { SAMPLE_RATE } from './packet';

const INCOMPLETE_FRAME_WAIT_MS = 10;
/** A camera that shows this much more or less at the video's size is drawn at the player's size instead. */
const MAX_VIEW_CHANGE = 0.02;

/** The canvas that the player had at each tick of a recording. */
export function viewportsOf({ viewport, events, ticks }: Recording): (tick: number) => Viewport {
  const changes = events.flatMap((event, i) => (event.type === 'viewport' ? { tick: ticks[i], event } : []));
  return (tick) => changes[partitionPoint(changes, (change) => change.tick <= tick) - 1]?.event ?? viewport;
}

/** A second copy of the game, with its own worker and context, that repeats a recording off screen. */
export class ReplayStage {
  private readonly sounds = new Map<number, AudioBuffer>();
  private readonly streams = new Map<number, StreamedFile>();
  readonly clips = new ClipStore(this.sounds, (media) => this.streams.get(media));
  private frame!: Frame;
  /** Not an OffscreenCanvas, which has no WebGL in some builds of WebKit. */
  private readonly canvas = document.createElement('canvas');
  private readonly client: GameClient;
  private readonly graphics: Graphics;
  private readonly watchdog: Watchdog;
  private readonly timeout: number;
  private readonly images: NonNullable<StartOptions['images']>;
  private readonly seenAt: (tick: number) => Viewport;
  /** The player's viewports that cannot be scaled. */
  private readonly rigid = new WeakSet<Viewport>();
  private spentBuffers: ArrayBuffer[] = [];

  constructor(
    { options, timeout }: SessionParts,
    private readonly recording: Recording,
    private readonly size: Size,
    signal: AbortSignal,
  ) {
    const renderers = [quadRenderer, ...(options.renderers ?? [])];
    const depth = renderers.some((type) => type.spatial);
    const gl = this.canvas.getContext('webgl2', { antialias: true, depth });
    if (!gl)
      throw captureError('The browser gave no second WebGL context to draw the video in. Close some tabs.');
    onAbort(signal, () => gl.getExtension('WEBGL_lose_context')?.loseContext());
    const { textureSlots = MAX_TEXTURE_SLOTS } = options;
    this.graphics = new Graphics(gl, { renderers, textureSlots, checkErrors: options.debug ?? false });
    onAbort(signal, () => this.graphics.destroy());
    this.client = new GameClient(options.worker!, (error) => this.client.close(error));
    onAbort(signal, () => this.client.close(captureError('The video was cancelled.')));
    this.timeout = timeout;
    this.images = options.images ?? {};
    this.watchdog = new Watchdog(this.timeout);
    this.seenAt = viewportsOf(recording);
  }

  get tick(): number {
    return this.frame.tick;
  }

  /** Goes to a tick. The frame has that tick's sounds, but no earlier ones. */
  async open(tick: number): Promise<Frame> {
    const { client, recording, timeout } = this;
    const { seed, params, viewport, start } = recording;
    const renderers = [...this.graphics.device.renderers.keys()];
    await this.watch(client.connect());
    const request = { seed, params, viewport, timeout, renderers, baseUrl: document.baseURI };
    await this.watch(client.start(request, this.services()), 2);
    await this.watch(client.call('open', recording), 2);
    return this.jumpTo(tick, start);
  }

  /** Goes forwards to a tick without drawing the way there, as `open` does. */
  async jumpTo(tick: number, start = this.tick): Promise<Frame> {
    const { client } = this;
    const { tickRate } = this.recording;
    // In pieces, so that a long way is not taken for a hang.
    for (let reached = start; reached < tick - 1;) {
      reached = Math.min(reached + Math.ceil(tickRate), tick - 1);
      await this.watch(client.call('seek', reached));
    }
    const frame = await this.advance(tick > start ? 1 : 0, tick);
    return { ...frame, sounds: frame.sounds.filter((sound) => sound.tick === tick) };
  }

  step(): Promise<Frame> {
    return this.advance(1, this.tick + 1);
  }

  /** Draws the moment that is `blend` of the way from the tick before to this one. */
  async draw(blend: number): Promise<ImageBitmap> {
    const { canvas, graphics, tick } = this;
    if (!this.showsWhatWasSeen()) {
      this.rigid.add(this.seenAt(tick));
      await this.advance(0, tick);
    }
    for (const deadline = performance.now() + this.timeout * 1000; !this.frame.picture.complete;) {
      if (performance.now() > deadline)
        throw captureError(
          `The picture of tick ${tick} was not complete within ${this.timeout} s. Raise \`timeout\`.`,
        );
      await this.watch(this.client.call('sleep', INCOMPLETE_FRAME_WAIT_MS));
      await this.advance(0, tick);
    }
    const viewport = this.viewportAt(tick);
    const [width, height] = backingSize(viewport);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    graphics.draw(this.frame.picture, blend, viewport);
    const { gl } = graphics.device;
    if (gl.isContextLost()) {
      throw captureError(
        `The browser took the video's WebGL context away at tick ${tick}. Render it again, or at a smaller size.`,
      );
    }
    if (gl.drawingBufferWidth < width || gl.drawingBufferHeight < height)
      throw captureError(`This device cannot draw ${width}×${height} pixels. Give a smaller size.`);
    return createImageBitmap(canvas);
  }

  /** The player's canvas, with as many pixels as fit into the video. */
  private viewportAt(tick: number): Viewport {
    const seen = this.seenAt(tick);
    const { width, height } = seen;
    const fitting = Math.min(this.size.width / width, this.size.height / height);
    // An odd size loses a row, rather than the sharpness of all the others.
    const [seenWidth, seenHeight] = backingSize(seen);
    const cropped = [seenWidth - this.size.width, seenHeight - this.size.height].every(
      (n) => n === 0 || n === 1,
    );
    return { width, height, pixelRatio: cropped || this.rigid.has(seen) ? seen.pixelRatio : fitting };
  }

  /** A camera that scales by whole pixels shows another part of the world when it has more of them. */
  private showsWhatWasSeen(): boolean {
    const viewports = [this.seenAt(this.tick), this.viewportAt(this.tick)];
    return this.frame.picture.cameras.every(({ lens }) => {
      if (!keepsPixels(lens)) return true;
      const [seen, drawn] = viewports.map((viewport) => fitLens(lens, viewport));
      const changes = [drawn.width / seen.width - 1, drawn.height / seen.height - 1];
      return changes.every((change) => Math.abs(change) <= MAX_VIEW_CHANGE);
    });
  }

  private async advance(ticks: number, tick: number): Promise<Frame> {
    const { spentBuffers, graphics } = this;
    const request = {
      ...{ ticks, spentBuffers, input: [], resend: false, until: this.recording.end },
      viewport: this.viewportAt(tick),
      textureSlots: graphics.device.textureSlots,
    };
    const { frame, divergence } = await this.watch(
      this.client.call('advance', transfer(request, spentBuffers)),
    );
    if (divergence) throw fromErrorData(divergence);
    await graphics.prepare(frame.picture);
    graphics.apply([frame.picture]);
    // A tick later, so that the mixer has had this frame's sounds.
    for (const id of this.frame?.picture.released ?? [])
      for (const kept of [this.sounds, this.streams]) kept.delete(id);
    this.spentBuffers = frame.picture.buffers;
    return (this.frame = frame);
  }

  private services(): PageServices {
    const decoder = new OfflineAudioContext(2, 1, SAMPLE_RATE);
    return {
      addImage: async (id, { source, ...settings }) => {
        const bitmap = await decodeImage({ source, ...settings }, this.images, this.graphics.maxImageSize);
        const { width, height } = bitmap;
        this.graphics.addImage(id, bitmap, settings);
        return { width, height };
      },
      gpuExtensions: async () => this.graphics.extensions,
      addSound: async (id, file) => {
        if ('stream' in file) this.streams.set(id, streamedFile(file.stream));
        else this.sounds.set(id, await decoder.decodeAudioData(file.slice().buffer));
      },
      reportProgress: () => this.watchdog.feed(),
    };
  }

  private watch<T>(call: Promise<T>, patience?: number): Promise<T> {
    const giveUp = (): void =>
      this.client.close(
        captureError(
          `The game did not answer within ${this.timeout} s while the video was made. If it hangs, give an earlier \`end\`; otherwise raise \`timeout\`.`,
        ),
      );
    return this.watchdog.watch(call, giveUp, patience);
  }
}
