import type { App } from './app';

/** The page's half of a feature that does not draw, for `start({ extras })`. */
export interface Extra {
  /** That of the plugin whose half it is. */
  readonly name?: string;
  /** Parameters for the feature's plugin. */
  params?(): object;
  /** Runs before the first tick. The signal aborts when the game is destroyed. */
  attach(app: App, signal: AbortSignal): void;
  /**
   * Runs before the page asks for live ticks, in time to send the first of them a message. `travelled` says that none
   * has run since a seek, a load or a replay.
   */
  beforeTick?(app: App, tick: number, travelled: boolean): void;
}
