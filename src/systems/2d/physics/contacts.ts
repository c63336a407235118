import type { Entity } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { event } from '../../../frame/event-type';
import type { ContactPoint } from '../collision/contact-tracker';
import type { Contact, ContactFilter, ContactSides } from '../collision/contacts';
import type { World } from '../../core/world';
import type { ContactEntry } from './handle-maps';
import { BodyShape } from './components';
import { type Engine, engineOf } from './engine';
import { measureContact } from './measure';
import { bodyAbove } from './shapes';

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

/** What lately removed shapes and bodies were, oldest first, for picking out their ends by component. */
const Removed = resource('tandem:PhysicsRemoved', {
  entities: data(new Map<Entity, { tick: number; body: Entity; components: string[] }>()),
});

export function noteRemoval(world: World, entity: Entity): void {
  const { entities } = world.resource(Removed);
  const stores = world.tables.filter((store) => store.has(entity));
  // Sorted, because stores are made in order of first use.
  const components = stores.map((store) => store.definition.id).sort();
  entities.delete(entity);
  entities.set(entity, { tick: world.tick, body: bodyAbove(world, entity), components });
}

/** Forgets those whose ends every system has seen. */
export function forgetRemovals(world: World): void {
  const { entities } = world.resource(Removed);
  for (const [entity, { tick }] of entities) {
    if (world.tick - tick <= 2) break;
    entities.delete(entity);
  }
}

function fits(world: World, entity: Entity, filter: ContactFilter): boolean {
  if (typeof filter === 'number') return entity === filter;
  if (world.isAlive(entity)) return world.has(entity, filter);
  return !!world.resource(Removed).entities.get(entity)?.components.includes(filter.id);
}

/** The shape's entity if it fits the filter, or else its body if that does. */
function sideOf(world: World, shape: Entity, filter: ContactFilter | undefined): Entity | undefined {
  if (filter === undefined || fits(world, shape, filter)) return shape;
  const { body } =
    engineOf(world).handles.shapes.get(shape) ?? world.resource(Removed).entities.get(shape) ?? {};
  return body && fits(world, body, filter) ? body : undefined;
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
 * The contacts that began since this system last ran, earliest first. The normal points towards `entity`: up, if
 * it landed on `other`. Despawned entities are passed over, even those despawned earlier in the same loop.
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

/** The contacts that ended since this system last ran. A despawned entity counts as what it was. */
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

/** What a shape, or any shape of a body, touched in the last step and is still there, by ascending id. */
export function bodyContactsOf(world: World, entity: Entity, others?: ContactFilter): Contact[] {
  const engine = engineOf(world);
  const found = new Map<Entity, Contact>();
  for (const entry of engine.handles.contacts.values()) {
    const own = sideOf(world, entry.a, entity) ? entry.a : sideOf(world, entry.b, entity) && entry.b;
    if (!own || !remains(engine, entry)) continue;
    const touched = own === entry.a ? entry.b : entry.a;
    const other = sideOf(world, touched, others);
    // The shapes of one surface count once.
    const name = other && entry.surface?.shape === other ? entry.surface.reported : other;
    if (!other || !name || found.has(name)) continue;
    const { point, normal } = measureContact(engine, own, touched);
    const [x, y] = [point.x * engine.scale, point.y * engine.scale];
    found.set(name, { entity, other, x, y, normalX: normal.x + 0, normalY: normal.y + 0 });
  }
  return [...found.values()].sort((a, b) => a.other - b.other);
}

function remains(engine: Engine, { a, b }: ContactEntry): boolean {
  const { world, handles } = engine;
  return [a, b].every((e) => world.has(e, BodyShape) && handles.shapes.get(e)!.birth === engine.birthOf(e));
}
