import { type ImageAsset, math, pixels } from 'tandem-engine';

const SIZE = 256;

/** `paint` takes a point from -1 to 1, with y down, and gives RGBA bytes. */
function painted(paint: (x: number, y: number) => number[]): ImageAsset {
  const data = new Uint8ClampedArray(SIZE * SIZE * 4);
  const along = (texel: number): number => ((texel + 0.5) / SIZE) * 2 - 1;
  for (let i = 0; i < SIZE * SIZE; i++) data.set(paint(along(i % SIZE), along(Math.floor(i / SIZE))), i * 4);
  return pixels({ width: SIZE, height: SIZE, data });
}

/** 1 where a distance is negative, with a texel's worth of edge. */
const inside = (distance: number): number => math.clamp(0.5 - (distance * SIZE) / 2, 0, 1);

export const wood = painted((x, y) => {
  const outwards = Math.max(Math.abs(x), Math.abs(y));
  const isFrame = outwards > 0.78;
  const [across, along] = isFrame && Math.abs(y) > 0.78 ? [y, x] : [x, y];
  const plank = Math.floor(across / 0.39);
  const grain = math.sin(across * 110 + 2.5 * math.sin(along * 4 + plank * 5) + 2 * math.sin(across * 31));
  const gap = isFrame ? Math.abs(Math.abs(y) - 0.78) : Math.abs(x - Math.round(x / 0.39) * 0.39);
  const shadow = isFrame ? 1.15 : Math.min(0.95, 0.6 + (0.78 - outwards) * 4) + 0.04 * math.sin(plank * 7);
  const nail = inside(math.hypot(Math.abs(x) - 0.89, Math.abs(y) - 0.89) - 0.035);
  const light = shadow * (1 + 0.06 * grain) * (1 - 0.5 * inside(gap - 0.01)) * (1 - 0.65 * nail);
  return [205 * light, 146 * light, 84 * light, 255];
});

export const face = painted((x, y) => {
  const away = math.hypot(x, y);
  const eyes = math.hypot(Math.abs(x) - 0.22, (y + 0.18) * 0.6) - 0.07;
  const mouth = y > 0.14 ? Math.abs(away - 0.38) - 0.04 : 1;
  const skin = 1 - inside(Math.min(eyes, mouth, 0.6 - away));
  return [40 + 215 * skin, 26 + 190 * skin, 20 + 30 * skin, 255 * inside(away - 0.65)];
});
