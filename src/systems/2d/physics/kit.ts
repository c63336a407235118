import type { EntityRef } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { Point } from '../../../math/point';
import type { Kit } from '../../physics/kit';
import { BodyShape, Character, Joint, RigidBody } from './components';
import { PHYSICS_LAYERS } from './settings';

/** These wait for the step, as a body that was only just spawned is not in Rapier yet. */
export const Pending = resource('tandem:PhysicsPending', {
  impulses: data<[body: EntityRef, x: number, y: number, torque: number, at: Readonly<Point> | null][]>([]),
  jumps: data<EntityRef[]>([]),
});

export const kit: Kit = {
  RigidBody,
  BodyShape,
  Character,
  Joint,
  layers: PHYSICS_LAYERS,
  jumps: (world) => world.resource(Pending).jumps,
};
