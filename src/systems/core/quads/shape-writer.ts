import { color, f32 } from '../../../ecs/fields';
import type { Columns } from '../../../ecs/schema';
import { HALF_ONE, positiveHalf } from '../../../frame/half-float';
import * as Quad from '../../../frame/quads';
import type { RenderScene } from '../extraction/scene';
import { BLEND_FLAGS, type QuadWriter, blendField, formOf, quadExtractor } from './quad-writer';

/** The fields of every shape that has an inside. */
export const paintFields = {
  /** The fill. Make it 'transparent' for a ring or a bare outline. */
  color: color(),
  /** The outline's width. It lies inside the shape's edge. */
  outline: f32(),
  outlineColor: color(),
  blend: blendField,
};

/** Writes rounded boxes, of which circles and lines are special cases. */
export class ShapeWriter {
  /** Takes the box's size and centre. */
  readonly quads: QuadWriter;
  radius = 0.5;

  constructor(private readonly scene: RenderScene) {
    this.quads = scene.use(quadExtractor);
  }

  /** A box that stretches with its entity, so that a circle can become an ellipse. */
  addPainted(entity: number, columns: Columns<typeof paintFields>): void {
    const { quads } = this;
    const at = this.add(entity, columns.color, columns.blend);
    if (at < 0) return;
    const { words, floats } = quads.records.details;
    const { scaleX, scaleY } = this.scene.graph.current;
    if (scaleX[entity] !== scaleY[entity]) {
      const stretch = positiveHalf(Math.abs(scaleX[entity] / scaleY[entity]));
      quads.records.forms.words[formOf(at) + Quad.META] ^= (HALF_ONE ^ stretch) << 16;
    }
    words[at + Quad.SECOND_COLOR] = quads.fade(columns.outlineColor[entity], entity);
    floats[at + Quad.PARAMETER_B] = Math.max(columns.outline[entity], 0) / Math.abs(quads.height / 2);
  }

  /** Writes a plain box. Returns the first word of its details, or -1 if it cannot be seen. */
  add(entity: number, colors: Uint32Array, blends: Uint16Array): number {
    const { quads } = this;
    const at = quads.add(entity, Quad.KIND_SHAPE | BLEND_FLAGS[blends[entity]], 0);
    if (at < 0) return at;
    const { words, floats } = quads.records.details;
    quads.records.forms.words[formOf(at) + Quad.META] |= HALF_ONE << 16;
    words[at + Quad.COLOR] = quads.fade(colors[entity], entity);
    words[at + Quad.SECOND_COLOR] = 0;
    // The shader measures in half heights.
    floats[at + Quad.PARAMETER_A] = Math.max(this.radius, 0) / Math.abs(quads.height / 2);
    floats[at + Quad.PARAMETER_B] = 0;
    return at;
  }
}
