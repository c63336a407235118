export { exp, log, pow } from './exponential';
export { TAU, clamp, damp, hypot, lerp, moveTowards, radians, wrapAngle } from './scalar';
export { acos, asin, atan, atan2, cos, sin, tan } from './trigonometry';
