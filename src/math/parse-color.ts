import { namedColor } from './color-names';
import { clamp } from './scalar';

const CALL = /^(rgb|hsl)a?\(([^,/]+(?:\/[^,/]+)?|[^/]+)\)$/;
const ARGUMENT = /^([-+]?(?:\d*\.)?\d+(?:e[-+]?\d+)?)(%|deg|grad|rad|turn|)$/;
const DEGREES: Record<string, number> = { '': 1, deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };

/**
 * The red, green, blue and perhaps alpha bytes of a CSS name, hex, `rgb()` or `hsl()` colour. Every game downloads this,
 * and colord, to which a test holds it, is about three times the size.
 */
export function parseColor(css: string): number[] | undefined {
  const text = css.trim().toLowerCase();
  const hex = /^[a-z]+$/.test(text)
    ? namedColor(text)
    : /^#([\da-f]{3,4}|(?:[\da-f]{2}){3,4})$/.exec(text)?.[1];
  if (hex)
    return hex.match(hex.length > 4 ? /../g : /./g)!.map((digits) => parseInt(digits.padEnd(2, digits), 16));

  const [, space, list = ''] = CALL.exec(text) ?? [];
  const words = list.includes(',') ? list.split(',') : list.replace('/', ' ').trim().split(/\s+/);
  const values = words.map((word, index) => {
    const [, digits, unit] = ARGUMENT.exec(word.trim()) ?? [];
    if (space === 'hsl' && !index) return Number(digits) * DEGREES[unit];
    const whole = unit ? (unit === '%' ? 100 : NaN) : index > 2 ? 1 : space === 'hsl' ? 100 : 255;
    return clamp(Number(digits) / whole, 0, 1);
  });
  if (values.length < 3 || values.length > 4 || !values.every(Number.isFinite)) return undefined;
  // The small addition sends an exact half upwards, whatever rounding errors it met on the way.
  return (space === 'hsl' ? fromHsl(values) : values).map((value) => Math.round(value * 255 + 1e-9));
}

/** From degrees and two fractions to three fractions. */
function fromHsl([hue, saturation, lightness, alpha = 1]: number[]): number[] {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (offset: number): number => {
    const hour = ((hue % 360) / 30 + 12 + offset) % 12;
    return lightness - reach * clamp(Math.min(hour - 3, 9 - hour), -1, 1);
  };
  return [channel(0), channel(8), channel(4), alpha];
}
