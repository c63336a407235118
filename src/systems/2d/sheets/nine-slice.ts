import { component } from '../../../ecs/component';
import { f32, oneOf } from '../../../ecs/fields';
import type { Columns } from '../../../ecs/schema';
import { type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { BLEND_FLAGS, RANK } from '../../core/quads/quad-writer';
import { Transform } from '../../core/transform/transform';
import { measurePanel, panelFrame, panelSchema } from './frame-source';
import { PatternPainter } from './pattern-painter';

const fill = oneOf(['stretch', 'repeat']);

export const nineSliceSchema = {
  ...panelSchema,
  /** Texels that keep their size, on every side. Left out, they are the frame's own, or else a third. */
  border: f32(NaN),
  /** Each takes the place of `border` on one side. */
  left: f32(NaN),
  right: f32(NaN),
  top: f32(NaN),
  bottom: f32(NaN),
  /** How the edges and the middle cover their room. */
  fill,
};

/** A picture that takes any size while its corners keep theirs. */
export const NineSlice = drawable(
  component('tandem:NineSlice', nineSliceSchema, { with: [Transform] }),
  RANK.sprite,
  (scene): Drawer => drawNineSlices(scene, scene.world.columns(NineSlice)),
  (world, e, out): boolean => measurePanel(world, world.columns(NineSlice), e, out),
);

/** One axis in three parts: where each starts and how long it is in the picture, and their edges in the entity's units. */
class Cuts {
  readonly starts = new Float64Array(3);
  readonly sizes = new Float64Array(3);
  readonly units = new Float64Array(4);
  /** False where the borders meet or overlap. The texel at their seam is then stretched between them. */
  hasMiddle = true;

  set(size: number, start: number, end: number, length: number, scale: number): void {
    const { starts, sizes, units } = this;
    sizes[0] = Math.min(start, size);
    sizes[2] = Math.min(end, size);
    starts[2] = size - sizes[2];
    this.hasMiddle = starts[2] > sizes[0];
    starts[1] = this.hasMiddle ? sizes[0] : Math.max(0, Math.ceil((sizes[0] + starts[2]) / 2) - 1);
    sizes[1] = this.hasMiddle ? starts[2] - sizes[0] : 1;
    // Where there is no room for both borders, they shrink.
    const fitted = Math.min(scale, length / (start + end));
    units[1] = start * fitted;
    units[2] = length - end * fitted;
    units[3] = length;
  }
}

function sideOf(own: number, common: number, inFile: number | undefined, size: number): number {
  return own >= 0 ? own : common >= 0 ? common : (inFile ?? Math.floor(size / 3));
}

export function drawNineSlices(scene: RenderScene, panel: Columns<typeof nineSliceSchema>): Drawer {
  const painter = new PatternPainter(scene);
  const { area, copy, part } = painter;
  const [across, down] = [new Cuts(), new Cuts()];

  return (entities, from, to) => {
    for (let i = from; i < to; i++) {
      const e = entities[i];
      const frame = panelFrame(scene.world, panel, e);
      if (!frame) continue;
      const scale = panel.scale[e] / frame.scale;
      const width = panel.width[e] || frame.width * scale;
      const height = panel.height[e] || frame.height * scale;
      const left = sideOf(panel.left[e], panel.border[e], frame.borders?.left, frame.width);
      const right = sideOf(panel.right[e], panel.border[e], frame.borders?.right, frame.width);
      const top = sideOf(panel.top[e], panel.border[e], frame.borders?.top, frame.height);
      const bottom = sideOf(panel.bottom[e], panel.border[e], frame.borders?.bottom, frame.height);
      across.set(frame.width, left, right, width, scale);
      down.set(frame.height, top, bottom, height, scale);
      const repeats = panel.fill[e] === fill.codes.repeat;
      for (let row = 0; row < 3; row++) {
        part.y = down.starts[row];
        part.height = down.sizes[row];
        copy.y = area.y = (1 - panel.anchorY[e]) * height - down.units[row];
        area.height = down.units[row + 1] - down.units[row];
        copy.height = repeats && row === 1 && down.hasMiddle ? part.height * scale : area.height;
        for (let column = 0; column < 3; column++) {
          part.x = across.starts[column];
          part.width = across.sizes[column];
          copy.x = area.x = across.units[column] - panel.anchorX[e] * width;
          area.width = across.units[column + 1] - across.units[column];
          copy.width = repeats && column === 1 && across.hasMiddle ? part.width * scale : area.width;
          painter.fill(e, frame, panel.tint[e], BLEND_FLAGS[panel.blend[e]]);
        }
      }
    }
  };
}
