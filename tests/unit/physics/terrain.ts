import { tilemap } from 'tandem-engine/tiled';
import { blank, mapJson, tileLayer, tileset, utf8 } from '../../support/tiled-maps';

const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const shaped = (object) => ({
  objectgroup: { type: 'objectgroup', objects: [{ id: 1, x: 0, y: 0, ...object }] },
});
const rising = shaped({ polygon: points([0, 16], [16, 0], [16, 16]) });

const TILES = {
  '#': {},
  i: { type: 'ice' },
  '/': rising,
  '\\': shaped({ polygon: points([0, 0], [16, 16], [0, 16]) }),
  // A full cell that is drawn as a polygon, and so is never merged.
  o: shaped({ polygon: points([0, 0], [16, 0], [16, 16], [0, 16]) }),
  // The same with a notch in its underside, which makes it concave.
  n: shaped({ polygon: points([0, 0], [16, 0], [16, 16], [8, 8], [0, 16]) }),
  '-': { type: 'ledge' },
  '=': { type: 'plank' },
  _: { type: 'ledge', ...shaped({ polyline: points([0, 0], [16, 0]) }) },
  r: { type: 'ledge', ...rising },
  '~': { type: 'water' },
  '^': { type: 'lava' },
};

export const CLASSES = {
  ledge: { oneWay: true },
  plank: { oneWay: true },
  water: { sensor: true },
  lava: { sensor: true },
};

/** The tile that a character of `TILES` stands for, or 0. */
export const gidOf = (cell) => Object.keys(TILES).indexOf(cell) + 1;

/** A map of 16 by 16 tiles with the layer "Ground". Its top left corner is at the origin. */
export function terrain(rows) {
  const tiles = Object.values(TILES).map((tile, id) => ({ id, ...tile }));
  const layer = tileLayer(rows.map((row) => [...row].map(gidOf)));
  const file = mapJson([layer], { tilesets: [tileset({ tiles })] });
  return tilemap(utf8(file), { files: { 'tiles.png': blank(64, 64) } });
}
