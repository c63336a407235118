// Every game's camera is blended with this, so it stays clear of gl-matrix's `quat`, which cannot be imported in parts.
import { type quat, vec4 } from 'gl-matrix';
import type { Quat } from './rotation';
import { clamp } from './scalar';
import { acos, sin } from './trigonometry';

/** Blends at an even rate, the short way round. */
export function slerp(out: Quat, from: Readonly<quat>, to: Readonly<quat>, fraction: number): Quat {
  const dot = vec4.dot(from, to);
  const angle = acos(clamp(Math.abs(dot), 0, 1));
  const fromWeight = angle < 1e-4 ? 1 - fraction : sin((1 - fraction) * angle);
  const toWeight = (angle < 1e-4 ? fraction : sin(fraction * angle)) * (dot < 0 ? -1 : 1);
  for (let i = 0; i < 4; i++) out[i] = from[i] * fromWeight + to[i] * toWeight;
  return vec4.normalize(out, out) as Quat;
}
