import type { Entity } from '../../../ecs/entity';
import { event } from '../../../frame/event-type';
import type { World } from '../../core/world';
import { ContactReader } from '../../physics/contact-reader';
import type { ContactFilter, ContactSides } from '../../physics/contact-sides';
import { engineOf } from './engine';
import { kit } from './kit';
import { type Touch3D, measureContact } from './measure';
import { signed } from './vectors';

/** Where two shapes met, and how hard. */
export interface BodyContactPoint3D extends Touch3D {
  /** Kilogram metres a second. 0 for a sensor. */
  readonly impulse: number;
}

/** `a` and `b` are the entities of two shapes, the lower first, and the normal points towards `a`. */
export const BodyContactStarted3D = event<{ a: Entity; b: Entity } & BodyContactPoint3D>(
  'tandem:BodyContactStarted3D',
);
/** Either entity may be gone by now. */
export const BodyContactEnded3D = event<{ a: Entity; b: Entity }>('tandem:BodyContactEnded3D');

export const contactReader = new ContactReader('tandem:Physics3DRemoved', kit, engineOf);

/**
 * The contacts that began since this system last ran. The normal points towards `entity`: up, if it landed on
 * `other`. Despawned entities are passed over, even those despawned earlier in the same loop.
 */
export function* bodyContactsStarted3D(
  world: World,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<ContactSides & BodyContactPoint3D, void> {
  const events = world.events(BodyContactStarted3D);
  for (const [sides, { point, normal, impulse }, sign] of contactReader.started(world, events, own, others))
    yield { ...sides, point: [...point], normal: signed(normal, sign), impulse };
}

/** The contacts that ended since this system last ran. A despawned entity counts as what it was. */
export function bodyContactsEnded3D(
  world: World,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<ContactSides, void> {
  return contactReader.ended(world, world.events(BodyContactEnded3D), own, others);
}

/** What a shape, or any shape of a body, touched in the last step and is still there, by ascending id. */
export function bodyContactsOf3D(
  world: World,
  entity: Entity,
  others?: ContactFilter,
): (ContactSides & Touch3D)[] {
  return contactReader.current(world, entity, others, (own, touched) =>
    measureContact(engineOf(world), own, touched),
  );
}
