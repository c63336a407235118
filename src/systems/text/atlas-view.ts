import { component } from '../../ecs/component';
import { color, f32 } from '../../ecs/fields';
import * as Quad from '../../frame/quads';
import { PAGE_SIDE } from '../../text/atlas/atlas';
import { type Drawer, type RenderScene, drawable } from '../core/extraction/scene';
import { RANK, quadExtractor } from '../core/quads/quad-writer';
import { Transform } from '../core/transform/transform';
import { GlyphPainter } from './glyph-painter';
import { glyphStore } from './glyph-store';
import { StandaloneText } from './standalone-text';

const schema = {
  /** The side of the square that the pages share, in world units. */
  size: f32(256),
  /** Of the caption. */
  color: color(),
};

/**
 * Shows the glyph atlas in a square above the entity, and below it a caption of how full that is. The figures
 * depend on what has been drawn, so they are not state, and systems cannot read them.
 */
export const GlyphAtlasView = drawable(
  component('tandem:GlyphAtlasView', schema, { with: [Transform] }),
  RANK.text,
  createDrawer,
);

function createDrawer(scene: RenderScene): Drawer {
  const quads = scene.use(quadExtractor);
  const store = scene.use(glyphStore);
  const { atlas } = store.cache;
  const captions = new StandaloneText(scene.world, store, 1);
  const painter = new GlyphPainter(scene, captions.typesetter.columns);
  const view = scene.world.columns(GlyphAtlasView);

  function drawPages(e: number): void {
    const across = Math.ceil(Math.sqrt(atlas.pages.length));
    const cell = view.size[e] / across;
    atlas.pages.forEach(({ texture }, i) => {
      quads.width = quads.height = cell * 0.98;
      quads.centerX = ((i % across) + 0.5) * cell - view.size[e] / 2;
      quads.centerY = view.size[e] - (Math.floor(i / across) + 0.5) * cell;
      const at = quads.add(e, Quad.KIND_SPRITE, texture);
      if (at < 0) return;
      const { words } = quads.records.details;
      words[at + Quad.COLOR] = quads.fade(0xffffffff, e);
      words[at + Quad.SECOND_COLOR] = words[at + Quad.PARAMETER_A] = 0;
      words[at + Quad.PARAMETER_B] = PAGE_SIDE | (PAGE_SIDE << 16);
    });
  }

  return (entities, from, to) => {
    for (const e of entities.subarray(from, to)) {
      drawPages(e);
      const { glyphs, pages, budget, fullness } = atlas;
      const text = `${glyphs} glyphs · ${pages.length} of ${budget} pages · ${Math.round(fullness * 100)}% full`;
      const row = captions.store({ text, size: view.size[e] / 18, anchorY: 1.25 });
      captions.typesetter.columns.color[row] = view.color[e];
      const layout = captions.typesetter.layoutOf(row);
      if (layout) painter.paint(e, row, layout);
    }
  };
}
