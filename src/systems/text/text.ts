import { component } from '../../ecs/component';
import { color, f32, oneOf, string } from '../../ecs/fields';
import type { Size } from '../../frame/media';
import * as Quad from '../../frame/quads';
import { distanceField } from '../../text/field/distance-field';
import { type GlyphImage, OUTER_REACH } from '../../text/glyph-image';
import { type Layout, layOut } from '../../text/layout/layout';
import type { Typeface } from '../../text/typeface';
import { asset } from '../assets/assets';
import { type Drawer, type ExtractorType, type Scene, drawable } from '../extraction/scene';
import { BLEND_FLAGS, RANK, blendField, quadExtractor } from '../quads/quad-writer';
import { Transform } from '../transform/transform';
import { defaultFont } from './font';

const schema = {
  text: string(),
  /** Null is the default font. */
  font: asset('font'),
  /** The em, in world units. */
  size: f32(24),
  color: color(),
  align: oneOf(['left', 'center', 'right']),
  /** The point of the text's box that lies at the entity's position, from 0 (left, bottom) to 1 (right, top). */
  anchorX: f32(0.5),
  anchorY: f32(0.5),
  /** World units. */
  letterSpacing: f32(),
  /** A multiple of `size`; 0 is the font's own. */
  lineHeight: f32(),
  /** World units at which lines wrap; 0 is never. */
  maxWidth: f32(),
  /** World units outside the letters, up to 3/16 of `size`. */
  outline: f32(),
  outlineColor: color('black'),
  blend: blendField,
};

export const Text = drawable(component('Text', schema, { with: [Transform] }), RANK.text, createDrawer);

const PAGE: Size = { width: 1024, height: 1024 };
type Placed = { texture: number; x: number; y: number; pixels: GlyphImage; size: Size };

const atlasExtractor: ExtractorType<{ find(face: Typeface, id: number): Placed | null; resend(): void }> = {
  renderer: 'quads',
  create(scene) {
    const faces = new Map<Typeface, Map<number, Placed | null>>();
    const all: Placed[] = [];
    let [texture, x, y, shelf] = [0, 0, 0, 0];
    const place = (pixels: GlyphImage): Placed => {
      if (x + pixels.width > PAGE.width) [x, y, shelf] = [0, y + shelf, 0];
      if (!texture || y + pixels.height > PAGE.height)
        [texture, x, y, shelf] = [scene.ids.allocate(), 0, 0, 0];
      const placed = { texture, x, y, pixels, size: PAGE };
      x += pixels.width;
      shelf = Math.max(shelf, pixels.height);
      all.push(placed);
      scene.picture.texturePatches.push(placed);
      return placed;
    };
    return {
      resend: () => void scene.picture.texturePatches.push(...all),
      find(face, id) {
        const glyphs = faces.get(face) ?? faces.set(face, new Map()).get(face)!;
        if (!glyphs.has(id)) {
          const job = distanceField(face.outline(id));
          let step = job.next();
          while (!step.done) step = job.next();
          glyphs.set(id, step.value && place(step.value));
        }
        return glyphs.get(id)!;
      },
    };
  },
};

function createDrawer(scene: Scene): Drawer {
  const quads = scene.use(quadExtractor);
  const atlas = scene.use(atlasExtractor);
  const { assets } = scene.world;
  const columns = scene.world.columns(Text);
  const layouts = new Map<number, { key: string; layout: Layout }>();

  function faceOf(code: number): Typeface | undefined {
    if (code) return assets.valueOf<Typeface>(code);
    const { value, error } = assets.library.request('default', defaultFont);
    if (error) throw error;
    if (!value) scene.picture.complete = false;
    return value as Typeface | undefined;
  }

  function drawGlyphs(e: number, face: Typeface, layout: Layout, paint: number, grow: number): void {
    const size = columns.size[e];
    for (const { id, x, y } of layout.glyphs) {
      const placed = atlas.find(face, id);
      if (!placed) continue;
      const { width, height, left, bottom, resolution } = placed.pixels;
      const texel = size / resolution;
      quads.width = width * texel;
      quads.height = height * texel;
      quads.centerX = x + (left + width / 2) * texel - columns.anchorX[e] * layout.width;
      quads.centerY = y + (bottom + height / 2) * texel + (1 - columns.anchorY[e]) * layout.height;
      const at = quads.add(e, Quad.KIND_GLYPH | BLEND_FLAGS[columns.blend[e]], placed.texture);
      if (at < 0) continue;
      const { words } = quads.stream;
      words[at + Quad.COLOR] = quads.fade(paint, e);
      words[at + Quad.SECOND_COLOR] =
        grow | (resolution << 16) | (quads.fade(columns.color[e], e) & 0xff000000);
      words[at + Quad.PARAMETER_A] = placed.x | (placed.y << 16);
      words[at + Quad.PARAMETER_B] = width | (height << 16);
    }
  }

  return (entities, from, to) => {
    const { text, font, size, align, letterSpacing, lineHeight, maxWidth, outline } = columns;
    for (let i = from; i < to; i++) {
      const e = entities[i];
      const face = text[e] && size[e] > 0 && faceOf(font[e]);
      if (!face) continue;
      const style = {
        size: size[e],
        align: align[e] / 2,
        letterSpacing: letterSpacing[e],
        lineHeight: lineHeight[e],
        maxWidth: maxWidth[e],
      };
      const key = [font[e], ...Object.values(style), text[e]].join();
      if (layouts.get(e)?.key !== key) layouts.set(e, { key, layout: layOut(text[e], face, style) });
      const { layout } = layouts.get(e)!;
      const grow = Math.round(255 * Math.min(outline[e] / size[e] / OUTER_REACH, 1));
      if (grow > 0) drawGlyphs(e, face, layout, columns.outlineColor[e], grow);
      drawGlyphs(e, face, layout, columns.color[e], 0);
    }
  };
}
