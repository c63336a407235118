import type { EntityRef } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { Vec3 } from '../../../math/rotation';
import type { Kit } from '../../physics/kit';
import { BodyShape3D, Character3D, Joint3D, LAYERS, RigidBody3D } from './components';

/** These wait for the step, as a body that was only just spawned is not in Rapier yet. */
export const Pending = resource('tandem:Physics3DPending', {
  impulses: data<[body: EntityRef, impulse: Vec3, torque: Vec3 | null, at: Vec3 | null][]>([]),
  jumps: data<EntityRef[]>([]),
});

export const kit: Kit = {
  RigidBody: RigidBody3D,
  BodyShape: BodyShape3D,
  Character: Character3D,
  Joint: Joint3D,
  layers: LAYERS,
  jumps: (world) => world.resource(Pending).jumps,
};
