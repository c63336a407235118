// A tileset for each theme, all laid out alike.
import { Picture, chance } from './picture.js';

export const SIZE = 16;
export const COLUMNS = 8;
const ROWS = 10;

/** The first id of each kind. Ground adds its open sides: 1 top, 2 right, 4 bottom, 8 left. */
export const TILE = {
  ground: 0,
  slope: 16, // rising, falling
  underSlope: 18,
  ledge: 20, // left, middle, right
  spikes: 23,
  deep: 24, // three
  vine: 27,
  plant: 28, // four
  waves: 32, // four frames
  water: 36,
  tree: 48, // 4×4 tiles
  bush: 52, // 2×1
  pillar: 54, // 1×3
  fence: 60,
};

/** Which stone a pixel is on, and whether it is in a joint or on a stone's lit top. */
function masonry(x, y, bricks) {
  if (bricks) {
    const along = (x + (y & 8)) % SIZE;
    return { joint: y % 8 === 7 || along === 15, lit: y % 8 === 0 || along === 0 };
  }
  const stoneAt = (px, py) => {
    const wrapped = (d) => Math.min(Math.abs(d), SIZE - Math.abs(d));
    const far = [
      [3, 2],
      [11, 4],
      [5, 9],
      [14, 11],
      [9, 14],
    ].map(([sx, sy]) => Math.hypot(wrapped(px - sx) * 0.85, wrapped(py - sy)));
    return far.indexOf(Math.min(...far));
  };
  const own = stoneAt(x, y);
  return { joint: own !== stoneAt(x + 1, y) || own !== stoneAt(x, y + 1), lit: own !== stoneAt(x, y - 1) };
}

/** `below` and `inside` give a pixel's distance from the turf and from the nearest bare side. */
function earthTile({ earth, grass, night }, below, inside = () => Infinity) {
  return new Picture(SIZE, SIZE).fill((x, y) => {
    const [depth, side] = [below(x, y), inside(x, y)];
    if (depth < 0 || side < 0 || depth + side < 1) return null;
    const fringe = 4 + Number('0121001221011210'[x]);
    if (depth < fringe) return grass[depth < 1 ? 3 : depth < fringe - 2 ? 2 : depth < fringe - 1 ? 1 : 0];
    if (side < 1 || depth < fringe + 1) return earth[0];
    const { joint, lit } = masonry(x, y, night);
    const near = Math.min(depth - 5, side * 1.3) + chance(x >> 1, y >> 1) * 3;
    const light = near < 8 ? 3 : near < 12 ? 2 : 1;
    return earth[joint ? Math.max(light - 2, 0) : light + (lit && light > 1)];
  });
}

function tree({ leaves, earth }) {
  const picture = new Picture(64, 64);
  for (let y = 26; y < 64; y++) {
    const half = 3 + Math.max(y - 57, 0) * 0.6;
    const left = Math.round(32 + Math.sin(y / 7) * 1.5 - half);
    picture.box(left, y, half * 2, 1, (x) => earth[y < 44 ? 1 : x < 2 ? 3 : chance(x, y >> 2) < 0.3 ? 1 : 2]);
  }
  const clumps = [
    [32, 13, 13],
    [19, 20, 11],
    [45, 20, 11],
    [11, 31, 9],
    [53, 31, 9],
    [32, 25, 11],
    [23, 34, 9],
    [42, 34, 9],
  ];
  return foliage(picture, leaves, clumps);
}

function foliage(picture, colors, clumps) {
  for (const [middleX, middleY, radius] of clumps) {
    picture.oval(middleX, middleY, radius + 1, radius, (u, v, x, y) => {
      const leaf = chance((x + (y & 2)) / 3, y / 2);
      if (Math.hypot(u, v) > 0.85 + leaf * 0.3) return null;
      const light = 1.7 - u * 0.6 - v * 1.4 + (leaf - 0.5) * 0.9;
      return colors[Math.min(Math.max(Math.floor(light), 0), 3)];
    });
  }
  return picture;
}

function plant({ grass, night }, kind) {
  const picture = new Picture(SIZE, SIZE);
  for (let x = 1; x < 15; x += 2) {
    const height = Math.floor(chance(x, kind) * 6) - 1;
    picture.box(x, SIZE - height, 1, height, (_, y) => grass[y ? 2 : 3]);
  }
  const blooms = night ? ['.tt. twtt .gg.', '.l. lwl .g.'] : ['.w. wyw .w.', '.p. pyp .p.'];
  if (kind > 1) picture.box(kind * 5 - 5, 11, 1, 5, grass[1]).stamp(kind * 5 - 6, 9, blooms[kind - 2]);
  return picture;
}

function pillar({ earth, grass }) {
  return new Picture(SIZE, 48).fill((x, y) => {
    if (y < 3 + chance(x / 3, 5) * 7 || (y < 43 && (x < 2 || x > 13))) return null;
    if (chance(x / 2, y / 3) < 0.3 - y / 110) return grass[1];
    return earth[y % 14 === 0 || x % 4 === 1 || x > 12 ? 1 : x < 5 ? 3 : 2];
  });
}

