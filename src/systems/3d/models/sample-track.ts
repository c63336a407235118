import { quat } from 'gl-matrix';
import type { AnimationTrack } from '../../../assets/models/model-data';
import type { Quat } from '../../../math/rotation';
import { slerp } from '../../../math/slerp';

const next: Quat = [0, 0, 0, 1];

/** Moves `value`, a rotation or the three numbers of a position or scale, a fraction of the way to `target`. */
export function blend(value: Quat, target: Readonly<Quat>, fraction: number, isRotation: boolean): void {
  if (fraction >= 1) quat.copy(value, target);
  else if (isRotation) slerp(value, value, target, fraction);
  else for (let i = 0; i < 3; i++) value[i] += (target[i] - value[i]) * fraction;
}

/** A track's value at a time. Before its first key and after its last, it holds them. */
export function sampleTrack(
  { times, values, interpolation, property }: AnimationTrack,
  time: number,
  out: Quat,
): void {
  const size = property === 'rotation' ? 4 : 3;
  // Keys are stored in 32 bits, so a step at 0.1 s would otherwise come a tick late.
  const rounded = Math.fround(time);
  let key = 0;
  for (let last = times.length - 1; key < last;) {
    const middle = (key + last + 1) >>> 1;
    if (times[middle] <= rounded) key = middle;
    else last = middle - 1;
  }
  const isCubic = interpolation === 'cubic';
  const at = (isCubic ? key * 3 + 1 : key) * size;
  for (let i = 0; i < size; i++) out[i] = values[at + i];
  if (interpolation === 'step' || key === times.length - 1 || time <= times[key]) return;

  const span = times[key + 1] - times[key];
  if (!span) return;
  const t = (time - times[key]) / span;
  if (!isCubic) {
    for (let i = 0; i < size; i++) next[i] = values[at + size + i];
    return blend(out, next, t, size === 4);
  }
  for (let i = 0; i < size; i++) {
    const leaving = values[at + size + i] * span;
    const arriving = values[at + 2 * size + i] * span;
    const rise = values[at + 3 * size + i] - out[i];
    out[i] += t * (leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
  }
  if (size === 4) quat.normalize(out, out);
}
