import { math } from 'tandem-engine';
import { inEllipse, paint, speckle } from '../../shared/paint';

type Painter = (x: number, y: number) => string | false;

const earth: Painter = (x, y) =>
  speckle(x, y) < 0.08 ? '#5e3b2e' : speckle(y, x) < 0.06 ? '#a06c48' : '#7d5139';
const grass: Painter = (x, y) => (y < 3 + speckle(x, 1) * 3 ? (y ? '#4fa85a' : '#a3e07a') : earth(x, y));
const brick: Painter = (x, y) =>
  y % 8 === 7 || (x + (y & 8)) % 16 === 15 ? '#4a4466' : y % 8 ? '#8b86a8' : '#b5b1cc';
const ramp: Painter = (x, y) => y >= x && grass(x, y - x);
const flower: Painter = (x, y) =>
  inEllipse(x - 8, y - 8, 2.6) < 1
    ? x === 8 && y === 8
      ? '#ffe066'
      : '#ff7aa8'
    : x === 8 && y > 8 && '#3b8248';
const deep: Painter = () => '#3d9be0c0';
const wave =
  (frame: number): Painter =>
  (x, y) => {
    const depth = y - 5 - 1.5 * math.sin(((x + frame * 4) * math.TAU) / 16);
    return depth > 0 && (depth < 1.5 ? '#e3f6ff' : deep(x, y));
  };

/** In the order of their ids in tiles.tsj. */
const TILES = [grass, earth, brick, ramp, flower, deep, ...[0, 1, 2, 3].map(wave)];

export const images = {
  'tiles.png': paint(16 * TILES.length, 16, (x, y) => TILES[x >> 4](x & 15, y)),
  'clouds.png': paint(
    176,
    48,
    (x, y) =>
      [
        [30, 22, 13],
        [48, 22, 18],
        [68, 22, 10],
        [125, 44, 9],
        [140, 44, 13],
      ].some(([left, foot, radius]) => y < foot && inEllipse(x - left, y - foot, radius) < 1) && '#ffffff',
  ),
};
