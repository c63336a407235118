import { peekColumns } from '../../ecs/borrow';
import type { Entity } from '../../ecs/entity';
import { exp } from '../../math/exponential';
import { TAU } from '../../math/scalar';
import { Transform } from '../../systems/core/transform/transform';
import type { World } from '../../systems/core/world';

/** In this many seconds, about two thirds of a correction are made up. */
const GLIDE_SECONDS = 0.07;
/** After this many, a thousandth is left, which is dropped. */
const LAST_SECONDS = 0.5;
const KEYS = ['x', 'y', 'z', 'angle'] as const;

/** Shows shared entities a little off where they are, so that a corrected prediction glides and does not jump. */
export class Glide {
  /** For each of the keys, by entity. They are made at the first correction. */
  private offsets: Float32Array[] = [];
  private secondsLeft = 0;

  constructor(
    private readonly shared: World,
    private readonly local: World,
  ) {}

  /** The shared world has just been corrected, and the local one still shows the same tick as it was predicted. */
  correct(): void {
    const { shared, local } = this;
    if (!this.offsets.length) this.offsets = KEYS.map(() => new Float32Array(shared.capacity + 1));
    const ids = shared.table(Transform).members();
    const shownAt = local.table(Transform);
    KEYS.forEach((key, k) => {
      const [shown, real, offset] = [
        local.columns(Transform)[key],
        peekColumns(shared, Transform)[key],
        this.offsets[k],
      ];
      for (let i = 0; i < ids.length; i++) {
        const e = ids[i];
        const isSame = shownAt.has(e) && local.hierarchy.parent[e] === shared.hierarchy.parent[e];
        const error = isSame ? shown[e] - real[e] : 0;
        offset[e] = Number.isFinite(error)
          ? key === 'angle'
            ? error - Math.round(error / TAU) * TAU
            : error
          : 0;
      }
    });
    this.secondsLeft = LAST_SECONDS;
  }

  /** Follows an update of the mirror. What has been teleported, or is new, is shown where it is. */
  apply(jumped: readonly Entity[]): void {
    const { shared, local } = this;
    if (this.secondsLeft <= 0) return;
    if ((this.secondsLeft -= local.unscaledDt) <= 0) return this.stop();
    const ids = shared.table(Transform).members();
    const share = exp(-local.unscaledDt / GLIDE_SECONDS);
    KEYS.forEach((key, k) => {
      const [shown, offset] = [local.columns(Transform)[key], this.offsets[k]];
      for (const entity of jumped) offset[entity] = 0;
      for (let i = 0; i < ids.length; i++) {
        if (!offset[ids[i]]) continue;
        shown[ids[i]] += offset[ids[i]] *= share;
        local.storage.noteEdit(ids[i] as Entity, Transform);
      }
    });
  }

  stop(): void {
    this.secondsLeft = 0;
  }
}
