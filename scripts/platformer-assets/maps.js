// Turns a drawn level into a Tiled map.
import { BACKDROPS } from './backdrops.js';
import { THEMES } from './palette.js';
import { chance } from './picture.js';
import { COLUMNS, SIZE, TILE } from './tiles.js';

const CLASSES = {
  H: 'hero',
  F: 'flag',
  o: 'coin',
  c: 'crate',
  m: 'mushroom',
  b: 'beetle',
  v: 'bat',
  P: 'lift',
};
/** The first tile, the columns and the rows. */
const SCENERY = { T: [TILE.tree, 4, 4], B: [TILE.bush, 2, 1], I: [TILE.pillar, 1, 3], f: [TILE.fence, 1, 1] };
const NONE = -1;

const property = (name, value) => ({ name, type: typeof value === 'string' ? 'string' : 'int', value });

function solidTile(at, x, y) {
  const sign = at(x, y);
  const isOpen = (dx, dy) => !'#/\\'.includes(at(x + dx, y + dy));
  if (sign === '/' || sign === '\\') return TILE.slope + Number(sign !== '/');
  if (sign === '=') return TILE.ledge + (at(x - 1, y) !== '=' ? 0 : at(x + 1, y) !== '=' ? 2 : 1);
  if (sign === '^') return TILE.spikes;
  if (sign === '~') return at(x, y - 1) === '~' ? TILE.water : TILE.waves;
  if (sign !== '#') return NONE;
  if ('/\\'.includes(at(x, y - 1))) return TILE.underSlope + Number(at(x, y - 1) !== '/');
  const open = isOpen(0, -1) + isOpen(1, 0) * 2 + isOpen(0, 1) * 4 + isOpen(-1, 0) * 8;
  return open || chance(x, y) > 0.2 ? TILE.ground + open : TILE.deep + Math.floor(chance(y, x) * 3);
}

function plantTile(at, x, y) {
  if ('#/\\~^'.includes(at(x, y))) return NONE;
  if (at(x, y - 1) === '#') return TILE.vine;
  return at(x, y + 1) === '#' && chance(x, y) < 0.7 ? TILE.plant + Math.floor(chance(y, x) * 4) : NONE;
}

function objectAt(at, x, y, hints) {
  const hint = hints[at(x, y) - 1];
  const type = hint ? 'hint' : CLASSES[at(x, y)];
  if (!type) return [];
  const track = (dx, dy, sign) => {
    let cells = 0;
    while (at(x + dx * (cells + 1), y + dy * (cells + 1)) === sign) cells++;
    return cells * SIZE;
  };
  const route = [property('right', track(1, 0, '-')), property('up', track(0, -1, '|'))];
  const properties = hint ? [property('text', hint)] : 'vP'.includes(at(x, y)) ? route : undefined;
  const place = { x: (x + 0.5) * SIZE, y: (y + 0.5) * SIZE, width: 0, height: 0, rotation: 0 };
  return [{ name: '', type, point: true, visible: true, ...place, properties }];
}

export function mapFile({ name, hints, stretches }) {
  const parts = stretches.map((stretch) => stretch.trim().split(/\s+/));
  const rows = parts[0].map((_, y) => parts.map((part) => part[y]).join(''));
  const [width, height] = [rows[0].length, rows.length];
  if (rows.some((row) => row.length !== width)) throw new Error(`The rows of ${name} differ in length.`);
  // Past its edges, the level goes on as it ends.
  const at = (x, y) => rows[Math.min(Math.max(y, 0), height - 1)][Math.min(Math.max(x, 0), width - 1)];
  const cells = rows.flatMap((row, y) => [...row].map((_, x) => [x, y]));

  const scenery = cells.map(() => NONE);
  for (const [x, y] of cells) {
    const [first, across, down] = SCENERY[at(x, y)] ?? [0, 0, 0];
    for (let i = 0; i < across * down; i++) {
      const [column, row] = [i % across, Math.floor(i / across)];
      scenery[(y - down + 1 + row) * width + x - (across >> 1) + column] = first + row * COLUMNS + column;
    }
  }
  const objects = cells.flatMap(([x, y]) => objectAt(at, x, y, hints));
  const tiles = (name, ids) => ({ type: 'tilelayer', name, width, height, data: ids.map((id) => id + 1) });
  // Where the camera rests on the lowest ground.
  const originY = height * SIZE - 96;
  const layers = [
    ...BACKDROPS.map((backdrop) => ({
      type: 'imagelayer',
      name: backdrop.name,
      image: `${name}-${backdrop.name}.png`,
      imagewidth: backdrop.width,
      imageheight: backdrop.height,
      offsetx: -backdrop.width / 2,
      offsety: originY + backdrop.top,
      parallaxx: backdrop.parallax,
      parallaxy: backdrop.parallax,
      repeatx: true,
    })),
    tiles('scenery', scenery),
    tiles(
      'plants',
      cells.map(([x, y]) => plantTile(at, x, y)),
    ),
    {
      type: 'objectgroup',
      name: 'things',
      draworder: 'index',
      objects: objects.map((object, i) => ({ id: i + 1, ...object })),
    },
    tiles(
      'ground',
      cells.map(([x, y]) => solidTile(at, x, y)),
    ),
  ];
  return {
    [`${name}.tmj`]: {
      type: 'map',
      version: '1.10',
      orientation: 'orthogonal',
      renderorder: 'right-down',
      infinite: false,
      width,
      height,
      tilewidth: SIZE,
      tileheight: SIZE,
      backgroundcolor: THEMES.find((theme) => theme.name === name).sky[0],
      parallaxoriginx: 0,
      parallaxoriginy: -originY,
      nextlayerid: layers.length + 1,
      nextobjectid: objects.length + 1,
      tilesets: [{ firstgid: 1, source: `${name}.tsj` }],
      layers: layers.map((layer, i) => ({ id: i + 1, x: 0, y: 0, opacity: 1, visible: true, ...layer })),
    },
  };
}
