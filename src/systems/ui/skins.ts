import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { type Field, data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { checkOptions, describe, usageError } from '../../errors';
import { type Color, packColor } from '../../math/color';
import { drawNineSlices, nineSliceSchema } from '../2d/sheets/nine-slice';
import type { AssetRef } from '../core/assets/assets';
import { type Drawer, drawable } from '../core/extraction/scene';
import { RANK } from '../core/quads/quad-writer';
import { nearest } from '../core/transform/ancestors';
import type { World } from '../core/world';

/** A nine-slice picture for one part of a widget. The fields mean what they do in a `NineSlice`. */
export interface SkinPart {
  /** Either an image, or a sheet and one of its frames. */
  readonly image?: AssetRef<'image'>;
  readonly sheet?: AssetRef<'sheet'>;
  readonly frame?: string | number;
  /** Texels that keep their size. By default the frame's own, or else a third. */
  readonly border?: number;
  /** UI units to a texel; 1 by default. */
  readonly scale?: number;
  readonly tint?: Color;
  /** How the edges and the middle cover their room. */
  readonly fill?: 'stretch' | 'repeat';
}

const DEFAULTS = {
  image: null,
  sheet: null,
  frame: 0,
  border: NaN,
  scale: 1,
  tint: 'white',
  fill: 'stretch',
} as const;

/** Checks a part, and stores its asset by name. */
const part: Field<SkinPart | null, SkinPart | null, (SkinPart | null)[]> = {
  ...data<SkinPart | null>(null),
  encode(given, world) {
    if (given === null) return null;
    if (!given?.image === !given?.sheet) {
      throw usageError(`${describe(given)} is not a skin. Give { image }, { sheet, frame } or null.`);
    }
    checkOptions('skin', given, Object.keys(DEFAULTS));
    const entries = Object.entries(given).filter(([, value]) => value !== undefined);
    return Object.fromEntries(
      entries.map(([key, value]) => {
        const field: Field = nineSliceSchema[key as keyof SkinPart];
        return [key, field.decode(field.encode(value, world) as never, world)];
      }),
    );
  },
};

const schema = {
  panel: part,
  tooltip: part,
  /** The background of buttons, toggles, sliders, `Rebind`s and slots. */
  control: part,
  /** These take its place for a primary button and for a slot. */
  primary: part,
  slot: part,
  /** These take the place of `control` while it is in that state. A focused one counts as hovered. */
  hovered: part,
  pressed: part,
  disabled: part,
  /** Of bars, sliders and toggles. A `Rebind` shows its control on a track, and a scroll bar is a knob. */
  track: part,
  fill: part,
  knob: part,
};

export type SkinKey = keyof typeof schema;

/** Pictures in place of the theme's colours, for all UI. A part that is null keeps the theme's look. */
export const Skins = resource('tandem:UiSkins', schema);

/** The same for one box and all that is in it. A part that is null is as it is around the box. */
export const Skin = component('tandem:UiSkin', schema, { plugin: 'ui' });

/** What draws a skin. It is not a `NineSlice`, so that a game may give a box one of its own. */
export const Skinned = drawable(
  component('tandem:UiSkinned', nineSliceSchema),
  RANK.rectangle + 0.5,
  (scene): Drawer => drawNineSlices(scene, scene.world.columns(Skinned)),
);

/**
 * The picture for an entity, and which of `keys` gave it. The nearest skin that has any of them decides, so that a
 * button with a look of its own does not take the common one when it is hovered.
 */
export function findSkin(
  world: World,
  e: Entity | null,
  keys: readonly SkinKey[],
): [SkinPart, SkinKey] | undefined {
  const holder = world.table(Skin).count ? nearest(world, e, Skin) : null;
  for (const key of keys) {
    const found = holder ? world.columns(Skin)[key][holder] : world.resource(Skins)[key];
    if (found) return [found, key];
  }
  return holder ? findSkin(world, world.parent(holder), keys) : undefined;
}

/** Has an entity draw a picture. `shade` is a packed colour that multiplies it. */
export function wearSkin(
  world: World,
  e: Entity,
  skin: SkinPart,
  width: number,
  height: number,
  shade: number,
): void {
  world.add(e, Skinned({ ...DEFAULTS, ...skin, width, height }));
  const own = packColor(skin.tint ?? 'white');
  let tint = 0;
  for (let shift = 0; shift < 32; shift += 8)
    tint |= Math.round((((own >>> shift) & 255) * ((shade >>> shift) & 255)) / 255) << shift;
  world.columns(Skinned).tint[e] = tint;
}
