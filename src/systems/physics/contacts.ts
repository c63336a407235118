import type { Entity } from '../../ecs/entity';
import { event } from '../../frame/event-type';
import type { ContactPoint } from '../collision/contact-book';
import type { ContactFilter, ContactSides } from '../collision/contacts';
import type { World } from '../world';
import { engineOf } from './engine';

/** Where two shapes touch. */
export interface BodyContactPoint extends ContactPoint {
  /** How hard the two met, in kilogram units a second. 0 for a sensor. */
  readonly impulse: number;
}

/** `a` and `b` are the entities of two shapes, and the normal points towards `a`. */
export const BodyContactStarted = event<{ a: Entity; b: Entity } & BodyContactPoint>(
  'tandem:BodyContactStarted',
);
/** Either entity may be gone by now. */
export const BodyContactEnded = event<{ a: Entity; b: Entity }>('tandem:BodyContactEnded');

/** The shape's entity if it fits the filter, or else its body if that does. */
function sideOf(world: World, shape: Entity, filter: ContactFilter | undefined): Entity | undefined {
  if (filter === undefined) return shape;
  const fits = (entity: Entity): boolean =>
    typeof filter === 'number' ? entity === filter : world.has(entity, filter);
  if (fits(shape)) return shape;
  const body = engineOf(world).books.shapes.get(shape)?.body;
  return body && fits(body) ? body : undefined;
}

function sidesOf(
  world: World,
  a: Entity,
  b: Entity,
  own: ContactFilter,
  others?: ContactFilter,
): ContactSides | null {
  const entity = sideOf(world, a, own);
  const other = entity && sideOf(world, b, others);
  return entity && other ? { entity, other } : null;
}

/**
 * The contacts that began since this system last ran. The normal points towards `entity`: up, if it landed on
 * `other`. Despawned entities are passed over, even those despawned earlier in the same loop.
 */
export function* bodyContactsStarted(
  world: World,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<ContactSides & BodyContactPoint, void> {
  for (const { a, b, ...point } of world.events(BodyContactStarted)) {
    for (const sign of [1, -1]) {
      if (!world.isAlive(a) || !world.isAlive(b)) break;
      const sides = sign > 0 ? sidesOf(world, a, b, own, others) : sidesOf(world, b, a, own, others);
      if (sides)
        yield { ...sides, ...point, normalX: point.normalX * sign + 0, normalY: point.normalY * sign + 0 };
    }
  }
}

/** The contacts that ended since this system last ran. A despawned entity has no components to match. */
export function* bodyContactsEnded(
  world: World,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<ContactSides, void> {
  for (const { a, b } of world.events(BodyContactEnded)) {
    for (const sides of [sidesOf(world, a, b, own, others), sidesOf(world, b, a, own, others)]) {
      if (sides) yield sides;
    }
  }
}

/** What a shape, or any shape of a body, touched in the last step, by ascending id. */
export function bodyContactsOf(world: World, entity: Entity, others?: ContactFilter): ContactSides[] {
  const found = new Set<Entity>();
  for (const { a, b } of engineOf(world).books.contacts.values()) {
    const sides = sidesOf(world, a, b, entity, others) ?? sidesOf(world, b, a, entity, others);
    if (sides && world.isAlive(sides.other)) found.add(sides.other);
  }
  return [...found].sort((a, b) => a - b).map((other) => ({ entity, other }));
}
