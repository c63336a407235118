import { unknownName } from '../../errors';
import { pow } from '../../math/exponential';
import { TAU } from '../../math/scalar';
import { cos, sin } from '../../math/trigonometry';

type Curve = (t: number) => number;

/** Goes about a tenth too far. */
const OVERSHOOT = 1.70158;

/** Four arcs, each half as long and a quarter as high as the next. */
function bounce(t: number): number {
  const at = (1 - t) * 2.75;
  const [middle, half] = at < 1 ? [0, 1] : at < 2 ? [1.5, 0.5] : at < 2.5 ? [2.25, 0.25] : [2.625, 0.125];
  return half * half - (at - middle) * (at - middle);
}

/** Each starts slowly. Its other two forms are mirror images. A library's would call `Math`, which differs by engine. */
const CURVES = {
  quad: (t) => t * t,
  cubic: (t) => t * t * t,
  quart: (t) => t * t * t * t,
  sine: (t) => 1 - cos((t * Math.PI) / 2),
  expo: (t) => (pow(2, 10 * t) - 1) / 1023,
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t) => t * t * ((OVERSHOOT + 1) * t - OVERSHOOT),
  elastic: (t) => ((pow(2, 10 * t) - 1) / 1023) * sin((t - 0.925) * (TAU / 0.3)),
  bounce,
} satisfies Record<string, Curve>;

/** The name of a curve that a tween follows. */
export type Easing = 'linear' | `${keyof typeof CURVES}${'In' | 'Out' | 'InOut'}`;

const EASINGS = new Map<string, Curve>([
  ['linear', (t) => t],
  ...Object.entries(CURVES).flatMap(([name, curve]): [string, Curve][] => [
    [`${name}In`, curve],
    [`${name}Out`, (t) => 1 - curve(1 - t)],
    [`${name}InOut`, (t) => (t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2)],
  ]),
]);

/** Exactly 0 up to a `t` of 0, and exactly 1 from 1 on. */
export function ease(easing: Easing, t: number): number {
  const curve = EASINGS.get(easing);
  if (!curve) throw unknownName('easing', easing, EASINGS.keys());
  return t <= 0 ? 0 : t >= 1 ? 1 : curve(t);
}
