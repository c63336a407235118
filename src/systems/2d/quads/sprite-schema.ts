import { bool, color, f32 } from '../../../ecs/fields';
import type { Columns } from '../../../ecs/schema';
import { asset } from '../../core/assets/assets';
import { blendField } from '../../core/quads/quad-writer';

export const spriteSchema = {
  image: asset('image'),
  /** World units. With neither given, a texel is a unit; with one, the other keeps the proportions. */
  width: f32(),
  height: f32(),
  /** The point of the sprite that lies at the entity's position, from 0 (left, bottom) to 1 (right, top). */
  anchorX: f32(0.5),
  anchorY: f32(0.5),
  /** Multiplies the image. */
  tint: color(),
  /** How far, from 0 to 1, the image's colours give way to `flashColor`. */
  flash: f32(),
  flashColor: color(),
  /** These mirror the image within the sprite's own rectangle. */
  flipX: bool(),
  flipY: bool(),
  blend: blendField,
  /** The part of the image to show, in texels from its top left. A size of 0 is the image's own. */
  regionX: f32(),
  regionY: f32(),
  regionWidth: f32(),
  regionHeight: f32(),
};

export type SpriteColumns = Columns<typeof spriteSchema>;

/** From the `width` and `height` fields and the region's size in texels. */
export function spriteWidth(width: number, height: number, across: number, down: number): number {
  return width || (height ? (height * across) / down : across);
}

export function spriteHeight(width: number, height: number, across: number, down: number): number {
  return spriteWidth(height, width, down, across);
}
