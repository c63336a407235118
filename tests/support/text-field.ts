import { UNITS_PER_EM, flatten } from '../../src/text/field/flatten';

/** The non-zero rule by brute force, in ems. */
function exactShape(outline) {
  const segments = flatten(outline).map(({ x0, y0, x1, y1 }) =>
    [x0, y0, x1, y1].map((units) => units / UNITS_PER_EM),
  );
  const contains = (x, y) => {
    let winding = 0;
    for (const [x0, y0, x1, y1] of segments) {
      if (x0 <= x !== x1 <= x && y0 + ((x - x0) * (y1 - y0)) / (x1 - x0) > y) winding += Math.sign(x1 - x0);
    }
    return winding !== 0;
  };
  return { contains };
}

/** Reads a field at a point in ems, as the GPU does: whether there is ink, and the true distance's alpha. */
export function readField({ width, height, data, resolution, left, bottom }, x, y) {
  const column = x * resolution - left - 0.5;
  const row = height - (y * resolution - bottom) - 0.5;
  const [u, v] = [column - Math.floor(column), row - Math.floor(row)];
  const at = (Math.floor(row) * width + Math.floor(column)) * 4;
  const across = (i) => data[i] * (1 - u) + data[i + 4] * u;
  const channel = (i) => across(at + i) * (1 - v) + across(at + i + width * 4) * v;
  const [r, g, b] = [channel(0), channel(1), channel(2)];
  return { inked: Math.max(Math.min(r, g), Math.min(Math.max(r, g), b)) > 127.5, alpha: channel(3) };
}

/** The points of a grid, `step` ems apart, that a field gets wrong though no edge is within `slack` ems. */
export function blemishes(image, outline, step, slack) {
  const { contains } = exactShape(outline);
  const { width, height, resolution, left, bottom, margin } = image;
  const found = [];
  const around = Array.from({ length: 12 }, (_, i) => [
    Math.cos(i * 0.5236) * slack,
    Math.sin(i * 0.5236) * slack,
  ]);
  for (
    let y = (bottom + margin + 0.013) / resolution;
    y < (bottom + height - margin) / resolution;
    y += step
  ) {
    for (let x = (left + margin + 0.017) / resolution; x < (left + width - margin) / resolution; x += step) {
      const { inked } = readField(image, x, y);
      if (inked !== contains(x, y) && around.every(([dx, dy]) => inked !== contains(x + dx, y + dy)))
        found.push([x, y]);
    }
  }
  return found;
}
