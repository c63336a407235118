// Each export makes one PNG. White and grey images get their colour from the sprite's tint.
import { GREY_ALPHA, RGB, RGBA, clamp, mix, noise, paint } from './paint.js';

const mixColors = (from, to, share) => from.map((channel, i) => mix(channel, to[i], clamp(share)));
const bell = (distance, width) => Math.exp(-((distance / width) ** 2));
const white = (alpha) => [1, 1, 1, alpha];
/** How much of a pixel a shape covers, from the signed distance to its edge. */
const coverage = (distance) => clamp(0.5 - distance);

function toBox(x, y, halfWidth, halfHeight, radius) {
  const [overX, overY] = [Math.abs(x) - halfWidth + radius, Math.abs(y) - halfHeight + radius];
  return Math.hypot(Math.max(overX, 0), Math.max(overY, 0)) + Math.min(Math.max(overX, overY), 0) - radius;
}

function toPath(x, y, points) {
  let nearest = Infinity;
  for (let i = 1; i < points.length; i++) {
    const [[fromX, fromY], [toX, toY]] = [points[i - 1], points[i]];
    const [runX, runY] = [toX - fromX, toY - fromY];
    const along = clamp(((x - fromX) * runX + (y - fromY) * runY) / (runX ** 2 + runY ** 2));
    nearest = Math.min(nearest, Math.hypot(x - fromX - runX * along, y - fromY - runY * along));
  }
  return nearest;
}

/** Points from text such as '0,0 10,5'. */
const path = (text) => text.split(' ').map((point) => point.split(',').map(Number));

function arc(x, y, radius, fromDegrees, toDegrees) {
  return Array.from({ length: 97 }, (_, i) => {
    const angle = (mix(fromDegrees, toDegrees, i / 96) * Math.PI) / 180;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

const clouds = (x, y) =>
  [1, 2, 4, 8, 16].reduce((sum, octave) => sum + noise(x * octave + octave, y * octave) / octave / 2, 0);

export const nebula = () =>
  paint(384, 256, RGB, (x, y) => {
    const swirl = clouds(x / 90 + 7, y / 90 + 3) * 1.4;
    // Thinner in the middle, where the ball must stand out.
    const clearing = 1 - 0.55 * bell(Math.hypot(x / 1.5, y) ** 2, 105 ** 2);
    const density = clouds(x / 70 + swirl, y / 70 + swirl + 20) ** 2 * 2.2 * clearing;
    const blue = density * bell(Math.hypot(x + 130, (y + 45) * 1.2), 135);
    const pink = density * bell(Math.hypot(x - 135, (y - 50) * 1.2), 125);
    return [0.016 + pink * 0.36, 0.018 + blue * 0.2 + pink * 0.04, 0.06 + blue * 0.42 + pink * 0.3, 1];
  });

export const glow = () =>
  paint(128, 128, GREY_ALPHA, (x, y) => white(clamp(1 - Math.hypot(x, y) / 63) ** 2.6));

export const star = () =>
  paint(48, 48, GREY_ALPHA, (x, y) => {
    const ray = (along, across) => bell(across, 1.2) * clamp(1 - Math.abs(along) / 23) ** 2;
    return white(bell(Math.hypot(x, y), 4) + bell(Math.hypot(x, y), 10) * 0.25 + ray(x, y) + ray(y, x));
  });

/** A comet's tail, with its head at the right. */
export const trail = () =>
  paint(256, 32, GREY_ALPHA, (x, y) => {
    const strength = x / 256 + 0.5;
    return white(strength ** 1.4 * clamp(1 - (y / mix(3, 15, strength)) ** 2) ** 1.5);
  });

/** A ribbed casing around a lit core. */
export const paddle = () =>
  paint(52, 240, GREY_ALPHA, (x, y) => {
    const edge = toBox(x, y, 25, 119, 18);
    const rib = 0.5 + 0.5 * Math.tanh(3 * Math.cos(((Math.abs(y) + Math.abs(x) * 0.7) * Math.PI) / 9));
    const casing = Math.abs(y) > 94 ? 0.9 : mix(0.3, 0.62, rib);
    const lit = Math.max(coverage(-edge - 5), coverage(toBox(x, y, 4, 76, 4)));
    const grey = mix(casing + bell(x, 10) * 0.2, 1, lit);
    return [grey, grey, grey, coverage(edge)];
  });

/** The word in neon tubes, with a ball in the O. */
export function logo() {
  const letters = [
    [...path('-375,-84 -375,84'), ...arc(-290, 32, 52, 90, -90), [-335, -20]],
    arc(-108, 0, 86, 0, 360),
    path('32,-84 32,84 162,-84 162,84'),
    [...arc(300, 0, 86, 48, 355), [312, -7]],
  ];
  return paint(920, 320, RGBA, (x, y) => {
    const upright = x - y * 0.14;
    const toTube = Math.min(...letters.map((points) => toPath(upright, y, points))) - 15;
    const edge = Math.min(toTube, Math.hypot(x + 108, y) - 21);
    const across = Math.round(x / 8) / 36;
    const hue = mixColors([0.55, 0.45, 1], x < 0 ? [0.2, 0.88, 1] : [1, 0.3, 0.66], Math.abs(across));
    const halo = 0.55 * clamp(1 - edge / 56) ** 3;
    return edge > 56 ? [0, 0, 0, 0] : [...mixColors(hue, [1, 1, 1], -(edge + 3) / 7), halo + coverage(edge)];
  });
}

/** A row of 64-pixel cells: pause, fullscreen, sound, muted. */
export function icons() {
  const speaker = path('-20,-7 -20,7 -12,7 -1,17 -1,-17 -12,-7 -20,-7');
  const corner = path('8,18 18,18 18,8');
  const cells = [
    (x, y) => toBox(Math.abs(x) - 10, y, 3, 17, 1),
    (x, y) => toPath(Math.abs(x), Math.abs(y), corner),
    (x, y) =>
      Math.min(...[speaker, arc(0, 0, 11, -35, 35), arc(0, 0, 21, -45, 45)].map((p) => toPath(x, y, p))),
    (x, y) => Math.min(toPath(x, y, speaker), toPath(x, Math.abs(y), path('9,7 16,0 23,7'))),
  ];
  return paint(256, 64, GREY_ALPHA, (x, y) =>
    white(coverage(cells[Math.floor((x + 128) / 64)](((x + 128) % 64) - 32, y) - 2.4)),
  );
}
