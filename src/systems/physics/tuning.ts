// The settings of bodies and shapes that mean the same in 2D and in 3D.
import type { Entity } from '../../ecs/entity';
import { usageError } from '../../errors';
import { Velocity } from '../core/transform/velocity';
import type { RapierEngine } from './engine';
import { numbersOf } from './kit';
import type { RapierBody, RapierCollider } from './rapier';

interface Tuning {
  readonly type: 'dynamic' | 'kinematic' | 'fixed';
  readonly gravityScale: number;
  readonly damping: number;
  readonly spinDamping: number;
  readonly lockRotation: boolean;
}

/** Without values, it is a character's body. */
export function tuneBody({ rapier }: RapierEngine, body: RapierBody, values: Tuning | undefined): void {
  const { Dynamic, KinematicPositionBased, Fixed } = rapier.RigidBodyType;
  if (!values) return body.setBodyType(KinematicPositionBased, true);
  body.setBodyType({ dynamic: Dynamic, kinematic: KinematicPositionBased, fixed: Fixed }[values.type], true);
  body.setGravityScale(values.gravityScale, true);
  body.setLinearDamping(values.damping);
  body.setAngularDamping(values.spinDamping);
  body.lockRotations(values.lockRotation, true);
}

/** Refuses an entity that two things would move. `speeds` names the fields to use in place of a `Velocity`. */
export function refuseRivals(
  { world, kit }: RapierEngine,
  entity: Entity,
  isDynamic: boolean,
  speeds: string,
): void {
  const { RigidBody, Character } = kit;
  const walks = world.has(entity, Character);
  if (walks && world.has(entity, RigidBody)) {
    throw usageError(
      `Entity ${entity} has both a ${Character.name} and a ${RigidBody.name}, which would each move it. Keep one.`,
    );
  }
  if ((walks || isDynamic) && world.has(entity, Velocity)) {
    const own = (walks ? Character : RigidBody).name;
    throw usageError(
      `Entity ${entity} has a Velocity, which would carry its ${own} through walls. Set ${own}'s ${speeds} instead.`,
    );
  }
}

export function groupsOf(memberships: number, hits: number): number {
  return ((memberships << 16) | hits) >>> 0;
}

type SurfaceKey = 'density' | 'friction' | 'restitution' | 'sensor' | 'layer' | 'hits';

export function setSurface({ world, rapier, kit }: RapierEngine, e: Entity, collider: RapierCollider): void {
  const { density, friction, restitution, sensor, layer, hits } = numbersOf<SurfaceKey>(world, kit.BodyShape);
  collider.setDensity(sensor[e] && world.parent(e) ? 0 : density[e]);
  collider.setFriction(friction[e]);
  collider.setRestitution(restitution[e]);
  // A ball bounces as it says on any floor, and ice is slippery under anything.
  collider.setRestitutionCombineRule(rapier.CoefficientCombineRule.Max);
  collider.setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
  collider.setSensor(!!sensor[e]);
  // Sensors are searched apart from Rapier's step, so there they meet nothing.
  collider.setCollisionGroups(sensor[e] ? 0 : groupsOf(1 << layer[e], hits[e]));
  collider.setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
  collider.setActiveCollisionTypes(rapier.ActiveCollisionTypes.DEFAULT);
}
