export const figure = (value, digits = 3) => value.toLocaleString('en', { maximumSignificantDigits: digits });

/** Adds the row's ratio, and whether it meets its target. One that is not a number meets none. */
export function judge(row) {
  const ratio = row.peer === undefined ? undefined : row.ours / row.peer;
  const value = ratio ?? row.ours;
  return { ...row, ratio, met: value <= (row.limit ?? Infinity) && value >= (row.atLeast ?? -Infinity) };
}

/** Empty for a row without one. */
export function targetOf({ limit, atLeast, ratio, unit }) {
  const bounds = Object.entries({ '≥': atLeast, '≤': limit }).filter(([, bound]) => bound !== undefined);
  return bounds
    .map(([sign, bound]) => `${sign} ${figure(bound)}${ratio === undefined ? ` ${unit}` : ''}`)
    .join(', ');
}

export function describeRow(row) {
  const { name, unit, ours, peer, peerName, ratio, met } = row;
  const comparison =
    ratio === undefined ? '' : `; ${peerName}: ${figure(peer)} ${unit}; ratio ${figure(ratio)}`;
  const verdict = targetOf(row) && ` (target ${targetOf(row)}: ${met ? 'met' : 'MISSED'})`;
  return `${name}\n  ${figure(ours)} ${unit}${comparison}${verdict}`;
}
