import { tilemap } from 'tandem-engine/tiled';
import { paint, speckle } from '../../shared/paint';

const PLAN = [
  '##############################',
  '#.......#..........#.........#',
  '#.......#..........#.........#',
  '#..........~~~~....#...###...#',
  '#.......#..~~~~~.......#.....#',
  '#.......#..~~~~~...#...#.....#',
  '###..####...~~~....#...#..####',
  '#.......#..........#...#.....#',
  '#.......####.####..#####.....#',
  '#..##...........#......#.~~..#',
  '#..##...#.......#......#.~~~.#',
  '#.......#..###..###..###..~~.#',
  '#.......#....#...............#',
  '####..###....#....~~.........#',
  '#............#...~~~~..###...#',
  '#............#....~~...#.....#',
  '#......................#.....#',
  '#......................#.....#',
  '##############################',
];

const TILES: Record<string, (x: number, y: number) => string> = {
  floor: (x, y) => (!x || !y ? '#232438' : speckle(x, y) < 0.05 ? '#34364f' : '#2b2d44'),
  mud: (x, y) => (speckle(x >> 1, y) < 0.15 ? '#6b4d33' : '#523a29'),
  wall: (x, y) => (y % 8 === 7 || (x + (y & 8)) % 16 === 15 ? '#4a4466' : y % 8 ? '#77739a' : '#9d99bd'),
};

const size = { width: PLAN[0].length, height: PLAN.length };
const tileSize = { tilewidth: 16, tileheight: 16 };
const layer = (name: string, gidOf: (cell: string) => number): object => ({
  type: 'tilelayer',
  name,
  ...size,
  data: [...PLAN.join('')].map(gidOf),
});
const tiles = Object.keys(TILES).map((type, id) => ({ id, type }));

/** What Tiled would save. */
const file = {
  type: 'map',
  orientation: 'orthogonal',
  ...size,
  ...tileSize,
  tilesets: [{ firstgid: 1, name: 'dungeon', image: 'tiles.png', ...tileSize, tiles }],
  layers: [
    layer('Floor', (cell) => (cell === '~' ? 2 : 1)),
    layer('Walls', (cell) => (cell === '#' ? 3 : 0)),
  ],
};

export const level = tilemap(new TextEncoder().encode(JSON.stringify(file)), {
  files: { 'tiles.png': paint(48, 16, (x, y) => Object.values(TILES)[x >> 4](x & 15, y)) },
});
