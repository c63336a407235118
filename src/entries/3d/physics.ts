// For game code. It needs the package @dimforge/rapier3d-deterministic-compat.
export {
  type BodyCast3D,
  type BodyHit3D,
  type QueryShape3D,
  bodyShapesAt3D,
  massOf3D,
  raycastBodies3D,
  shapecastBodies3D,
} from '../../systems/3d/physics/casts';
export {
  BodyShape3D,
  Character3D,
  Gravity3D,
  Joint3D,
  RigidBody3D,
} from '../../systems/3d/physics/components';
export {
  BodyContactEnded3D,
  type BodyContactPoint3D,
  BodyContactStarted3D,
  bodyContactsEnded3D,
  bodyContactsOf3D,
  bodyContactsStarted3D,
} from '../../systems/3d/physics/contacts';
export { type Push3D, applyForce3D, applyImpulse3D } from '../../systems/3d/physics/forces';
export { type HeightField, heightFieldGeometry } from '../../systems/3d/physics/height-field';
export type { Touch3D } from '../../systems/3d/physics/measure';
export { type Physics3DOptions, physics3D } from '../../systems/3d/physics/plugin';
export type { BodyFilter } from '../../systems/physics/filter';
