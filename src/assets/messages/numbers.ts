import type { FunctionArg } from '@messageformat/parser';
import type { Catalog } from './catalog';

export interface NumberStyle {
  /** Digits after the decimal sign. */
  readonly least: number;
  readonly most: number;
  readonly isPercent?: boolean;
}

export const USUAL: NumberStyle = { least: 0, most: 3 };

/** The style that `{n, number, …}` names, if it is one that Tandem has. */
export function styleOf({ param = [] }: FunctionArg): NumberStyle | undefined {
  const name = param
    .map((token) => (token.type === 'content' ? token.value : '?'))
    .join('')
    .trim();
  if (!name) return USUAL;
  if (name === 'integer' || name === 'percent') return { least: 0, most: 0, isPercent: name === 'percent' };
  const [, zeros, optional] = /^::\s*\.(0{0,10})(#{0,10})$/.exec(name) ?? [];
  return zeros === undefined ? undefined : { least: zeros.length, most: zeros.length + optional.length };
}

/** A number's digits as they are shown, without its sign. `toFixed` is exact in every engine, as `Intl` is not. */
export function digitsOf(value: number, { least, most, isPercent }: NumberStyle): string {
  const fixed = Math.abs(isPercent ? value * 100 : value).toFixed(most);
  const [, whole, fraction] = /^(\d+)\.(\d*?)0*$/.exec(fixed) ?? [];
  if (!whole) return fixed;
  return fraction || least ? `${whole}.${fraction.padEnd(least, '0')}` : whole;
}

export function formatNumber(
  value: number,
  style: NumberStyle,
  { decimal, group }: Pick<Catalog, 'decimal' | 'group'>,
): string {
  const digits = digitsOf(value, style);
  const [whole, ...fraction] = digits.split('.');
  const sign = value < 0 && Number(digits) ? '-' : '';
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, () => group);
  return sign + [grouped, ...fraction].join(decimal) + (style.isPercent ? '%' : '');
}
