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
