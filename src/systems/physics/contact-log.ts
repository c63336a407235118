import type { Entity } from '../../ecs/entity';
import { type ContactEntry, pairKey } from './books';
import { BodyShape, Character } from './components';
import type { Engine } from './engine';
import { BodyContactEnded, type BodyContactPoint, BodyContactStarted } from './contacts';

/** Gathers one step's contacts, and emits only those that really began or ended. */
export class ContactLog {
  private readonly ended = new Map<number, ContactEntry>();
  private readonly felt = new Set<number>();

  constructor(private readonly engine: Engine) {}

  /** `locate` gives metres, and a normal that points towards `a`. */
  begin(a: Entity, b: Entity, felt: boolean, locate: () => BodyContactPoint): void {
    const { world, books, scale } = this.engine;
    const key = pairKey(a, b);
    if (felt) this.felt.add(key);
    if (books.contacts.has(key)) return;
    books.contacts.set(key, { a, b, felt });
    if (this.ended.delete(key)) return;
    const { x, y, normalX, normalY, impulse } = locate();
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
      if (started && !felt) this.begin(a, b, false, () => this.locate(a, b));
      else if (!started && !books.contacts.get(pairKey(a, b))?.felt) this.end(a, b);
    });
  }

  /** After characters have moved, ends the contacts that none of them felt again. */
  endUnfelt(): void {
    this.engine.books.contacts.forEach(({ a, b, felt }, key) => {
      if (felt && !this.felt.has(key)) this.end(a, b);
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