function sheet(theme) {
  const { grass, water, earth } = theme;
  const picture = new Picture(COLUMNS * SIZE, ROWS * SIZE);
  const put = (id, tile) => picture.paste((id % COLUMNS) * SIZE, Math.floor(id / COLUMNS) * SIZE, tile);
  const blank = () => new Picture(SIZE, SIZE);

  for (let open = 0; open < 16; open++) {
    const inside = (x, y) => Math.min(open & 2 ? 15 - x : 99, open & 4 ? 15 - y : 99, open & 8 ? x : 99);
    put(
      TILE.ground + open,
      earthTile(theme, (_, y) => (open & 1 ? y : 99), inside),
    );
  }
  [(x) => 15 - x, (x) => x].forEach((surface, i) => {
    put(
      TILE.slope + i,
      earthTile(theme, (x, y) => y - surface(x)),
    );
    put(
      TILE.underSlope + i,
      earthTile(theme, (x, y) => y + SIZE - surface(x)),
    );
  });
  for (let i = 0; i < 3; i++) {
    const deep = earthTile(theme, () => 99).oval(
      5 + i * 3,
      10 - i * 2,
      2 + i * 0.6,
      2,
      (_, v) => earth[v < -0.3 ? 3 : 2],
    );
    put(TILE.deep + i, deep);
    const plank = blank().box(0, 0, SIZE, 6, (x, y) =>
      x === [0, -1, 15][i] ? 'k' : x % 8 === 7 ? 'sbbddk'[y] : 'snnbdk'[y],
    );
    put(TILE.ledge + i, i === 1 ? plank : plank.stamp(i ? 10 : 2, 6, 'kbdk kbdk .kk.'));
  }
  const spike = '..w.. ..w.. .wgG. .wgG. .wgG. wggGG wggGG';
  put(
    TILE.spikes,
    blank()
      .stamp(1, 9, spike)
      .stamp(10, 9, spike)
      .outlined()
      .paste(0, 0, blank().stamp(5.5, 7, `${spike} wggGG wggGG`).outlined()),
  );
  put(
    TILE.vine,
    blank().fill(
      (x, y) =>
        [3, 8, 12].some((at) => y < 3 + at && (x === at || (x === at + (y & 2) - 1 && y % 2))) &&
        grass[y % 2],
    ),
  );
  for (let i = 0; i < 4; i++) {
    put(TILE.plant + i, plant(theme, i));
    const crest = (x) => 5 + Math.round(Math.sin(((x + i * 4) * Math.PI) / 8));
    put(
      TILE.waves + i,
      blank().fill(
        (x, y) => y >= crest(x) && water[y === crest(x) ? 2 : y < 11 || (y < 14 && (x + y) % 2) ? 1 : 0],
      ),
    );
  }
  put(TILE.water, blank().fill(water[0]).box(3, 5, 4, 1, water[1]).box(10, 12, 3, 1, water[1]));
  put(TILE.tree, tree(theme));
  put(
    TILE.bush,
    foliage(new Picture(32, SIZE), theme.leaves, [
      [16, 11, 9],
      [8, 14, 6],
      [24, 14, 6],
    ]),
  );
  put(TILE.pillar, pillar(theme));
  put(
    TILE.fence,
    blank().fill((x, y) =>
      x % 8 > 2 && x % 8 < 6 && y > 4 ? earth[x % 8 === 3 ? 4 : 3] : (y === 8 || y === 12) && earth[3],
    ),
  );
  return picture;
}

function shaped(id, type, shape) {
  const object = {
    id: 1,
    name: '',
    type: '',
    x: 0,
    y: 0,
    width: 0,
    height: 0,
    rotation: 0,
    visible: true,
    ...shape,
  };
  const layer = { type: 'objectgroup', name: '', draworder: 'index', opacity: 1, visible: true, x: 0, y: 0 };
  return { id, type, objectgroup: { ...layer, objects: [object] } };
}

export function tilesetFiles(theme) {
  const { name } = theme;
  const picture = sheet(theme);
  const slope = (peak) => ({
    polygon: [
      { x: 0, y: SIZE },
      { x: peak, y: 0 },
      { x: SIZE, y: SIZE },
    ],
  });
  const tiles = [
    shaped(TILE.slope, '', slope(SIZE)),
    shaped(TILE.slope + 1, '', slope(0)),
    ...[0, 1, 2].map((i) => shaped(TILE.ledge + i, 'ledge', { width: SIZE, height: 5 })),
    shaped(TILE.spikes, 'spikes', { x: 3, y: 11, width: 10, height: 5 }),
    {
      ...shaped(TILE.waves, 'water', { y: 10, width: SIZE, height: 6 }),
      animation: [0, 1, 2, 3].map((i) => ({ tileid: TILE.waves + i, duration: 160 })),
    },
    { id: TILE.water, type: 'water' },
  ];
  return {
    [`${name}.png`]: picture.png(),
    [`${name}.tsj`]: {
      type: 'tileset',
      version: '1.10',
      name,
      image: `${name}.png`,
      imagewidth: picture.width,
      imageheight: picture.height,
      tilewidth: SIZE,
      tileheight: SIZE,
      margin: 0,
      spacing: 0,
      columns: COLUMNS,
      tilecount: COLUMNS * ROWS,
      tiles,
    },
  };
}
