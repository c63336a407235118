import { component } from '../../../ecs/component';
import { checked, data, f32, f64, oneOf } from '../../../ecs/fields';
import type { Vec3 } from '../../../math/rotation';
import { Transform } from '../../core/transform/transform';
import { birthFields, emitterFields, sizesField } from './emitter';

export const isVector = (value: unknown): value is Vec3 =>
  Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/** Its cohorts are laid out as `Cohort` and then `SpaceCohort`. */
export const Births3D = component('tandem:ParticleBirths3D', { ...birthFields, z: f64() });

/** An `Emitter` whose particles fly in three dimensions and face the camera. Its defaults suit metres. */
export const Emitter3D = component(
  'tandem:Emitter3D',
  {
    ...emitterFields,
    /** `auto` is a box with a `width`, `height` or `depth`, or else a sphere. A disc and a ring lie in the xz plane. */
    shape: oneOf(['auto', 'disc', 'ring', 'box', 'sphere', 'shell']),
    depth: f32(),
    /** The middle of the cone, in the emitter's own space. `spread` is the cone's whole width. */
    direction: checked(data<Vec3>([0, 1, 0]), isVector, 'three finite numbers, as [x, y, z]'),
    speed: f32(2),
    jumpDistance: f32(4),
    gravityZ: f32(),
    sizes: sizesField(0.1),
  },
  { with: [Transform, Births3D], plugin: 'particles' },
);
