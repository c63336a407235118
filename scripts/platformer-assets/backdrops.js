// The pictures behind a level. All join up from left to right.
import { Picture, chance } from './picture.js';

const WIDTH = 512;

/** From the back: `top` is in pixels below the middle of the view, and `parallax` the share of the camera's movement. */
export const BACKDROPS = [
  { name: 'sky', draw: sky, height: 240, top: -120, parallax: 0 },
  { name: 'clouds', draw: clouds, height: 64, top: -84, parallax: 0.06 },
  { name: 'peaks', draw: peaks, height: 110, top: -42, parallax: 0.12 },
  { name: 'woods', draw: woods, height: 150, top: -14, parallax: 0.3 },
].map((backdrop) => ({ ...backdrop, width: WIDTH }));

const wave = (x, times, phase = 0) => Math.sin((x / WIDTH) * times * 2 * Math.PI + phase);

function sky(picture, { sky: bands, orb, night }) {
  picture.fill((x, y) => {
    const dither = [0, 0.5, 0.75, 0.25][(x % 2) + (y % 2) * 2] * 0.4;
    return bands[Math.min(Math.max(Math.floor((y - 22) / 19 + dither), 0), bands.length - 1)];
  });
  for (let i = 0; night && i < 150; i++) {
    const [x, y] = [chance(i, 1) * WIDTH, chance(i, 2) * 125];
    if (i % 12) picture.dot(x, y, i % 3 ? bands[6] : orb[0]);
    else picture.stamp(x, y, '.G. GwG .G.');
  }
  if (!night) return picture.oval(330, 96, 24, 24, orb[0]).oval(330, 96, 20, 20, orb[1]);
  picture
    .oval(335, 68, 22, 22, bands[3])
    .oval(335, 68, 17, 17, (u, v) => orb[Math.hypot(u + 0.2, v + 0.15) < 1 ? 1 : 0]);
  for (const [x, y, radius] of [
    [329, 62, 3],
    [340, 72, 4],
    [330, 75, 2],
  ])
    picture.oval(x, y, radius, radius, orb[0]);
}

function clouds(picture, { cloud }) {
  for (const [x, base, puffs] of [
    [30, 28, 5],
    [150, 54, 4],
    [245, 20, 3],
    [330, 46, 6],
    [450, 16, 3],
  ]) {
    for (let i = 0; i < puffs; i++) {
      const radius = 4 + Math.sin(((i + 0.5) / puffs) * Math.PI) * (3 + chance(x, i) * puffs * 1.4);
      picture.oval(
        x + i * 11,
        base - 1,
        radius * 1.5,
        radius,
        (u, v, _, y) => y < base && cloud[y > base - 3 || u * 0.6 - v < -0.1 ? 0 : 1],
      );
    }
  }
}

function peaks(picture, { peaks: [shade, light, snow] }) {
  for (const [x, top] of [
    [130, 26],
    [395, 30],
    [270, 22],
    [50, 4],
    [200, 14],
    [330, 38],
    [455, 10],
  ]) {
    picture.fill((column, y) => {
      const across = ((column - x + WIDTH * 1.5) % WIDTH) - WIDTH / 2;
      const depth = y - top;
      if (depth < Math.abs(across) * 0.78 + wave(column, 31, x) * 1.3 + wave(column, 13) * 2) return null;
      const isLit = across > Math.sin(depth / 4 + x) * 3 + depth * 0.18;
      if (y < 27 + wave(column, 60) * 2 + wave(column, 23) * 3) return isLit ? snow : light;
      return isLit ? light : shade;
    });
  }
}

function woods(picture, { woods: colors, night }) {
  colors.forEach((color, row) => {
    const ground = (x) => Math.round(40 + row * 24 + wave(x, 2, row * 2) * 8 + wave(x, 5, row) * 4);
    picture.fill((x, y) => y >= ground(x) && color);
    for (let x = 0; x < WIDTH; x += 8) {
      const height = Math.floor(10 + row * 6 + chance(x, row) * 15);
      const isTower = night && x % 152 === 56 + row * 40;
      const fir = (u, y) => Math.abs(u - 12) <= y * 0.2 + (y % 5) * 0.4 && color;
      const tower = (u, y) =>
        u > 3 &&
        u < 19 &&
        (y > 3 || u % 6 > 3 || u % 6 < 1) &&
        (u > 9 && u < 13 && y % 14 > 8 && y < 28 ? (row ? 'a' : 'n') : color);
      for (const shift of [-WIDTH, 0, WIDTH]) {
        if (isTower) picture.box(x + shift - 12, ground(x) - 36, 24, 44, tower);
        else if (chance(x, row + 7) < 0.7)
          picture.box(x + shift - 12, ground(x) - height + 3, 24, height, fir);
      }
    }
  });
}

export function backdropFiles(theme) {
  const files = BACKDROPS.map(({ name, draw, width, height }) => {
    const picture = new Picture(width, height);
    draw(picture, theme);
    return [`${theme.name}-${name}.png`, picture.png()];
  });
  return Object.fromEntries(files);
}
