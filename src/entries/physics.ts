// For game code. It needs the package @dimforge/rapier2d-deterministic-compat.
export {
  type Cast,
  type CastFilter,
  type CastHit,
  castRay,
  castShape,
  massOf,
  shapesAt,
} from '../systems/physics/casts';
export { BodyShape, Character, Gravity, Joint, RigidBody } from '../systems/physics/components';
export { type Push, applyForce, applyImpulse, teleportBody } from '../systems/physics/forces';
export { type PhysicsOptions, physics } from '../systems/physics/plugin';
export {
  TouchBegan,
  TouchEnded,
  type TouchFilter,
  type TouchPoint,
  type TouchSides,
  touchesBegun,
  touchesEnded,
  touching,
} from '../systems/physics/touches';
