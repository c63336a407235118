import type { SheetFrame } from '../../assets/sheets/sheet-data';
import { packColor } from '../../math/color';
import { nothing } from '../../text/fonts/stand-ins';
import type { GlyphSource } from '../../text/typeface';
import { FramePainter } from '../2d/sheets/frame-painter';
import { frameOf } from '../2d/sheets/frame-source';
import type { Assets } from '../core/assets/assets';
import type { RenderScene } from '../core/extraction/scene';
import { BLEND_FLAGS } from '../core/quads/quad-writer';
import { ordinalsOf } from './reveal';
import type { TextColumns, TextSpan } from './schema';
import type { TypesetText } from './typesetter';

/** The character that stands for an icon in a text. */
export const ICON = '\ufffc';
/** In ems above the baseline. It centres an icon of one em on the capitals. */
const TOP = 0.86;
const WHITE = 0xffffffff;

/** Undefined for a span of text, and while the picture is not ready. */
export function iconOf(assets: Assets, span: TextSpan<string, string>): SheetFrame | undefined {
  return span.icon ? frameOf(assets, assets.code(span.icon), span.frame ?? 0) : undefined;
}

/** What leaves room in a line for an icon that is one em high. */
export function roomFor(icon: SheetFrame | undefined): GlyphSource {
  const advance = icon ? icon.width / icon.height : 1;
  return {
    shape: ({ from }) => [{ id: 1, cluster: from, advance, offsetX: 0, offsetY: 0 }],
    draw: nothing.draw,
  };
}

/** Draws a text's icons in the room that its layout left. */
export class IconPainter {
  private readonly painter: FramePainter;

  constructor(
    scene: RenderScene,
    private readonly columns: TextColumns,
  ) {
    this.painter = new FramePainter(scene);
  }

  paint(e: number, text: TypesetText, shown: number): void {
    const { painter, columns } = this;
    const { to } = painter;
    const { metrics, glyphs, pieces, iconGlyphs, icons } = text;
    for (let i = 0; i < iconGlyphs.length; i++) {
      const { x, y, piece } = glyphs[iconGlyphs[i]];
      const icon = icons[piece];
      if (!icon || (shown < Infinity && ordinalsOf(text)[iconGlyphs[i]] >= shown)) continue;
      const { color } = columns.spans[e][piece - 1];
      to.height = pieces[piece].size;
      to.width = (to.height * icon.width) / icon.height;
      to.x = x - columns.anchorX[e] * metrics.width;
      to.y = y + (1 - columns.anchorY[e]) * metrics.height + TOP * to.height;
      painter.color = painter.quads.fade(color === undefined ? WHITE : packColor(color), e);
      painter.flags = BLEND_FLAGS[columns.blend[e]];
      painter.paintWhole(e, icon);
    }
  }
}
