import { peekColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { f32 } from '../../../ecs/fields';
import { type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { Transform } from '../../core/transform/transform';
import { RANK } from '../../core/quads/quad-writer';
import { ShapeWriter, paintFields } from '../../core/quads/shape-writer';

const schema = {
  width: f32(100),
  height: f32(100),
  /** Of the corners. */
  radius: f32(),
  /** The point that lies at the entity's position, from 0 (left, bottom) to 1 (right, top). */
  anchorX: f32(0.5),
  anchorY: f32(0.5),
  ...paintFields,
};

/** Draws a rectangle, which may have round corners and an outline. */
export const Rectangle = drawable(
  component('tandem:Rectangle', schema, { with: [Transform], traits: ['retainable'] }),
  RANK.rectangle,
  createDrawer,
);

function createDrawer(scene: RenderScene): Drawer {
  const shapes = new ShapeWriter(scene);
  const { quads } = shapes;
  const rectangle = peekColumns(scene.world, Rectangle);
  return (entities, from, to) => {
    const { width, height, radius, anchorX, anchorY } = rectangle;
    for (let i = from; i < to; i++) {
      const e = entities[i];
      quads.width = width[e];
      quads.height = height[e];
      quads.centerX = (0.5 - anchorX[e]) * width[e];
      quads.centerY = (0.5 - anchorY[e]) * height[e];
      shapes.radius = radius[e];
      shapes.addPainted(e, rectangle);
    }
  };
}
