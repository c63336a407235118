import { frameIndex } from '../../../assets/sheets/clips';
import type { SheetClip, SheetData, SheetFrame } from '../../../assets/sheets/sheet-data';
import { component } from '../../../ecs/component';
import { bool, color, f32, f64, string } from '../../../ecs/fields';
import type { Columns } from '../../../ecs/schema';
import { unknownName } from '../../../errors';
import { asset } from '../../core/assets/assets';
import { type DrawnBox, type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { BLEND_FLAGS, RANK, blendField, packFlash } from '../../core/quads/quad-writer';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { frameAt } from './clip-time';
import { FramePainter } from './frame-painter';
import { frameField } from './frame-source';

const schema = {
  sheet: asset('sheet'),
  /** What is shown while there is no `clip`. */
  frame: frameField,
  /** Setting another clip starts it; setting the same one again changes nothing. */
  clip: string(),
  /** 0 holds the frame. */
  speed: f32(1),
  /** How often to play the clip; 0 for as often as the sheet says. */
  repeat: f32(),
  /** Seconds into the clip. */
  time: f64(),
  /** The clip that `time` belongs to. The plugin keeps it. */
  playing: string(),
  /** World units, for the untrimmed frame. With one given, the other keeps the proportions. */
  width: f32(),
  height: f32(),
  /** From 0 (left, bottom) to 1 (right, top). Left out, they are the frame's pivot. */
  anchorX: f32(NaN),
  anchorY: f32(NaN),
  /** These mirror about the anchor. */
  flipX: bool(),
  flipY: bool(),
  tint: color(),
  flash: f32(),
  flashColor: color(),
  blend: blendField,
};

/** Shows one frame of a sheet, or plays one of its clips. */
export const SheetSprite = drawable(
  component('tandem:SheetSprite', schema, { with: [Transform], plugin: 'sheets' }),
  RANK.sprite,
  createDrawer,
  measure,
);

export function clipNamed({ clips }: SheetData, name: string): SheetClip {
  const clip = clips.get(name);
  if (!clip) throw unknownName('clip', name, clips.keys());
  return clip;
}

export function shownIndex(sheet: SheetData, sprite: Columns<typeof schema>, e: number): number {
  const name = sprite.clip[e];
  if (!name) return frameIndex(sheet, sprite.frame[e]);
  return frameAt(clipNamed(sheet, name), sprite.repeat[e], name === sprite.playing[e] ? sprite.time[e] : 0);
}

function placeFrame(frame: SheetFrame, sprite: Columns<typeof schema>, e: number, box: DrawnBox): void {
  const { width, height, anchorX, anchorY, flipX, flipY } = sprite;
  const across =
    width[e] || (height[e] ? (height[e] * frame.width) / frame.height : frame.width / frame.scale);
  const down = height[e] || (across * frame.height) / frame.width;
  box.width = flipX[e] ? -across : across;
  box.height = flipY[e] ? -down : down;
  box.x = -(Number.isNaN(anchorX[e]) ? frame.anchorX : anchorX[e]) * box.width;
  box.y = (1 - (Number.isNaN(anchorY[e]) ? frame.anchorY : anchorY[e])) * box.height;
}

function measure(world: World, e: number, out: DrawnBox): boolean {
  const sprite = world.columns(SheetSprite);
  const sheet = world.assets.valueOf<SheetData>(sprite.sheet[e]);
  if (sheet) placeFrame(sheet.frames[shownIndex(sheet, sprite, e)], sprite, e, out);
  return !!sheet;
}

function createDrawer(scene: RenderScene): Drawer {
  const painter = new FramePainter(scene);
  const { assets } = scene.world;
  const sprite = scene.world.columns(SheetSprite);

  return (entities, from, to) => {
    const { tint, flash, flashColor, blend } = sprite;
    let code = 0;
    let sheet: SheetData | undefined;
    for (let i = from; i < to; i++) {
      const e = entities[i];
      if (sprite.sheet[e] !== code) sheet = assets.valueOf((code = sprite.sheet[e]));
      if (!sheet) continue;
      const frame = sheet.frames[shownIndex(sheet, sprite, e)];
      placeFrame(frame, sprite, e, painter.to);
      painter.flags = BLEND_FLAGS[blend[e]];
      painter.color = painter.quads.fade(tint[e], e);
      painter.flash = packFlash(flash, flashColor, e);
      painter.paintWhole(e, frame);
    }
  };
}
