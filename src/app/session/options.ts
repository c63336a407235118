import type { TandemError } from '../../errors';
import type { LoadProgress } from '../../frame/media';
import type { OnlineOptions } from '../../frame/net';
import type { RendererType } from '../../render/core/renderer';
import type { WorkerLike } from '../../workers/game-client';
import type { PageImages } from '../canvas/decode-image';

/** Those options of `start` that a running game keeps. */
export interface SessionOptions<Params = object> {
  readonly canvas: HTMLCanvasElement;
  /** In place of `game`, for other bundlers: makes a worker whose script calls `serve(game)`. */
  readonly worker?: () => WorkerLike;
  /** A random one by default; `app.seed` tells which. */
  readonly seed?: number | string;
  readonly params?: Partial<Params>;
  /** Joins a match: with true, any that has a seat. The game then also runs in a hidden tab. */
  readonly online?: boolean | OnlineOptions;
  /** Shows the first frame, and waits for `resume` or `step`. */
  readonly paused?: boolean;
  /** What the game does in a hidden tab. It pauses by default. */
  readonly whenHidden?: 'pause' | 'run';
  /** Takes keys and gamepads from the whole page (the default), or only while the canvas has the focus. */
  readonly keyboard?: 'page' | 'canvas';
  /** Sources for the game's `pageImage()` assets, by name. */
  readonly images?: PageImages;
  /** Without the Vite plugin, or in place of what it would fetch: the page's halves of the game's drawing plugins. */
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
  /** Is told how far the assets that are not lazy have loaded. */
  readonly onProgress?: (progress: LoadProgress) => void;
  /** Replaces the default, which shows the error over the canvas and logs it. */
  readonly onError?: (error: TandemError) => void;
}
