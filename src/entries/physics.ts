// For game code. It needs the package @dimforge/rapier2d-deterministic-compat.
export {
  type BodyHit,
  bodyShapesAt,
  massOf,
  raycastBodies,
  shapecastBodies,
} from '../systems/2d/physics/casts';
export { BodyShape, Character, Gravity, Joint, RigidBody } from '../systems/2d/physics/components';
export { type Push, applyForce, applyImpulse } from '../systems/2d/physics/forces';
export { type PhysicsOptions, physics } from '../systems/2d/physics/plugin';
export {
  BodyContactEnded,
  type BodyContactPoint,
  BodyContactStarted,
  bodyContactsEnded,
  bodyContactsOf,
  bodyContactsStarted,
} from '../systems/2d/physics/contacts';
export type { BodyFilter } from '../systems/physics/filter';
