import { type ImageAsset, math, pixels } from 'tandem-engine';
import { inEllipse, paint, speckle } from '../../shared/paint';

/** For a texel: its height in texels, and its colour. */
type Surface = (x: number, y: number) => readonly [height: number, color: string | false];

const pick = (colors: string[], x: number, y: number): string =>
  colors[Math.floor(speckle(x, y) * colors.length)];

/** Stones with rounded edges, each row shifted against the last. */
const stones =
  (width: number, height: number, seed: number, joint: string, colors: string[]): Surface =>
  (x, y) => {
    const row = Math.floor(y / height);
    const shifted = (x + (row % 2) * (width / 2)) & 15;
    const [across, down] = [shifted % width, y % height];
    const inset = Math.min(across, down, width - across, height - down);
    if (!inset) return [0, joint];
    const stone = pick(colors, Math.floor(shifted / width) + seed, row + seed);
    return [Math.min(inset, 2) * 0.45 + speckle(x + seed * 16, y) * 0.22, stone];
  };

const FLOOR = ['#8c8479', '#857d74', '#938a7d', '#7f7972'];
const TILES = [
  stones(16, 8, 1, '#57514d', FLOOR),
  stones(8, 8, 5, '#57514d', FLOOR),
  stones(8, 4, 3, '#4b4a60', ['#b3b0c4', '#a3a1b8', '#c0bccc']),
];
const tiles: Surface = (x, y) => TILES[x >> 4](x & 15, y);

const ball =
  (radius: number, colorAt: (out: number, x: number) => string): Surface =>
  (x, y) => {
    const out = inEllipse(x - 7.5, y - 7.5, radius);
    return [out < 1 ? radius * 0.7 * Math.sqrt(1 - out * out) : 0, out < 1 && colorAt(out, x)];
  };
const pillar = ball(7.5, (out) => (out > 0.85 ? '#8f8ca3' : '#c9c5d6'));
const hero = ball(5.5, (_, x) => (x > 9 ? '#ffe9c4' : '#3fa7d6'));
const crate: Surface = (x, y) => {
  const isFrame = Math.min(x, y, 13 - x, 13 - y) < 2 || Math.abs(x - y) < 2;
  return isFrame ? [1.4, '#d09a5b'] : x % 3 ? [0.6, '#a9713d'] : [0, '#7c4f2b'];
};

/** A picture and its normal map. The slopes of each square of `height` texels wrap round, as those of a tile must. */
function sculpt(width: number, height: number, surface: Surface): { image: ImageAsset; normals: ImageAsset } {
  const data = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    const heightAt = (right: number, down: number): number =>
      surface(x - (x % height) + ((x + right + height) % height), (y + down + height) % height)[0];
    const normal = [(heightAt(-1, 0) - heightAt(1, 0)) / 2, (heightAt(0, 1) - heightAt(0, -1)) / 2, 1];
    const length = math.hypot(normal[0], normal[1], 1);
    data.set([...normal.map((part) => 128.5 + (127 * part) / length), 255], i * 4);
  }
  return {
    image: paint(width, height, (x, y) => surface(x, y)[1]),
    normals: pixels({ width, height, data }, { content: 'data' }),
  };
}

export const art = {
  tiles: sculpt(16 * TILES.length, 16, tiles),
  pillar: sculpt(16, 16, pillar),
  hero: sculpt(16, 16, hero),
  crate: sculpt(14, 14, crate),
};
