import { color, f32, oneOf } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { asset } from '../core/assets/assets';
import type { World } from '../core/world';

/** The look of all UI. Lengths are in UI units, which on a screen layer are `units` times `scale`. */
export const Theme = resource('tandem:UiTheme', {
  /** With `camera`, UI on a screen layer grows with the picture, as pixel art needs. */
  units: oneOf(['css', 'camera']),
  scale: f32(1),
  /** Null is the default font. */
  font: asset('font'),
  fontSize: f32(18),
  controlHeight: f32(44),
  radius: f32(10),
  text: color('#eef2ff'),
  mutedText: color('#9aa6cc'),
  panel: color('#171d33f5'),
  border: color('#333e68'),
  control: color('#283154'),
  hovered: color('#36426f'),
  pressed: color('#202744'),
  accent: color('#62c6ff'),
  accentText: color('#081426'),
  focus: color('#ffffff'),
  /** The part of a slider or a toggle that is not filled. */
  track: color('#11162a'),
});

/** The theme as columns store it: with packed colours, and the font's code. */
export type PackedTheme = Readonly<Record<keyof NonNullable<typeof Theme.schema>, number>>;

export function packedTheme(world: World): PackedTheme {
  const { keys, columns } = world.table(Theme);
  return Object.fromEntries(keys.map((key, i) => [key, columns[i][0]])) as PackedTheme;
}
