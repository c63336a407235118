export { Collider } from './collider';
export { ContactEnded, ContactStarted } from './contact-tracker';
export {
  type Contact,
  type ContactFilter,
  type ContactSides,
  contactsEnded,
  contactsOf,
  contactsStarted,
  isTouching,
} from './contacts';
export type { PolygonPoints } from './convex-parts';
export type { LayerFilter } from './layer-scheme';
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
