import type { AnimationClip, AnimationTrack, ModelData } from '../../../assets/models/model-data';
import { memoize } from '../../../math/memoize';
import { TRACK_KINDS, type TrackKind } from './track-kinds';

/** One property of one node, and where its numbers lie in a pose. */
export interface Slot {
  readonly index: number;
  readonly node: number;
  readonly mixing: TrackKind['mixing'];
  /** An index into the layout's `kinds`. */
  readonly kind: number;
  readonly at: number;
  readonly size: number;
}

export interface BoundTrack extends Pick<AnimationTrack, 'times' | 'values' | 'interpolation'> {
  readonly slot: Slot;
}

/** Lays out everything that a model's clips move as one array of numbers, which is called a pose. */
export class PoseLayout {
  readonly slots: Slot[] = [];
  readonly kinds: TrackKind[] = [];
  readonly rest: Float64Array;
  readonly tracks = new Map<AnimationClip, readonly BoundTrack[]>();

  constructor(model: ModelData) {
    const known = new Map<string, Slot>();
    const rest: number[] = [];
    const slotOf = ({ node, property }: AnimationTrack): Slot => {
      const key = `${node} ${property}`;
      if (known.has(key)) return known.get(key)!;
      const kind = TRACK_KINDS[property];
      if (!this.kinds.includes(kind)) this.kinds.push(kind);
      const value = kind.rest(model, node);
      const slot: Slot = {
        index: known.size,
        node,
        mixing: kind.mixing,
        kind: this.kinds.indexOf(kind),
        at: rest.length,
        size: value.length,
      };
      for (let i = 0; i < value.length; i++) rest.push(value[i]);
      known.set(key, slot);
      this.slots.push(slot);
      return slot;
    };
    for (const clip of model.animations.values()) {
      let times: Float32Array = new Float32Array(0);
      const bind = (track: AnimationTrack): BoundTrack => {
        // Neighbours with equal times get one array, by which the sampler sees that it need not search again.
        if (track.times.length !== times.length || track.times.some((time, i) => time !== times[i]))
          times = track.times;
        const slot = slotOf(track);
        const interpolation = isConstant(track, slot) ? 'step' : track.interpolation;
        return { slot, times, values: track.values, interpolation };
      };
      this.tracks.set(clip, clip.tracks.map(bind));
    }
    this.rest = Float64Array.from(rest);
  }
}

/** Exporters give every bone a position and a scale track, and most need no blending between their keys. */
function isConstant({ interpolation, values }: AnimationTrack, { mixing, size }: Slot): boolean {
  return (
    interpolation === 'linear' &&
    mixing === 'numbers' &&
    values.every((value, i) => value === values[i % size])
  );
}

export const layoutOf = memoize((model: ModelData) => new PoseLayout(model));
