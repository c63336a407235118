import type { Entity } from '../../ecs/entity';
import { type ContactEntry, pairKey } from './books';
import { BodyShape, Character } from './components';
import type { Engine } from './engine';
import { BodyContactEnded, type BodyContactPoint, BodyContactStarted } from './contacts';

/** The last step in which a character felt each contact. */
const feltIn = new WeakMap<ContactEntry, ContactLog>();

/** Gathers one step's contacts, and emits only those that really began or ended. */
export class ContactLog {
  private readonly ended = new Map<number, ContactEntry>();

  constructor(private readonly engine: Engine) {}

  /** Returns whether the contact is new, and so is to be announced. */
  begin(a: Entity, b: Entity, felt: boolean): boolean {
    const { contacts } = this.engine.books;
    const key = pairKey(a, b);
    const known = contacts.get(key);
    const entry = known ?? { a, b, felt };
    if (felt) feltIn.set(entry, this);
    if (known) return false;
    contacts.set(key, entry);
    return !this.ended.delete(key);
  }

  /** The point is in metres, and its normal points towards `a`. */
  announce(a: Entity, b: Entity, { x, y, normalX, normalY, impulse }: BodyContactPoint): void {
    const { world, scale } = this.engine;
    world.emit(BodyContactStarted, {
      a,
      b,
      x: x * scale,
      y: y * scale,
      normalX,
      normalY,
      impulse: impulse * scale,
    });
  }

  end(a: Entity, b: Entity): void {
    const { contacts } = this.engine.books;
    const key = pairKey(a, b);
    if (contacts.has(key)) this.ended.set(key, contacts.get(key)!);
    contacts.delete(key);
  }

  takeRapierEvents(): void {
    const { world, events, owners, books } = this.engine;
    const { sensor } = world.columns(BodyShape);
    events.drainCollisionEvents((first, second, started) => {
      const [a, b] = [owners.get(first), owners.get(second)];
      if (!a || !b) return;
      const felt = !sensor[a] && !sensor[b] && (world.has(a, Character) || world.has(b, Character));
      if (started && !felt && this.begin(a, b, false)) this.announce(a, b, this.locate(a, b));
      else if (!started && !books.contacts.get(pairKey(a, b))?.felt) this.end(a, b);
    });
  }

  /** After characters have moved, ends the contacts that none of them felt again. */
  endUnfelt(): void {
    this.engine.books.contacts.forEach((entry) => {
      if (entry.felt && feltIn.get(entry) !== this) this.end(entry.a, entry.b);
    });
  }

  finish(): void {
    for (const { a, b } of this.ended.values()) this.engine.world.emit(BodyContactEnded, { a, b });
  }

  private locate(a: Entity, b: Entity): BodyContactPoint {
    const { engine } = this;
    const [first, second] = [engine.colliderOf(a)!, engine.colliderOf(b)!];
    let point: BodyContactPoint | undefined;
    let impulse = 0;
    engine.space.contactPair(first, second, (manifold, flipped) => {
      for (let i = 0; i < manifold.numContacts(); i++) impulse += manifold.contactImpulse(i);
      if (point || !manifold.numSolverContacts()) return;
      const { x, y } = manifold.solverContactPoint(0)!;
      const [normal, sign] = [manifold.normal(), flipped ? 1 : -1];
      point = { x, y, normalX: normal.x * sign + 0, normalY: normal.y * sign + 0, impulse };
    });
    if (point) return { ...point, impulse };
    // A sensor has no manifold.
    const contact = first.contactCollider(second, 1);
    const { x, y } = contact?.point1 ?? first.translation();
    return { x, y, normalX: contact?.normal2.x ?? 0, normalY: contact?.normal2.y ?? 0, impulse };
  }
}
