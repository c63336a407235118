import { type ImageAsset, Random, math, pixels } from 'tandem-engine';

const SIZE = 128;
const BRICK_WIDTH = 64;
const BRICK_HEIGHT = 32;
/** Texels. */
const BEVEL = 4;

const random = new Random('bricks');
const grain = Float32Array.from({ length: SIZE * SIZE }, () => random.next());

/** Texels from the left of the row's first brick; every other row is shifted by half a brick. */
function along(x: number, y: number): number {
  return (x + SIZE + (Math.floor(y / BRICK_HEIGHT) % 2 ? BRICK_WIDTH / 2 : 0)) % SIZE;
}

function heightAt(x: number, y: number): number {
  const [u, v] = [along(x, y) % BRICK_WIDTH, (y + SIZE) % BRICK_HEIGHT];
  return math.clamp((Math.min(u, BRICK_WIDTH - 1 - u, v, BRICK_HEIGHT - 1 - v) - 1) / BEVEL, 0, 1);
}

function map(content: 'color' | 'data', texel: (x: number, y: number) => number[]): ImageAsset {
  const data = new Uint8ClampedArray(SIZE * SIZE * 4).fill(255);
  for (let i = 0; i < SIZE * SIZE; i++) data.set(texel(i % SIZE, Math.floor(i / SIZE)), i * 4);
  return pixels({ width: SIZE, height: SIZE, data }, { wrap: 'repeat', content });
}

const heightMap = map('data', (x, y) => [heightAt(x, y) * 255]);

export const bricks = {
  colorMap: map('color', (x, y) => {
    const brick = Math.floor(along(x, y) / BRICK_WIDTH) + 2 * Math.floor(y / BRICK_HEIGHT);
    const shade = 0.7 + 0.3 * grain[brick] + 0.15 * grain[y * SIZE + x];
    return (heightAt(x, y) ? [168, 88, 62] : [130, 122, 112]).map((channel) => channel * shade);
  }),
  normalMap: map('data', (x, y) => {
    const slope = [heightAt(x - 1, y) - heightAt(x + 1, y), heightAt(x, y + 1) - heightAt(x, y - 1), 0.5];
    return slope.map((part) => 127.5 + (127.5 * part) / math.hypot(slope[0], slope[1], slope[2]));
  }),
  heightMap,
};
