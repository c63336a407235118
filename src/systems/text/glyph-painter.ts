import * as Quad from '../../frame/quads';
import { packColor } from '../../math/color';
import { clamp } from '../../math/scalar';
import type { AtlasEntry } from '../../text/atlas/atlas';
import type { GlyphCache } from '../../text/atlas/glyph-cache';
import { OUTER_REACH } from '../../text/glyph-image';
import type { PlacedGlyph } from '../../text/layout/paragraph';
import type { BakedGlyph } from '../../text/typeface';
import type { RenderScene } from '../core/extraction/scene';
import { BLEND_FLAGS, type QuadWriter, quadExtractor } from '../core/quads/quad-writer';
import { CloseUps } from './close-ups';
import { glyphStore } from './glyph-store';
import { ordinalsOf } from './reveal';
import type { TextColumns } from './schema';
import { stampGlyph } from './stamp-glyph';
import type { TypesetText } from './typesetter';

/** shaders/glyph.frag.glsl has the same flag for pictures. */
const IMAGE_FLAGS = {
  field: 0,
  bitmap: Quad.FLAG_PIXEL_GLYPH,
  picture: 1024,
  smooth: 1024,
  crisp: 1024 | Quad.FLAG_PIXEL_GLYPH,
};
const [SHADOW, OUTLINE, FILL] = [0, 1, 2];
/** How many ems ink may reach out of a text's box, for culling. */
const OVERHANG = 2;
/** How many characters before they are revealed their glyphs are asked for, so that each is ready in time. */
const LOOK_AHEAD = 32;

/** Writes laid-out text to the quad stream: all shadows, then all outlines, so neither covers a letter. */
export class GlyphPainter {
  private readonly quads: QuadWriter;
  private readonly cache: GlyphCache;
  private readonly closeUps: CloseUps;
  private isCloseUp = false;
  private shown = 0;
  /** Each glyph's character, while only some are shown. */
  private ordinals: Uint32Array | undefined;

  constructor(
    private readonly scene: RenderScene,
    private readonly columns: TextColumns,
  ) {
    this.quads = scene.use(quadExtractor);
    this.cache = scene.use(glyphStore).cache;
    this.closeUps = new CloseUps(scene);
  }

  /** Draws a row of the columns at an entity's pose, as far as its first `shown` characters. */
  paint(entity: number, row: number, text: TypesetText, shown = Infinity): void {
    const { outline, shadowX, shadowY, shadowBlur } = this.columns;
    if (!this.isInView(entity, row, text)) return;
    this.shown = shown;
    this.ordinals = shown < Infinity ? ordinalsOf(text) : undefined;
    this.isCloseUp = this.closeUps.admits(entity, text);
    if (shadowX[row] || shadowY[row] || shadowBlur[row] > 0) this.paintLayer(entity, row, text, SHADOW);
    if (outline[row] > 0) this.paintLayer(entity, row, text, OUTLINE);
    this.paintLayer(entity, row, text, FILL);
  }

  /** Text out of view asks for no glyphs, and lets the atlas evict its own. */
  private isInView(entity: number, row: number, { metrics, largest: size }: TypesetText): boolean {
    const { anchorX, anchorY, shadowX, shadowY } = this.columns;
    const { frustum, graph } = this.scene;
    const { current, previous } = graph;

    const across =
      (Math.abs(anchorX[row] - 0.5) + 0.5) * metrics.width + Math.abs(shadowX[row]) + OVERHANG * size;
    const down =
      (Math.abs(anchorY[row] - 0.5) + 0.5) * metrics.height + Math.abs(shadowY[row]) + OVERHANG * size;
    frustum.radius =
      across * Math.max(Math.abs(current.scaleX[entity]), Math.abs(previous.scaleX[entity])) +
      down * Math.max(Math.abs(current.scaleY[entity]), Math.abs(previous.scaleY[entity]));
    return frustum.sees(current, previous, entity);
  }

