/** Times are in milliseconds. Rates and times are means over the last half second. */
export interface Stats {
  /** The tick on screen. */
  tick: number;
  entities: number;
  /** Frames drawn since the start, and in a second. */
  frames: number;
  fps: number;
  /** What a display frame costs the page. */
  frameTime: number;
  /** What the worker takes to run one tick, and to pack one frame. */
  tickTime: number;
  extractTime: number;
  /** In the last frame. */
  drawCalls: number;
  uploadedBytes: number;
  /** Sounds that are playing. */
  voices: number;
}
