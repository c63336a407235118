import type { Entity } from '../../../ecs/entity';
import { event } from '../../../frame/event-type';
import type { ContactFilter, ContactSides } from '../../physics/contact-sides';
import type { ContactPoint } from '../collision/contact-tracker';
import type { Contact } from '../collision/contacts';
import type { World } from '../../core/world';
import { ContactReader } from '../../physics/contact-reader';
import { engineOf } from './engine';
import { kit } from './kit';
import { measureContact } from './measure';

/** Where two shapes touch. */
export interface BodyContactPoint extends ContactPoint {
  /** How hard the two met, in kilogram units a second. 0 for a sensor. */
  readonly impulse: number;
}

/** `a` and `b` are the entities of two shapes, the lower first, and the normal points towards `a`. */
export const BodyContactStarted = event<{ a: Entity; b: Entity } & BodyContactPoint>(
  'tandem:BodyContactStarted',
);
/** Either entity may be gone by now. */
export const BodyContactEnded = event<{ a: Entity; b: Entity }>('tandem:BodyContactEnded');

export const contactReader = new ContactReader('tandem:PhysicsRemoved', kit, engineOf);

/**
 * The contacts that began since this system last ran, earliest first. The normal points towards `entity`: up, if
 * it landed on `other`. Despawned entities are passed over, even those despawned earlier in the same loop.
 */
export function* bodyContactsStarted(
  world: World,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<ContactSides & BodyContactPoint, void> {
  const events = world.events(BodyContactStarted);
  for (const [sides, { x, y, normalX, normalY, impulse }, sign] of contactReader.started(
    world,
    events,
    own,
    others,
  ))
    yield { ...sides, x, y, normalX: normalX * sign + 0, normalY: normalY * sign + 0, impulse };
}

/** The contacts that ended since this system last ran. A despawned entity counts as what it was. */
export function* bodyContactsEnded(
  world: World,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<ContactSides, void> {
  yield* contactReader.ended(world, world.events(BodyContactEnded), own, others);
}

/** What a shape, or any shape of a body, touched in the last step and is still there, by ascending id. */
export function bodyContactsOf(world: World, entity: Entity, others?: ContactFilter): Contact[] {
  const engine = engineOf(world);
  return contactReader.current(world, entity, others, (own, touched) => {
    const { point, normal } = measureContact(engine, own, touched);
    const [x, y] = [point.x * engine.scale, point.y * engine.scale];
    return { x, y, normalX: normal.x + 0, normalY: normal.y + 0 };
  });
}