  private paintLayer(
    entity: number,
    row: number,
    { metrics, glyphs, pieces }: TypesetText,
    layer: number,
  ): void {
    const { quads, columns, ordinals, shown } = this;
    const isShadow = layer === SHADOW;
    const originX = (isShadow ? columns.shadowX[row] : 0) - columns.anchorX[row] * metrics.width;
    const originY = (isShadow ? columns.shadowY[row] : 0) + (1 - columns.anchorY[row]) * metrics.height;
    const blend = BLEND_FLAGS[columns.blend[row]];
    let piece = -1;
    let size = 0;
    let color = 0;
    let effect = 0;
    for (let i = 0; i < glyphs.length; i++) {
      const glyph = glyphs[i];
      if (ordinals && ordinals[i] >= shown) {
        if (ordinals[i] < shown + LOOK_AHEAD) this.entryFor(glyph);
        continue;
      }
      if (pieces[glyph.piece].source) continue;
      const entry = this.entryFor(glyph);
      if (!entry) continue;
      if (glyph.piece !== piece) {
        piece = glyph.piece;
        size = pieces[piece].size;
        const own = piece ? columns.spans[row][piece - 1].color : undefined;
        const fill = own === undefined ? columns.color[row] : packColor(own);
        color = quads.fade(this.colorOf(row, layer, fill), entity);
        effect = layer === FILL ? 0 : this.effectOf(row, layer, size, blend ? 0 : quads.fade(fill, entity));
      }
      const { kind, width, height, left, bottom, resolution, margin } = entry.image;
      const isPicture = kind === 'picture';
      if (!(color >>> 24) || (isPicture && layer === OUTLINE)) continue;

      const trim = effect & 0xffff ? 0 : margin;
      const texel = size / resolution;
      quads.width = (width - 2 * trim) * texel;
      quads.height = (height - 2 * trim) * texel;
      quads.centerX = originX + glyph.x + (left + width / 2) * texel;
      quads.centerY = originY + glyph.y + (bottom + height / 2) * texel;
      const flags = Quad.KIND_GLYPH | IMAGE_FLAGS[kind] | blend;
      if (glyph.source.baked) {
        const reach = layer === FILL ? 0 : Math.min(columns.outline[row], size * OUTER_REACH);
        stampGlyph(quads, entity, flags, entry as BakedGlyph, color, layer !== FILL, reach);
        continue;
      }
      const at = quads.add(entity, flags, entry.texture);
      if (at < 0) continue;
      const { words } = quads.records.details;
      words[at + Quad.COLOR] = color;
      words[at + Quad.SECOND_COLOR] = isPicture ? Number(isShadow) * 255 : effect | (resolution << 16);
      words[at + Quad.PARAMETER_A] = (entry.x + trim) | ((entry.y + trim) << 16);
      words[at + Quad.PARAMETER_B] = (width - 2 * trim) | ((height - 2 * trim) << 16);
    }
  }

  /** The ordinary image stands in until the fine one is made. */
  private entryFor({ source, id }: PlacedGlyph): AtlasEntry | BakedGlyph | null | undefined {
    if (source.baked) return source.baked.get(id);
    const ordinary = this.cache.find(source, id);
    const best = this.isCloseUp && source.fine ? this.cache.find(source.fine, id) : ordinary;
    if (best === undefined) this.scene.picture.complete = false;
    return best ?? ordinary;
  }

  /** Letters that are faded out, as by a span that hides them, cast no shadow; but hollow ones do. */
  private colorOf(row: number, layer: number, fill: number): number {
    const { outline, outlineColor, shadowColor } = this.columns;
    if (layer !== SHADOW) return layer === FILL ? fill : outlineColor[row];
    const caster = Math.max(fill >>> 24, outline[row] > 0 ? outlineColor[row] >>> 24 : 0);
    return (shadowColor[row] & 0xffffff) | (Math.round(((shadowColor[row] >>> 24) * caster) / 255) << 24);
  }

  /** How far the ink grows and blurs, in 255ths of the field's reach, and the opacity of what lies over it. */
  private effectOf(row: number, layer: number, size: number, fill: number): number {
    const steps = 255 / (size * OUTER_REACH);
    const grow = clamp(Math.ceil(this.columns.outline[row] * steps - 0.01), 0, 255);
    if (layer === OUTLINE) return Math.max(grow, 1) | (fill & 0xff000000);
    return grow | (clamp(Math.round(this.columns.shadowBlur[row] * steps), 0, 255 - grow) << 8) | 0xff000000;
  }
}
