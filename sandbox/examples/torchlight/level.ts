import { tilemap } from 'tandem-engine/tiled';
import { speckle } from '../../shared/paint';
import { art } from './art';

/** Walls, pillars, crates, torches on the wall above, a gem, a beacon and the hero. */
const PLAN = [
  '########################',
  '#...t.....t..#.........#',
  '#............#..c...c..#',
  '#..o...o..c..#.........#',
  '#.................b....#',
  '#............#.........#',
  '#..o...o.....#..c...c..#',
  '#............#.........#',
  '#####.############.#####',
  '#.......#......t.......#',
  '#.o...o.#..............#',
  '#...g.......h...c..##..#',
  '#.o...o.#..........##..#',
  '#.......#..c...........#',
  '########################',
];
const CLASSES: Record<string, string> = {
  o: 'pillar',
  c: 'crate',
  t: 'torch',
  g: 'gem',
  b: 'beacon',
  h: 'hero',
};

const size = { width: PLAN[0].length, height: PLAN.length };
const cells = PLAN.flatMap((row, y) => [...row].map((mark, x) => ({ mark, x, y })));
const objects = cells
  .filter(({ mark }) => mark in CLASSES)
  .map(({ mark, x, y }, i) => ({
    id: i + 1,
    type: CLASSES[mark],
    x: x * 16 + 8,
    y: y * 16 + 8,
    point: true,
  }));

// What Tiled would save.
const file = {
  type: 'map',
  orientation: 'orthogonal',
  ...size,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, name: 'stone', image: 'tiles.png', tilewidth: 16, tileheight: 16 }],
  layers: [
    {
      type: 'tilelayer',
      name: 'Floor',
      ...size,
      data: cells.map(({ x, y }) => (speckle(x, y) < 0.3 ? 2 : 1)),
    },
    { type: 'tilelayer', name: 'Walls', ...size, data: cells.map(({ mark }) => (mark === '#' ? 3 : 0)) },
    { type: 'objectgroup', name: 'Things', objects },
  ],
};

export const level = tilemap(new TextEncoder().encode(JSON.stringify(file)), {
  files: { 'tiles.png': art.tiles.image },
});
