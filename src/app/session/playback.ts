/** A replay that the app is playing. The app's `pause`, `resume`, `step` and `seek` move through it. */
export interface Playback {
  speed: number;
  /** How this game differs from the one that recorded it, in words. */
  readonly changes: readonly string[];
  /** Resolves when its last tick is on screen, or it is left. Rejects where it diverges or a system throws. */
  readonly ended: Promise<void>;
  /** Leaves the replay, and gives the game to the player from this tick on. */
  takeOver(): Promise<void>;
}
