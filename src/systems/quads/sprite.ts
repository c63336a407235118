import type { Texture } from '../../assets/source';
import { component } from '../../ecs/component';
import { bool, color, f32 } from '../../ecs/fields';
import * as Quad from '../../frame/quads';
import { asset } from '../assets/assets';
import { type Drawer, type ExtractorType, type Scene, drawable } from '../extraction/scene';
import { Transform } from '../transform/transform';
import { BLEND_FLAGS, RANK, blendField, packFlash, quadExtractor } from './quad-writer';

const schema = {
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

/** Draws an image, or a region of one. */
export const Sprite = drawable(component('Sprite', schema, { with: [Transform] }), RANK.sprite, createDrawer);

/** Each image asset's id, width and height by its code, looked up once a frame. The id is 0 until it is ready. */
const imageTable: ExtractorType<{ table: Int32Array; beginFrame(): void }> = {
  renderer: 'quads',
  create({ world: { assets } }) {
    const table = new Int32Array((assets.declared.length + 1) * 3);
    const beginFrame = (): void =>
      assets.declared.forEach(([, { kind }], index) => {
        const texture = kind === 'image' ? assets.valueOf<Texture>(index + 1) : undefined;
        table.set(texture ? [texture.id, texture.width, texture.height] : [0], (index + 1) * 3);
      });
    return { table, beginFrame };
  },
};

function createDrawer(scene: Scene): Drawer {
  const quads = scene.use(quadExtractor);
  const { table } = scene.use(imageTable);
  const sprite = scene.world.columns(Sprite);

  return (entities, from, to) => {
    const { image, width, height, anchorX, anchorY, tint, flash, flashColor, flipX, flipY, blend } = sprite;
    const { regionX, regionY, regionWidth, regionHeight } = sprite;
    for (let i = from; i < to; i++) {
      const e = entities[i];
      const row = image[e] * 3;
      if (!table[row]) continue;
      const left = regionX[e];
      const top = regionY[e];
      const across = regionWidth[e] || table[row + 1];
      const down = regionHeight[e] || table[row + 2];
      quads.width = width[e] || (height[e] ? (height[e] * across) / down : across);
      quads.height = height[e] || (quads.width * down) / across;
      quads.centerX = (0.5 - anchorX[e]) * quads.width;
      quads.centerY = (0.5 - anchorY[e]) * quads.height;

      const fitsIntegers =
        (left & 0xffff) === left &&
        (top & 0xffff) === top &&
        (across & 0xffff) === across &&
        (down & 0xffff) === down;
      const flags =
        Quad.KIND_SPRITE |
        BLEND_FLAGS[blend[e]] |
        (flipX[e] ? Quad.FLAG_FLIP_X : 0) |
        (flipY[e] ? Quad.FLAG_FLIP_Y : 0) |
        (fitsIntegers ? 0 : Quad.FLAG_FLOAT_REGION | Quad.FLAG_EXTRA);
      const at = quads.add(e, flags, table[row]);
      if (at < 0) continue;

      const { words, floats } = quads.stream;
      words[at + Quad.COLOR] = quads.fade(tint[e], e);
      words[at + Quad.SECOND_COLOR] = packFlash(flash, flashColor, e);
      words[at + Quad.PARAMETER_A] = left | (top << 16);
      words[at + Quad.PARAMETER_B] = across | (down << 16);
      if (fitsIntegers) continue;
      floats[at + Quad.EXTRA_VECTOR] = left;
      floats[at + Quad.EXTRA_VECTOR + 1] = top;
      floats[at + Quad.EXTRA_VECTOR + 2] = across;
      floats[at + Quad.EXTRA_VECTOR + 3] = down;
    }
  };
}
