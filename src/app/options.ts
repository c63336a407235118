import type { TandemError } from '../errors';
import type { LoadProgress } from '../frame/media';
import type { RendererType } from '../render/renderer';
import type { WorkerLike } from '../workers/game-client';
import type { PageImages } from './decode-image';

export interface StartOptions<Params = object> {
  readonly canvas: HTMLCanvasElement;
  /** Makes a worker whose script calls `serve(game)`. */
  readonly worker: () => WorkerLike;
  /** A random one by default; `app.seed` tells which. */
  readonly seed?: number | string;
  readonly params?: Partial<Params>;
  /** Shows the first frame, and waits for `resume` or `step`. */
  readonly paused?: boolean;
  /** What the game does in a hidden tab. It pauses by default. */
  readonly whenHidden?: 'pause' | 'run';
  /** Takes keys from the whole page (the default), or only while the canvas has the focus. */
  readonly keyboard?: 'page' | 'canvas';
  /** Sources for the game's `pageImage()` assets, by name. */
  readonly images?: PageImages;
  /** The page's halves of the game's drawing plugins. Sprites, shapes and text need none. */
  readonly renderers?: readonly RendererType[];
  /** Multisampling. By default on only with a 3D renderer, since shapes and text smooth their own edges. */
  readonly antialias?: boolean;
  /** The most textures in one draw: 16 by default, and never more than the device can do. */
  readonly textureSlots?: number;
  /** The most sound effects at once, 32 by default. A further one ends the oldest. */
  readonly maxVoices?: number;
  /** Shows the frame rate, times, entities and draw calls over the canvas. */
  readonly overlay?: boolean;
  /** Checks for WebGL errors after each frame. On by default in development builds. */
  readonly debug?: boolean;
  /** Seconds of silence from the worker or an asset's server that count as a failure; 30 by default. */
  readonly timeout?: number;
  /** Aborting it destroys the game, also while `start` is still under way. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: LoadProgress) => void;
  /** Replaces the default, which shows the error over the canvas and logs it. */
  readonly onError?: (error: TandemError) => void;
}

export const START_OPTIONS = Object.keys({
  ...{
    canvas: 0,
    worker: 0,
    seed: 0,
    params: 0,
    paused: 0,
    whenHidden: 0,
    keyboard: 0,
    images: 0,
    renderers: 0,
  },
  ...{
    antialias: 0,
    textureSlots: 0,
    maxVoices: 0,
    overlay: 0,
    debug: 0,
    timeout: 0,
    signal: 0,
    onProgress: 0,
    onError: 0,
  },
} satisfies Record<keyof StartOptions, 0>);
