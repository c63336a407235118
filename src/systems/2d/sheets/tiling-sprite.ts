import { component } from '../../../ecs/component';
import { f32 } from '../../../ecs/fields';
import { type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { BLEND_FLAGS, RANK } from '../../core/quads/quad-writer';
import { Transform } from '../../core/transform/transform';
import { measurePanel, panelFrame, panelSchema, placePanel } from './frame-source';
import { PatternPainter } from './pattern-painter';

const schema = {
  ...panelSchema,
  width: f32(0, { infinite: true }),
  height: f32(0, { infinite: true }),
  /** Moves the pattern within the area, in world units. */
  offsetX: f32(),
  offsetY: f32(),
};

/** Fills an area with copies of a picture, from its top left. A `width` or `height` of `Infinity` has no end. */
export const TilingSprite = drawable(
  component('tandem:TilingSprite', schema, { with: [Transform] }),
  RANK.sprite,
  createDrawer,
  (world, e, out): boolean => measurePanel(world, world.columns(TilingSprite), e, out),
);

function createDrawer(scene: RenderScene): Drawer {
  const painter = new PatternPainter(scene);
  const { area, copy } = painter;
  const sprite = scene.world.columns(TilingSprite);

  return (entities, from, to) => {
    for (let i = from; i < to; i++) {
      const e = entities[i];
      const frame = panelFrame(scene.world, sprite, e);
      if (!frame) continue;
      copy.width = (frame.width * sprite.scale[e]) / frame.scale;
      copy.height = (frame.height * sprite.scale[e]) / frame.scale;
      placePanel(frame, sprite, e, area);
      copy.x = area.x + sprite.offsetX[e];
      copy.y = area.y + sprite.offsetY[e];
      painter.fillWithWhole(e, frame, sprite.tint[e], BLEND_FLAGS[sprite.blend[e]]);
    }
  };
}
