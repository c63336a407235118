// Shared with the benchmark's peers, so that all draw the same scene.
export const WIDTH = 800;
export const HEIGHT = 600;
export const SPRITE_SIZE = 4;
export const CUBE_SIZE = 5;
/** Pixels a second along each axis, at most. */
export const MAX_SPEED = 120;

/** The RGBA bytes of the nth texture: one bright colour, different for each. */
export function textureBytes(index: number): Uint8Array<ArrayBuffer> {
  const color = [97, 57, 151].map((step, channel) => 64 + ((index * step + channel * 80) % 191));
  return Uint8Array.from({ length: SPRITE_SIZE * SPRITE_SIZE * 4 }, (_, i) => color[i % 4] ?? 255);
}
