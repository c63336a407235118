import type { Slot } from './pose-layout';

/** Far below what a column of 32 bits keeps. */
const NEGLIGIBLE = 1e-14;
/** Enough for rotations that are half a turn apart. */
const TERMS = 48;
const FACTORS = /* @__PURE__ */ Float64Array.from({ length: TERMS }, (_, i) => 1 / (i * (2 * i + 1)));

export function copyValue(to: Float64Array, from: Float64Array, { at, size }: Slot): void {
  for (let i = at; i < at + size; i++) to[i] = from[i];
}

export function normalize(pose: Float64Array, at: number): void {
  const x = pose[at];
  const y = pose[at + 1];
  const z = pose[at + 2];
  const w = pose[at + 3];
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1);
  for (let i = at; i < at + 4; i++) pose[i] *= scale;
}

/** Moves values in a pose a fraction of the way to those in another. */
export class Blender {
  /** A field, since a call would box it. */
  fraction = 0.5;

  blend(pose: Float64Array, target: Float64Array, slot: Slot): void {
    const { fraction } = this;
    const { at, size, mixing } = slot;
    if (fraction >= (mixing === 'switch' ? 0.5 : 1)) copyValue(pose, target, slot);
    else if (mixing === 'rotation') this.slerp(pose, target, at);
    else if (mixing === 'numbers')
      for (let i = at; i < at + size; i++) pose[i] += (target[i] - pose[i]) * fraction;
  }

  /** Adds that fraction of the difference from `reference` to `target`, which it overwrites. */
  addDifference(pose: Float64Array, target: Float64Array, reference: Float64Array, slot: Slot): void {
    const { at, size, mixing } = slot;
    if (mixing === 'rotation') {
      multiply(target, reference, -1, at);
      multiply(target, pose, 1, at);
    } else if (mixing === 'numbers') for (let i = at; i < at + size; i++) target[i] += pose[i] - reference[i];
    else if (target[at] === reference[at]) return;
    this.blend(pose, target, slot);
  }

  /**
   * Turns the short way at an even rate. The weights sin(tθ) / sin(θ) are summed as a series in cos(θ) - 1, which needs
   * no trigonometry, and only a few terms for rotations as near as most are.
   */
  private slerp(pose: Float64Array, target: Float64Array, at: number): void {
    let dot = 0;
    for (let i = at; i < at + 4; i++) dot += pose[i] * target[i];
    const gap = Math.min(Math.abs(dot), 1) - 1;
    const to = this.fraction;
    const from = 1 - to;
    let fromWeight = from;
    let toWeight = to;
    for (let i = 1, fromTerm = from, toTerm = to; i < TERMS && fromTerm + toTerm > NEGLIGIBLE; i++) {
      const factor = gap * FACTORS[i];
      fromWeight += fromTerm *= (from * from - i * i) * factor;
      toWeight += toTerm *= (to * to - i * i) * factor;
    }
    if (dot < 0) toWeight = -toWeight;
    for (let i = at; i < at + 4; i++) pose[i] = pose[i] * fromWeight + target[i] * toWeight;
    normalize(pose, at);
  }
}

/** Multiplies a rotation from the left by another, or with a `sign` of -1, by its inverse. */
function multiply(pose: Float64Array, left: Float64Array, sign: number, at: number): void {
  const a = left[at] * sign;
  const b = left[at + 1] * sign;
  const c = left[at + 2] * sign;
  const d = left[at + 3];
  const x = pose[at];
  const y = pose[at + 1];
  const z = pose[at + 2];
  const w = pose[at + 3];
  pose[at] = d * x + a * w + b * z - c * y;
  pose[at + 1] = d * y + b * w + c * x - a * z;
  pose[at + 2] = d * z + c * w + a * y - b * x;
  pose[at + 3] = d * w - a * x - b * y - c * z;
}
