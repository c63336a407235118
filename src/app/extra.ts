import type { App } from './app';

/** The page's half of a feature that does not draw, for `start({ extras })`. */
export interface Extra {
  /** Parameters for the feature's plugin. */
  params?(): object;
  /** Runs before the first tick. The signal aborts when the game is destroyed. */
  attach(app: App, signal: AbortSignal): void;
  /** Runs before the first live tick after a seek, a load or a replay, in time to send that tick a message. */
  resume?(app: App): void;
}
