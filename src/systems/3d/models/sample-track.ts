import { Blender, normalize } from './blend-values';
import type { BoundTrack } from './pose-layout';

/** Reads tracks at one time. Before a track's first key and after its last, it holds them. */
export class TrackSampler {
  /** Seconds. */
  time = 0.5;
  private readonly blender = new Blender();
  private next = new Float64Array(0);
  /** The last search: where it looked, for which time, and the key at or before that. */
  private times: Float32Array | undefined;
  private found = 0.5;
  private key = 0;

  /** Writes a track's value into its slot of a pose. */
  sample({ slot, times, values, interpolation }: BoundTrack, pose: Float64Array): void {
    if (times !== this.times || this.time !== this.found) this.search(times);
    const { key, blender } = this;
    const { at, size, mixing } = slot;
    const isCubic = interpolation === 'cubic';
    const from = (isCubic ? key * 3 + 1 : key) * size;
    for (let i = 0; i < size; i++) pose[at + i] = values[from + i];
    if (interpolation === 'step' || mixing === 'switch' || !blender.fraction) return;

    if (!isCubic) {
      if (this.next.length < at + size) this.next = new Float64Array(pose.length);
      const { next } = this;
      for (let i = 0; i < size; i++) next[at + i] = values[from + size + i];
      return blender.blend(pose, next, slot);
    }
    const span = times[key + 1] - times[key];
    const t = blender.fraction;
    for (let i = 0; i < size; i++) {
      const leaving = values[from + size + i] * span;
      const arriving = values[from + 2 * size + i] * span;
      const rise = values[from + 3 * size + i] - pose[at + i];
      pose[at + i] +=
        t * (leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
    }
    if (mixing === 'rotation') normalize(pose, at);
  }

  private search(times: Float32Array): void {
    const { time } = this;
    // Keys are stored in 32 bits, so a step at 0.1 s would otherwise come a tick late.
    const rounded = Math.fround(time);
    let key = 0;
    for (let last = times.length - 1; key < last;) {
      const middle = (key + last + 1) >>> 1;
      if (times[middle] <= rounded) key = middle;
      else last = middle - 1;
    }
    const span = key < times.length - 1 && time > times[key] ? times[key + 1] - times[key] : 0;
    this.blender.fraction = span && (time - times[key]) / span;
    this.times = times;
    this.found = time;
    this.key = key;
  }
}
