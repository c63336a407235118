import { pixels } from 'tandem-engine';

export const utf8 = (file) =>
  new TextEncoder().encode(typeof file === 'string' ? file : JSON.stringify(file));
export const blank = (width, height) => pixels({ width, height, data: new Uint8Array(width * height * 4) });

/** Sixteen tiles of 16×16, if `tiles.png` is 64×64. */
export const tileset = (more = {}) => ({
  firstgid: 1,
  name: 'set',
  image: 'tiles.png',
  tilewidth: 16,
  tileheight: 16,
  ...more,
});

/** Rows of numbers, or of digits with a dot for an empty cell. */
export function tileLayer(rows, more = {}) {
  const data = rows.flatMap((row) =>
    typeof row === 'string' ? [...row].map((cell) => Number(cell) || 0) : row,
  );
  return { type: 'tilelayer', name: 'Ground', width: rows[0].length, height: rows.length, data, ...more };
}

export const objectLayer = (objects, more = {}) => ({
  type: 'objectgroup',
  name: 'Things',
  objects,
  ...more,
});

export function mapJson(layers, more = {}) {
  const { width = 4, height = 4 } = layers[0] ?? {};
  const grid = { orientation: 'orthogonal', width, height, tilewidth: 16, tileheight: 16 };
  return { type: 'map', ...grid, tilesets: [tileset()], layers, ...more };
}

export const tmx = (body, attributes = 'width="2" height="2"') => `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" ${attributes} tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
${body}
</map>`;
