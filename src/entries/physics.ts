// For game code. It needs the package @dimforge/rapier2d-deterministic-compat.
export {
  type BodyFilter,
  type BodyHit,
  bodyShapesAt,
  massOf,
  raycastBodies,
  shapecastBodies,
} from '../systems/physics/casts';
export { BodyShape, Character, Gravity, Joint, RigidBody } from '../systems/physics/components';
export { type Push, applyForce, applyImpulse } from '../systems/physics/forces';
export { type PhysicsOptions, physics } from '../systems/physics/plugin';
export {
  BodyContactEnded,
  type BodyContactPoint,
  BodyContactStarted,
  bodyContactsEnded,
  bodyContactsOf,
  bodyContactsStarted,
} from '../systems/physics/contacts';
