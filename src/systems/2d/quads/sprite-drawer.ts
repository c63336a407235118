import type { Texture } from '../../../assets/source';
import type { ComponentView } from '../../../ecs/views';
import * as Quad from '../../../frame/quads';
import type { Drawer, ExtractorType, RenderScene } from '../../core/extraction/scene';
import {
  BLEND_FLAGS,
  UNCHANGED_SIZE,
  fade,
  isWholeTexel,
  packAngles,
  packFlash,
  quadExtractor,
} from '../../core/quads/quad-writer';
import { ANCHORS, ANGLES, FLAGS, PAINTS, REGIONS, SCALES, SIZES, SpriteFeatures } from './sprite-features';
import { type SpriteColumns, spriteHeight, spriteWidth } from './sprite-schema';

/** Each image asset's id, width and height by its code, looked up once a frame. The id is 0 until it is ready. */
const imageTable: ExtractorType<{ table: Int32Array; beginFrame(): void }> = {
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

export function createSpriteDrawer(scene: RenderScene, store: ComponentView, sprite: SpriteColumns): Drawer {
  const features = new SpriteFeatures(scene, store, sprite);
  const quads = scene.use(quadExtractor);
  const { listedIn } = quads;
  const { table } = scene.use(imageTable);
  const { image, width, height, anchorX, anchorY, tint, flash, flashColor, flipX, flipY, blend } = sprite;
  const { regionX, regionY, regionWidth, regionHeight } = sprite;
  const { graph } = scene;
  const { opacity } = graph;

  const flagsOf = (e: number): number =>
    Quad.KIND_SPRITE |
    BLEND_FLAGS[blend[e]] |
    (flipX[e] ? Quad.FLAG_FLIP_X : 0) |
    (flipY[e] ? Quad.FLAG_FLIP_Y : 0);

  /** Draws any sprite. */
  function drawOne(e: number): void {
    const row = image[e] * 3;
    if (!table[row]) return;
    quads.regionX = regionX[e];
    quads.regionY = regionY[e];
    const across = (quads.regionWidth = regionWidth[e] || table[row + 1]);
    const down = (quads.regionHeight = regionHeight[e] || table[row + 2]);
    quads.width = spriteWidth(width[e], height[e], across, down);
    quads.height = spriteHeight(width[e], height[e], across, down);
    quads.centerX = (0.5 - anchorX[e]) * quads.width;
    quads.centerY = (0.5 - anchorY[e]) * quads.height;
    const at = quads.addSprite(e, flagsOf(e), table[row]);
    if (at < 0) return;
    const { words } = quads.records.details;
    words[at + Quad.COLOR] = fade(tint[e], opacity[e]);
    words[at + Quad.SECOND_COLOR] = packFlash(flash, flashColor, e);
  }

  /**
   * Draws the sprites of a flat scene several times faster, in a loop that calls nothing that is not inlined. It
   * stops at one that needs the writer's help, gets that, and returns where to go on.
   */
  function drawRun(entities: Uint32Array, from: number, to: number, used: number): number {
    const { records } = quads;
    const { count: first, room, detailedRoom } = records;
    const places = records.places.floats;
    const { words: formWords, floats: formFloats } = records.forms;
    const { words, floats } = records.details;
    const { x, y, z, angle, scaleX, scaleY } = graph.current;
    const { x: oldX, y: oldY, angle: oldAngle, scaleX: oldScaleX, scaleY: oldScaleY } = graph.previous;
    const { bounds } = scene.frustum;
    const middleX = (bounds[0] + bounds[2]) / 2;
    const middleY = (bounds[1] + bounds[3]) / 2;
    const halfWidth = bounds[2] - middleX;
    const halfHeight = bounds[3] - middleY;
    const span = quads.openSpanFor(0);
    let count = first;
    let holds = Quad.HOLDS_PLAIN_SPRITES;
    let moves = false;
    /** The flags and texture of a sprite for which the writer must make room. */
    let waiting = 0;
    let i = from;
    for (; i < to; i++) {
      const e = entities[i];
      const row = image[e] * 3;
      const texture = table[row];
      const alpha = used & PAINTS ? opacity[e] : 1;
      if (texture === 0 || alpha === 0) continue;
      let left = 0;
      let top = 0;
      let across = table[row + 1];
      let down = table[row + 2];
      let isWholeImage = true;
      if (used & REGIONS) {
        const areaX = regionX[e];
        const areaY = regionY[e];
        const areaWidth = regionWidth[e] || across;
        const areaHeight = regionHeight[e] || down;
        if (!(
          isWholeTexel(areaX) &&
          isWholeTexel(areaY) &&
          isWholeTexel(areaWidth) &&
          isWholeTexel(areaHeight)
        ))
          break;
        isWholeImage = areaX === 0 && areaY === 0 && areaWidth === across && areaHeight === down;
        left = areaX | 0;
        top = areaY | 0;
        across = areaWidth | 0;
        down = areaHeight | 0;
      }
      let drawnWidth = used & SIZES ? spriteWidth(width[e], height[e], across, down) : across;
      let drawnHeight = used & SIZES ? spriteHeight(width[e], height[e], across, down) : down;
      if (used & SCALES) {
        if (scaleX[e] !== oldScaleX[e] || scaleY[e] !== oldScaleY[e]) break;
        drawnWidth *= scaleX[e];
        drawnHeight *= scaleY[e];
      }
      const centerX = used & ANCHORS ? 0.5 - anchorX[e] : 0;
      const centerY = used & ANCHORS ? 0.5 - anchorY[e] : 0;
      const nowX = x[e];
      const nowY = y[e];
      const beforeX = oldX[e];
      const beforeY = oldY[e];
      const stride = Math.abs(nowX - beforeX) + Math.abs(nowY - beforeY);
      const reach =
        (Math.abs(centerX) + 0.5) * Math.abs(drawnWidth) +
        (Math.abs(centerY) + 0.5) * Math.abs(drawnHeight) +
        stride;
      // Whatever is not a finite number fails one of these.
      if (!(Math.abs(nowX - middleX) - reach <= halfWidth && Math.abs(nowY - middleY) - reach <= halfHeight))
        continue;
      if (!(reach + Math.abs(z[e]) < Infinity) || drawnWidth * drawnHeight === 0) continue;

      let meta = (used & FLAGS ? flagsOf(e) : Quad.KIND_SPRITE) | (texture << 16);
      if (meta & Quad.FLAG_MULTIPLY) break;
      const color = used & PAINTS ? fade(tint[e], alpha) : -1;
      const secondColor = used & PAINTS ? packFlash(flash, flashColor, e) : 0;
      const isPlain = isWholeImage && color === -1 && secondColor === 0 && centerX === 0 && centerY === 0;
      if (isPlain) meta |= Quad.FLAG_PLAIN;
      if (listedIn[texture] !== span || count >= (isPlain ? room : detailedRoom)) {
        waiting = meta;
        break;
      }

      const part = count * Quad.PART_WORDS;
      places[part + Quad.X] = nowX;
      places[part + Quad.Y] = nowY;
      places[part + Quad.PREVIOUS_X] = beforeX;
      places[part + Quad.PREVIOUS_Y] = beforeY;
      if (stride > 0) moves = true;
      formFloats[part + Quad.WIDTH] = drawnWidth;
      formFloats[part + Quad.HEIGHT] = drawnHeight;
      formWords[part + Quad.ANGLES] = used & ANGLES ? packAngles(angle[e], oldAngle[e]) : 0;
      formWords[part + Quad.META] = meta;
      const at = count++ * Quad.DETAIL_WORDS;
      if (isPlain) continue;
      holds = Quad.HOLDS_SPRITES;
      floats[at + Quad.CENTER_X] = centerX;
      floats[at + Quad.CENTER_Y] = centerY;
      words[at + Quad.PREVIOUS_SIZE] = UNCHANGED_SIZE;
      words[at + Quad.COLOR] = color;
      words[at + Quad.SECOND_COLOR] = secondColor;
      words[at + Quad.PARAMETER_A] = left | (top << 16);
      words[at + Quad.PARAMETER_B] = across | (down << 16);
    }
    // Room is made a block at a time, so these all lie in one row.
    if (moves) records.places.markDirty(first * Quad.PART_WORDS);
    if (count > first) quads.commit(count - first, holds);
    if (waiting) quads.admit(waiting, waiting >>> 16);
    else if (i < to) drawOne(entities[i++]);
    return i;
  }

  return (entities, from, to) => {
    if (quads.mayNeedExtra || scene.watched) {
      for (let i = from; i < to; i++) drawOne(entities[i]);
      return;
    }
    const used = features.find(to - from);
    for (let i = from; i < to;) i = drawRun(entities, i, to, used);
  };
}
