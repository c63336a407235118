import { component } from '../../../ecs/component';
import { bool, f32 } from '../../../ecs/fields';
import { checkOptions } from '../../../errors';
import { fromYawPitchRoll } from '../../../math/rotation';
import { Transform } from '../../core/transform/transform';

const options = { with: [Transform], plugin: 'meshes' };

/** A quaternion that turns an entity in space. Its `Transform`'s angle then turns it about its own z. */
export const Orientation = component(
  'tandem:Orientation',
  { x: f32(), y: f32(), z: f32(), w: f32(1) },
  { ...options, traits: ['animated'] },
);

/** Makes an entity face each camera, with all that it and its descendants draw. An upright one turns only about y. */
export const Billboard = component(
  'tandem:Billboard',
  { upright: bool() },
  { ...options, traits: ['animated'] },
);

/** Radians: left about y, then up, then anticlockwise about the line of sight. */
export interface EulerAngles {
  readonly yaw?: number;
  readonly pitch?: number;
  readonly roll?: number;
}

/** Values for an `Orientation`, as in `Orientation(euler({ pitch: -0.5 }))`. */
export function euler(angles: EulerAngles): { x: number; y: number; z: number; w: number } {
  checkOptions('euler', angles, ['yaw', 'pitch', 'roll']);
  const [x, y, z, w] = fromYawPitchRoll([0, 0, 0, 1], angles.yaw ?? 0, angles.pitch ?? 0, angles.roll ?? 0);
  return { x, y, z, w };
}
