// The tileset, its normal map, and the auto-layer rules that lay it.
import { Picture, chance } from '../platformer-assets/picture.js';
import { RGB, paint } from '../pong-assets/paint.js';

const FLOOR = ['#3b3849', '#565366', '#5f5c70', '#686579', '#79768a'];
const BRICK = ['#2f2a3d', '#5c5168', '#6c5f76', '#7b6d82', '#9a8a9c'];
const TOP = ['#15121f', '#3a3449', '#756b85', '#968ba3'];
const [WALL, WATER, CARPET] = [1, 3, 4];
const ANY = 1_000_001;

const tile = (shade) => new Picture(16, 16).fill(shade);

/** Blocks with a dark joint and a light upper edge. Each second course is shifted by `shift`. */
const masonry = (inks, width, height, shift, seed) =>
  tile((x, y) => {
    const course = Math.floor(y / height);
    const along = (x + (course % 2) * shift) % 16;
    const [u, v] = [along % width, y % height];
    if (u === width - 1 || v === height - 1) return inks[0];
    const tone = 1 + Math.floor(chance(along / width + seed * 5, course) * 2);
    if (v === 0 && u < width - 2) return inks[tone + 2];
    return inks[tone + (chance(x + seed * 16, y) > 0.9 ? 1 : 0)];
  });

const slab = (seed) => masonry(FLOOR, seed % 3 ? 16 : 8, seed % 3 === 1 ? 16 : 8, 0, seed);
const CRACK = new Picture(16, 16).stamp(
  4,
  0,
  'k...... .k..... .k..... ..kk... ....k.. ....kkk ...k... ...k... ..k....',
);
const cracked = () => slab(1).fill((x, y) => CRACK.at(x, y) && FLOOR[0]);
const mossy = (seed) =>
  slab(seed).oval(
    7,
    9,
    7,
    5,
    (u, v, x, y) => chance(x + seed, y) > 0.35 + u * u + v * v - 0.2 && (y % 2 ? '#4d6358' : '#59735c'),
  );
const face = (seed) => masonry(BRICK, 8, 4, 4, seed).box(0, 14, 16, 2, (x, y) => (y ? BRICK[0] : BRICK[1]));
const water = (seed) =>
  tile((x, y) => (y % 5 === seed && chance(x / 4 + seed * 4, y) > 0.6 ? '#3f74a0' : '#27537d'));
const carpet = () =>
  tile((x, y) => (Math.abs((x % 8) - 3.5) + Math.abs((y % 8) - 3.5) === 3 ? '#873445' : '#732b40'));

/** A band of colours along one side, from the edge inwards. */
const band = (side, inks) => tile((x, y) => inks[{ north: y, south: 15 - y, west: x, east: 15 - x }[side]]);
const RIM = [TOP[1], TOP[3], TOP[2], TOP[2], TOP[1]];
const corner = (x, y) => new Picture(16, 16).box(x, y, 5, 5, (u, v) => (u % 4 && v % 4 ? TOP[2] : TOP[1]));
const SIDES = { north: [0, -1], south: [0, 1], west: [-1, 0], east: [1, 0] };

/**
 * A rule puts one of its pictures where each `[x, y, value]` holds, a negative value being one that must not be there.
 * As in LDtk, earlier rules lie on top, and one that `breaks` ends the search.
 */
const rule = (tests, pictures, breaks = false) => ({ tests, pictures, breaks });
const isFace = (x) => [
  [x, 0, WALL],
  [x, 1, -WALL],
];
const isTop = [
  [0, 0, WALL],
  [0, 1, WALL],
];

export const RULES = [
  rule(
    isFace(0),
    [0, 1, 2].map((seed) => face(seed).paste(0, 0, band('north', [TOP[3], TOP[2], TOP[1]]))),
    true,
  ),
  ...['north', 'west', 'east'].map((side) => rule([...isTop, [...SIDES[side], -WALL]], [band(side, RIM)])),
  rule([...isTop, ...isFace(-1)], [band('west', RIM)]),
  rule([...isTop, ...isFace(1)], [band('east', RIM)]),
  rule([...isTop, [-1, -1, -WALL]], [corner(0, 0)]),
  rule([...isTop, [1, -1, -WALL]], [corner(11, 0)]),
  rule([[0, 0, WALL]], [tile(TOP[0])], true),
  rule(
    [
      [0, 0, ANY],
      [0, -1, WALL],
    ],
    [band('north', ['#0d0a1899', '#0d0a1866', '#0d0a1844', '#0d0a1822'])],
  ),
  ...Object.entries(SIDES).flatMap(([side, step]) => [
    rule(
      [
        [0, 0, CARPET],
        [...step, -CARPET],
      ],
      [band(side, ['#4a1c30', '#d49a4a', '#6b2438'])],
    ),
    rule(
      [
        [0, 0, WATER],
        [...step, -WATER],
      ],
      [
        band(
          side,
          side === 'north'
            ? [FLOOR[4], BRICK[1], BRICK[1], BRICK[0], BRICK[0], '#1b3a5e', '#1b3a5e']
            : [FLOOR[4], FLOOR[0]],
        ),
      ],
    ),
  ]),
  rule([[0, 0, CARPET]], [carpet()], true),
  rule([[0, 0, WATER]], [1, 2, 3].map(water), true),
  rule(
    [[0, 0, ANY]],
    [...[0, 1, 2, 3, 4, 5, 7, 8, 10, 13, 16, 19, 22, 25].map(slab), cracked(), mossy(2)],
    true,
  ),
];

export const TILES = RULES.flatMap(({ pictures }) => pictures);
export const COLUMNS = 8;
export const ROWS = Math.ceil(TILES.length / COLUMNS);

export function holds(wanted, value) {
  return value !== undefined && (wanted === ANY || (wanted > 0 ? value === wanted : value !== -wanted));
}

export function tileFiles() {
  const sheet = new Picture(COLUMNS * 16, ROWS * 16);
  TILES.forEach((picture, id) => sheet.paste((id % COLUMNS) * 16, Math.floor(id / COLUMNS) * 16, picture));
  // What is lighter stands out further. A tile's neighbours are copies of itself.
  const normals = paint(sheet.width, sheet.height, RGB, (u, v) => {
    const [x, y] = [u + sheet.width / 2 - 0.5, sheet.height / 2 - 0.5 - v];
    const heightAt = (dx, dy) => {
      const color = sheet.at((x & ~15) + ((x + dx) & 15), (y & ~15) + ((y + dy) & 15)) ?? sheet.at(x, y);
      return color?.length === 7 ? parseInt(color.slice(3, 5), 16) / 90 : 0;
    };
    const normal = [heightAt(-1, 0) - heightAt(1, 0), heightAt(0, 1) - heightAt(0, -1), 1];
    return [...normal.map((part) => 0.5 + part / Math.hypot(...normal) / 2), 1];
  });
  return { 'tiles.png': sheet.png(), 'tiles-normals.png': normals };
}
