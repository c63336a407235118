export { Collider } from './collider';
export { ContactEnter, ContactExit } from './contact-book';
export {
  type Contact,
  type ContactFilter,
  type ContactSides,
  contactsEntered,
  contactsExited,
  contactsOf,
  isTouching,
} from './contacts';
export type { LayerFilter } from './layers';
export { type CollisionOptions, collisions } from './plugin';
export { type ColliderIndex, indexColliders } from './collider-index';
export {
  type ColliderHit,
  type Ray,
  collidersAt,
  collidersInBox,
  collidersInCircle,
  nearestCollider,
  raycast,
  raycastAll,
} from './queries';
export type { QueryFilter, QuerySource } from './search';
