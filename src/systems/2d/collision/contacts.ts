import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import type { ContactFilter, ContactSides } from '../../physics/contact-sides';
import { grown } from './growth';
import { Collider } from './collider';
import { ContactEnded, type ContactPoint, ContactStarted, contactTracker } from './contact-tracker';
import { Contacts, PLACE, ROW, SPAWN_ORDERS } from './contact-state';
import { SAME_SIDE } from './touches';

/** The normal points from `other` towards `entity`: up, for an entity that stands on the other. */
export interface Contact extends ContactSides, ContactPoint {}

function matches(world: EcsWorld, entity: Entity, filter: ContactFilter | undefined): boolean {
  if (filter === undefined) return true;
  return typeof filter === 'number' ? entity === filter : world.has(entity, filter);
}

/**
 * The contacts that began since this system last ran, earliest first. A pair that fits both ways round comes
 * once for each side. Despawned entities are passed over, even those despawned earlier in the same loop.
 */
export function* contactsStarted(
  world: EcsWorld,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<Contact, void> {
  const fits = (entity: Entity, other: Entity): boolean =>
    matches(world, entity, own) &&
    matches(world, other, others) &&
    world.isAlive(entity) &&
    world.isAlive(other);
  for (const { a, b, x, y, normalX, normalY } of world.events(ContactStarted)) {
    if (fits(a, b)) yield { entity: a, other: b, x, y, normalX, normalY };
    if (fits(b, a)) yield { entity: b, other: a, x, y, normalX: 0 - normalX, normalY: 0 - normalY };
  }
}

/** The contacts that ended since this system last ran. A despawned entity counts as what it was. */
export function* contactsEnded(
  world: EcsWorld,
  own: ContactFilter,
  others?: ContactFilter,
): Generator<ContactSides, void> {
  const { departed } = world.resource(Contacts);
  const fits = (entity: Entity, filter?: ContactFilter): boolean =>
    matches(world, entity, filter) ||
    (typeof filter === 'function' &&
      !world.isAlive(entity) &&
      !!departed.get(entity)?.components.includes((filter as AnyComponent).id));
  for (const { a, b } of world.events(ContactEnded)) {
    if (fits(a, own) && fits(b, others)) yield { entity: a, other: b };
    if (fits(b, own) && fits(a, others)) yield { entity: b, other: a };
  }
}

/** Each entity's contacts as a linked list, made when first asked for. A link is twice the row, plus the side. */
class ContactLists {
  private readonly first: Int32Array;
  private readonly listedIn: Float64Array;
  private version = -1;
  next = new Int32Array(0);

  constructor(private readonly world: EcsWorld) {
    this.first = new Int32Array(world.capacity + 1);
    this.listedIn = new Float64Array(world.capacity + 1).fill(-1);
  }

  firstLink(entity: Entity, rows: Float64Array, end: number): number {
    const { first, listedIn, world } = this;
    const version = world.local(contactTracker).version + world.restores;
    if (version !== this.version) {
      this.version = version;
      this.next = grown(this.next, (2 * end) / ROW);
      for (let link = (2 * end) / ROW - 1; link >= 0; link--) {
        const owner = rows[(link >> 1) * ROW + (link & 1)];
        this.next[link] = listedIn[owner] === version ? first[owner] : -1;
        first[owner] = link;
        listedIn[owner] = version;
      }
    }
    return listedIn[entity] === version ? first[entity] : -1;
  }
}

const contactLists = (world: EcsWorld): ContactLists => new ContactLists(world);

/** What an entity touched at the end of the last physics stage and is still there, by ascending id. */
export function contactsOf(world: EcsWorld, entity: Entity, others?: ContactFilter): Contact[] {
  const { rows, end } = world.resource(Contacts).table;
  const { spawnOrder } = world.entities;
  const lists = world.local(contactLists);
  const remains = (at: number): boolean =>
    world.has(rows[at] as Entity, Collider) && spawnOrder[rows[at]] === rows[at + SPAWN_ORDERS];
  const contacts: Contact[] = [];
  for (let link = lists.firstLink(entity, rows, end); link >= 0; link = lists.next[link]) {
    const at = (link >> 1) * ROW;
    const other = rows[at + 1 - (link & 1)] as Entity;
    if (!remains(at) || !remains(at + 1) || !matches(world, other, others)) continue;
    const side = link & 1 ? -1 : 1;
    const [x, y, normalX, normalY] = rows.subarray(at + PLACE, at + ROW);
    contacts.push({ entity, other, x, y, normalX: side * normalX + 0, normalY: side * normalY + 0 });
  }
  return contacts.length > 1 ? withoutJoins(world, entity, contacts) : contacts;
}

/** Keeps one of the pieces that make up one side of a map, or one area of its sensors. */
function withoutJoins(world: EcsWorld, entity: Entity, contacts: Contact[]): Contact[] {
  const joined = world.resource(Contacts).joined.get(entity);
  if (!joined) return contacts;
  const { sensor } = world.columns(Collider);
  const areOne = (a: Contact, b: Contact): boolean =>
    (!!(sensor[entity] || sensor[a.other]) || a.normalX * b.normalX + a.normalY * b.normalY > SAME_SIDE) &&
    joined.some(({ pieces }) => pieces.includes(a.other) && pieces.includes(b.other));
  return contacts.filter((contact, i) => !contacts.slice(0, i).some((earlier) => areOne(earlier, contact)));
}

/** Whether `contactsOf` would find anything. */
export function isTouching(world: EcsWorld, entity: Entity, others?: ContactFilter): boolean {
  return contactsOf(world, entity, others).length > 0;
}
