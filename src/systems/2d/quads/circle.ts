import { peekColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { f32 } from '../../../ecs/fields';
import { type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { Transform } from '../../core/transform/transform';
import { RANK } from '../../core/quads/quad-writer';
import { ShapeWriter, paintFields } from '../../core/quads/shape-writer';

/** A disc, or with an outline and a transparent colour, a ring. */
export const Circle = drawable(
  component(
    'tandem:Circle',
    { radius: f32(50), ...paintFields },
    { with: [Transform], traits: ['retainable'] },
  ),
  RANK.circle,
  createDrawer,
);

function createDrawer(scene: RenderScene): Drawer {
  const shapes = new ShapeWriter(scene);
  const { quads } = shapes;
  const circle = peekColumns(scene.world, Circle);
  return (entities, from, to) => {
    quads.centerX = quads.centerY = 0;
    for (let i = from; i < to; i++) {
      shapes.radius = Math.max(circle.radius[entities[i]], 0);
      quads.width = quads.height = shapes.radius * 2;
      shapes.addPainted(entities[i], circle);
    }
  };
}
