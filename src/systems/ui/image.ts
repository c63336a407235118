import type { SheetFrame } from '../../assets/sheets/sheet-data';
import { component } from '../../ecs/component';
import { color, oneOf, string } from '../../ecs/fields';
import { FramePainter } from '../2d/sheets/frame-painter';
import { frameField, frameOf } from '../2d/sheets/frame-source';
import { asset } from '../core/assets/assets';
import { type Drawer, type DrawnBox, type RenderScene, drawable } from '../core/extraction/scene';
import { RANK } from '../core/quads/quad-writer';
import type { World } from '../core/world';
import { Box, LayoutSize } from './boxes';

const fit = oneOf(['contain', 'cover', 'stretch']);

/** A picture that takes part in layout. It has its own size, unless its `Box` gives a width, a height or both. */
export const Image = drawable(
  component(
    'tandem:Image',
    {
      id: string(),
      /** Either an image, or a sheet and one of its frames. */
      image: asset('image'),
      sheet: asset('sheet'),
      frame: frameField,
      tint: color(),
      /** In a box of another shape: show all of it, fill the box and cut off the rest, or distort it. */
      fit,
      /** What it shows, for screen readers. It is not drawn. */
      text: string(),
    },
    { with: [Box], plugin: 'ui' },
  ),
  RANK.sprite,
  drawImages,
  measureImage,
);

/** Undefined while its asset is not ready. */
export function pictureOf(world: World, e: number): SheetFrame | undefined {
  const { image, sheet, frame } = world.columns(Image);
  return frameOf(world.assets, sheet[e] || image[e], frame[e]);
}

function measureImage(world: World, e: number, out: DrawnBox): boolean {
  const { width, height } = world.columns(LayoutSize);
  out.width = width[e];
  out.height = height[e];
  out.x = -width[e] / 2;
  out.y = height[e] / 2;
  return true;
}

function drawImages(scene: RenderScene): Drawer {
  const { world } = scene;
  const painter = new FramePainter(scene);
  const { from, to } = painter;
  const { width, height } = world.columns(LayoutSize);
  const images = world.columns(Image);
  return (entities, first, end) => {
    for (let i = first; i < end; i++) {
      const e = entities[i];
      const frame = width[e] > 0 && height[e] > 0 && pictureOf(world, e);
      if (!frame) continue;
      // Above 1 where the box is wider than the picture.
      const ratio = (width[e] * frame.height) / (height[e] * frame.width);
      const shrinks = images.fit[e] === fit.codes.contain;
      const cuts = images.fit[e] === fit.codes.cover;
      to.width = width[e] / (shrinks ? Math.max(ratio, 1) : 1);
      to.height = height[e] * (shrinks ? Math.min(ratio, 1) : 1);
      to.x = -to.width / 2;
      to.y = to.height / 2;
      from.width = frame.width * (cuts ? Math.min(ratio, 1) : 1);
      from.height = frame.height / (cuts ? Math.max(ratio, 1) : 1);
      from.x = (frame.width - from.width) / 2;
      from.y = (frame.height - from.height) / 2;
      painter.color = painter.quads.fade(images.tint[e], e);
      painter.paint(e, frame);
    }
  };
}
