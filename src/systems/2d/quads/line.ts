import { peekColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { color, f32, oneOf } from '../../../ecs/fields';
import { hypot } from '../../../math/scalar';
import { atan2 } from '../../../math/trigonometry';
import { type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { Transform } from '../../core/transform/transform';
import { RANK, blendField } from '../../core/quads/quad-writer';
import { ShapeWriter } from '../../core/quads/shape-writer';

const schema = {
  /** The ends, counted from the entity. */
  fromX: f32(),
  fromY: f32(),
  toX: f32(),
  toY: f32(),
  width: f32(1),
  /** `round` and `square` reach half the width past each end. */
  cap: oneOf(['butt', 'round', 'square']),
  color: color(),
  blend: blendField,
};

/** Draws a straight line between two points that count from its entity. */
export const Line = drawable(
  component('tandem:Line', schema, { with: [Transform], traits: ['retainable'] }),
  RANK.line,
  createDrawer,
);

function createDrawer(scene: RenderScene): Drawer {
  const shapes = new ShapeWriter(scene);
  const { quads } = shapes;
  const line = peekColumns(scene.world, Line);
  const { butt, round } = schema.cap.codes;
  return (entities, from, to) => {
    const { fromX, fromY, toX, toY, width, cap } = line;
    for (let i = from; i < to; i++) {
      const e = entities[i];
      // The ends scale along each axis, but the line between them must stay a box: so work in scaled
      // units, and divide by the scale that the writer applies.
      const scaleX = scene.graph.current.scaleX[e];
      const scaleY = scene.graph.current.scaleY[e];
      const runX = (toX[e] - fromX[e]) * scaleX;
      const runY = (toY[e] - fromY[e]) * scaleY;
      const length = hypot(runX, runY);
      const alongX = length ? runX / length : 1;
      const alongY = length ? runY / length : 0;
      const middleX = fromX[e] * scaleX + runX / 2;
      const middleY = fromY[e] * scaleY + runY / 2;
      const thickness = width[e] * Math.sqrt(Math.abs(scaleX * scaleY));
      quads.width = (length + (cap[e] === butt ? 0 : thickness)) / scaleX;
      quads.height = thickness / scaleY;
      quads.centerX = (middleX * alongX + middleY * alongY) / scaleX;
      quads.centerY = (middleY * alongX - middleX * alongY) / scaleY;
      quads.turn = atan2(alongY, alongX);
      shapes.radius = cap[e] === round ? Math.abs(quads.height / 2) : 0;
      shapes.add(e, line.color, line.blend);
    }
  };
}
