import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { withAdvice } from '../core/advice';
import { type Drawer, type RenderScene, drawable } from '../core/extraction/scene';
import { RANK } from '../core/quads/quad-writer';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { adviseOnCharacters } from './advice';
import { GlyphPainter } from './glyph-painter';
import { glyphStore } from './glyph-store';
import { IconPainter } from './icons';
import { shownOf } from './reveal';
import { textSchema } from './schema';
import { Typesetter } from './typesetter';

/** Text in any size, script and style, drawn in the same batches as sprites and shapes. */
export const Text = drawable(
  withAdvice(
    component('tandem:Text', textSchema, { with: [Transform] }),
    process.env.NODE_ENV !== 'production' ? advise : undefined,
  ),
  RANK.text,
  createDrawer,
);

function advise(world: World): Iterable<string> {
  return adviseOnCharacters(world, Text);
}

function createDrawer(scene: RenderScene): Drawer {
  const { world } = scene;
  const columns = world.columns(Text);
  const typesetter = new Typesetter(world.assets, columns, scene.use(glyphStore));
  const painter = new GlyphPainter(scene, columns);
  const icons = new IconPainter(scene, columns);
  const { layouts } = typesetter;
  const texts = world.table(Text);
  scene.use({
    renderer: 'quads',
    create: () => ({
      endFrame() {
        // Waiting until half are dead keeps this to a constant cost for each despawn.
        if (layouts.size <= 2 * texts.count) return;
        for (const entity of layouts.keys()) if (!texts.has(entity as Entity)) layouts.delete(entity);
      },
    }),
  });

  return (entities, from, to) => {
    for (let i = from; i < to; i++) {
      const e = entities[i];
      const layout = scene.graph.opacity[e] > 0 && typesetter.layoutOf(e);
      if (!layout) continue;
      const shown = shownOf(world, e as Entity);
      painter.paint(e, e, layout, shown);
      if (layout.iconGlyphs.length) icons.paint(e, layout, shown);
    }
  };
}
