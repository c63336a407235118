import { Random, math, pixels } from 'tandem-engine';

type Image = ReturnType<typeof pixels>;
type Rgb = readonly [number, number, number];

const SIZE = 128;
const random = new Random('village');
const lattice = Array.from({ length: SIZE * SIZE }, () => random.next());

/** A random number for each cell of a grid that repeats. */
function cell(column: number, row: number, columns: number, rows = columns): number {
  return lattice[((row + rows) % rows) * SIZE + ((column + columns) % columns)];
}

/** Smooth, from 0 to 1, and without a seam where the image repeats. */
function noise(u: number, v: number, columns: number, rows = columns): number {
  const [column, row] = [Math.floor(u * columns), Math.floor(v * rows)];
  const across = (at: number): number =>
    math.lerp(cell(column, at, columns, rows), cell(column + 1, at, columns, rows), u * columns - column);
  return math.lerp(across(row), across(row + 1), v * rows - row);
}

/** An image that mixes two colours by what `shade` gives for each pixel. */
function paint(dark: Rgb, light: Rgb, shade: (u: number, v: number) => number): Image {
  const data = new Uint8ClampedArray(SIZE * SIZE * 4).fill(255);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const amount = shade((i % SIZE) / SIZE, Math.floor(i / SIZE) / SIZE);
    for (let channel = 0; channel < 3; channel++)
      data[i * 4 + channel] = math.lerp(dark[channel], light[channel], amount);
  }
  return pixels({ width: SIZE, height: SIZE, data }, { wrap: 'repeat' });
}

/** Staggered rows of blocks: a point's place in its block, from 0 to 1, and the block's own tone. */
function courses(
  u: number,
  v: number,
  columns: number,
  rows: number,
): { x: number; y: number; tone: number } {
  const row = Math.floor(v * rows);
  const along = u * columns + (row % 2) / 2;
  return { x: along % 1, y: (v * rows) % 1, tone: cell(Math.floor(along), row, columns, rows) };
}

function cobble(u: number, v: number): number {
  const [x, y] = [u * 6, v * 6];
  const stones = Array.from({ length: 9 }, (_, i) => {
    const [column, row] = [Math.floor(x) + (i % 3) - 1, Math.floor(y) + Math.floor(i / 3) - 1];
    const tone = cell(column, row, 6);
    return { tone, distance: math.hypot(column + 0.2 + tone * 0.6 - x, row + 0.2 + ((tone * 97) % 0.6) - y) };
  }).sort((a, b) => a.distance - b.distance);
  const fromJoint = Math.min(1, (stones[1].distance - stones[0].distance) * 6);
  return fromJoint * (0.55 + stones[0].tone * 0.3) + noise(u, v, 64) * 0.15;
}

export const textures = {
  grassImage: paint(
    [74, 112, 48],
    [134, 166, 74],
    (u, v) => noise(u, v, 5) * 0.3 + noise(u, v, 24) * 0.25 + noise(u, v, 128) * 0.45,
  ),
  cobbleImage: paint([104, 94, 82], [196, 184, 166], cobble),
  plasterImage: paint(
    [226, 222, 214],
    [255, 255, 252],
    (u, v) => noise(u, v, 6) * 0.5 + noise(u, v, 64) * 0.5,
  ),
  woodImage: paint(
    [170, 170, 170],
    [255, 255, 255],
    (u, v) => noise(u, v, 24, 2) * 0.7 + noise(u, v, 64, 8) * 0.3,
  ),
  stoneImage: paint([104, 98, 90], [200, 192, 178], (u, v) => {
    const { x, y, tone } = courses(u, v, 3, 6);
    const fromJoint = Math.min(1, Math.min(x, 1 - x) * 24, Math.min(y, 1 - y) * 12);
    return fromJoint * (0.5 + tone * 0.3) + noise(u, v, 32) * 0.2;
  }),
  tileImage: paint([110, 110, 110], [255, 255, 255], (u, v) => {
    const { x, y, tone } = courses(u, v, 6, 6);
    return Math.min(1, Math.min(x, 1 - x) * 12) * (0.3 + y * 0.45) + tone * 0.25;
  }),
};
