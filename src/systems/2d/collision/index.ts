export { Collider } from './collider';
export { ContactEnded, ContactStarted } from './contact-tracker';
export { type Contact, contactsEnded, contactsOf, contactsStarted, isTouching } from './contacts';
export type { ContactFilter, ContactSides } from '../../physics/contact-sides';
export type { PolygonPoints } from './convex-parts';
export type { LayerFilter } from '../../physics/layer-scheme';
export { type CollisionOptions, collisions } from './plugin';
export { type ColliderIndex, indexColliders } from './collider-index';
export {
  type ColliderHit,
  type Ray2D,
  collidersAt,
  collidersInBox,
  collidersInCircle,
  nearestCollider,
  raycastAllColliders,
  raycastColliders,
} from './queries';
export type { QueryFilter, QuerySource } from './search';
