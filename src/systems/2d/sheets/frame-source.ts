import { frameIndex } from '../../../assets/sheets/clips';
import { type SheetData, type SheetFrame, wholeImage } from '../../../assets/sheets/sheet-data';
import type { Texture } from '../../../assets/source';
import { type Field, color, data, f32 } from '../../../ecs/fields';
import type { Columns } from '../../../ecs/schema';
import { type Assets, asset } from '../../core/assets/assets';
import { blendField } from '../../core/quads/quad-writer';
import type { DrawnBox } from '../../core/extraction/scene';
import type { World } from '../../core/world';
import { memoize } from '../../../math/memoize';

/** A frame's name, or its number from 0. */
export const frameField: Field<string | number, string | number, (string | number)[]> = data<string | number>(
  0,
);

/** What nine-slices and tiling sprites have in common. */
export const panelSchema = {
  /** Either an image, or a sheet and one of its frames. */
  image: asset('image'),
  sheet: asset('sheet'),
  frame: frameField,
  /** World units; 0 for the picture's own. */
  width: f32(),
  height: f32(),
  /** The point that lies at the entity's position, from 0 (left, bottom) to 1 (right, top). */
  anchorX: f32(0.5),
  anchorY: f32(0.5),
  /** Enlarges the picture, but not the area that it fills. */
  scale: f32(1),
  tint: color(),
  blend: blendField,
};

const frameOfImage = memoize(wholeImage);

/** Undefined while the asset is not ready. */
export function panelFrame(
  { assets }: World,
  panel: Columns<typeof panelSchema>,
  e: number,
): SheetFrame | undefined {
  return frameOf(assets, panel.sheet[e], panel.frame[e]) ?? frameOf(assets, panel.image[e], 0);
}

/** A frame of the sheet with this code, or the whole of the image with it. Undefined while that is not ready. */
export function frameOf(assets: Assets, code: number, frame: string | number): SheetFrame | undefined {
  const value = assets.valueOf<SheetData | Texture>(code);
  if (!value || 'frames' in value) return value?.frames[frameIndex(value, frame)];
  return frameOfImage(value);
}

/** The area that a panel fills. An endless side counts its anchor within one copy of the picture. */
export function placePanel(
  frame: SheetFrame,
  panel: Columns<typeof panelSchema>,
  e: number,
  out: DrawnBox,
): void {
  const ownWidth = (frame.width * panel.scale[e]) / frame.scale;
  const ownHeight = (frame.height * panel.scale[e]) / frame.scale;
  out.width = panel.width[e] || ownWidth;
  out.height = panel.height[e] || ownHeight;
  out.x = -panel.anchorX[e] * (out.width < Infinity ? out.width : ownWidth);
  out.y = (1 - panel.anchorY[e]) * (out.height < Infinity ? out.height : ownHeight);
}

export function measurePanel(
  world: World,
  panel: Columns<typeof panelSchema>,
  e: number,
  out: DrawnBox,
): boolean {
  const frame = panelFrame(world, panel, e);
  if (frame) placePanel(frame, panel, e, out);
  return !!frame;
}
