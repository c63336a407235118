import { RGBA, noise, paint } from '../pong-assets/paint.js';
import { INKS } from './palette.js';

/** From 0 to 1, and the same for the same whole numbers. */
export const chance = (x, y = 0) => noise(Math.floor(x) + 1, Math.floor(y) + 1);

/** Pixel art, from the top left. A colour is `#rrggbb` or a letter of `INKS`; anything falsy draws nothing. */
export class Picture {
  constructor(width, height) {
    Object.assign(this, { width, height, pixels: Array(width * height).fill(null) });
  }

  holds(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  at(x, y) {
    return this.holds(x, y) ? this.pixels[y * this.width + x] : null;
  }

  dot(x, y, color) {
    [x, y] = [Math.round(x), Math.round(y)];
    if (color && this.holds(x, y)) this.pixels[y * this.width + x] = INKS[color] ?? color;
    return this;
  }

  /** `color` may be a function of the place within the box. */
  box(left, top, width, height, color) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) this.dot(left + x, top + y, color.call ? color(x, y) : color);
    }
    return this;
  }

  fill(color) {
    return this.box(0, 0, this.width, this.height, color);
  }

  /** `color` may be a function of the place within the oval, from -1 to 1, and of the pixel. */
  oval(middleX, middleY, radiusX, radiusY, color) {
    return this.fill((x, y) => {
      const [u, v] = [(x + 0.5 - middleX) / radiusX, (y + 0.5 - middleY) / radiusY];
      return u * u + v * v <= 1 && (color.call ? color(u, v, x, y) : color);
    });
  }

  /** Draws rows of letters, parted by white space. A full stop is a gap. */
  stamp(left, top, art) {
    art
      .trim()
      .split(/\s+/)
      .forEach((row, y) => [...row].forEach((ink, x) => this.dot(left + x, top + y, ink !== '.' && ink)));
    return this;
  }

  paste(left, top, other) {
    return this.box(left, top, other.width, other.height, (x, y) => other.at(x, y));
  }

  outlined(color = 'k') {
    const touches = (x, y) =>
      this.at(x - 1, y) || this.at(x + 1, y) || this.at(x, y - 1) || this.at(x, y + 1);
    return new Picture(this.width, this.height).fill((x, y) => this.at(x, y) ?? (touches(x, y) && color));
  }

  png() {
    const { width, height } = this;
    return paint(width, height, RGBA, (x, y) => {
      const color = this.at(x + width / 2 - 0.5, height / 2 - 0.5 - y);
      return color ? [...Buffer.from(`${color.slice(1)}ff`, 'hex')].map((byte) => byte / 255) : [0, 0, 0, 0];
    });
  }
}

/** A strip and its JSON, as Aseprite exports them. Each tag is `{ frames, ms, repeat? }`. */
export function asepriteFiles(name, tags, pivot) {
  const cels = Object.values(tags).flatMap(({ frames, ms }) => frames.map((picture) => ({ picture, ms })));
  const { width: w, height: h } = cels[0].picture;
  const strip = new Picture(w * cels.length, h);
  const whole = { x: 0, y: 0, w, h };
  const frames = cels.map(({ picture, ms }, i) => {
    strip.paste(i * w, 0, picture);
    return {
      filename: `${name} ${i}.aseprite`,
      frame: { ...whole, x: i * w },
      rotated: false,
      trimmed: false,
      spriteSourceSize: whole,
      sourceSize: { w, h },
      duration: ms,
    };
  });
  let next = 0;
  const frameTags = Object.entries(tags).map(([tag, { frames, repeat }]) => ({
    name: tag,
    from: next,
    to: (next += frames.length) - 1,
    direction: 'forward',
    color: '#000000ff',
    repeat: repeat?.toString(),
  }));
  const meta = {
    app: 'https://www.aseprite.org/',
    version: '1.3',
    image: `${name}.png`,
    format: 'RGBA8888',
    size: { w: strip.width, h },
    scale: '1',
    frameTags,
    slices: [{ name: 'body', color: '#0000ffff', keys: [{ frame: 0, bounds: whole, pivot }] }],
  };
  return { [`${name}.png`]: strip.png(), [`${name}.json`]: { frames, meta } };
}
