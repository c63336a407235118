import type { Entity } from '../../../ecs/entity';
import { type ContactEntry, pairKey } from './handle-maps';
import { BodyShape, Character } from './components';
import { BodyContactEnded, BodyContactStarted, type BodyContactPoint } from './contacts';
import { Gap } from './convex';
import type { Engine } from './engine';
import { measureContact } from './measure';
import { type Start, mergeAtJoins, reportedPair } from './surfaces';

/** What found a contact: Rapier's solver, a character, or the search around sensors. */
type Finder = 'solved' | 'felt' | 'sensed';

/** The last step in which each contact was found again. */
const renewedIn = new WeakMap<ContactEntry, ContactLog>();
const located = new Gap();

/** Gathers one step's contacts, and emits only those that really began or ended. */
export class ContactLog {
  private readonly started: Start[] = [];
  private readonly ended = new Map<number, ContactEntry>();

  constructor(private readonly engine: Engine) {}

  /** Returns whether the contact is new, and so is to be described. */
  begin(a: Entity, b: Entity, finder: Finder): boolean {
    const { contacts } = this.engine.handles;
    const key = pairKey(a, b);
    const known = contacts.get(key) ?? this.ended.get(key);
    const entry = known ?? { a: Math.min(a, b) as Entity, b: Math.max(a, b) as Entity, felt: false };
    entry.felt = finder === 'felt';
    entry.sensed = finder === 'sensed';
    renewedIn.set(entry, this);
    this.ended.delete(key);
    contacts.set(key, entry);
    return !known;
  }

  /** The gap is in metres, and its normal points towards `a`. The time is a share of the tick. */
  describe(a: Entity, b: Entity, { point, normal }: Gap, impulse: number, time: number): void {
    const { handles, scale } = this.engine;
    const sign = a < b ? 1 : -1;
    const place: BodyContactPoint = {
      x: point.x * scale,
      y: point.y * scale,
      normalX: normal.x * sign + 0,
      normalY: normal.y * sign + 0,
      impulse: impulse * scale,
    };
    this.started.push({ entry: handles.contacts.get(pairKey(a, b))!, place, time });
  }

  end(a: Entity, b: Entity): void {
    const { contacts } = this.engine.handles;
    const key = pairKey(a, b);
    if (contacts.has(key)) this.ended.set(key, contacts.get(key)!);
    contacts.delete(key);
  }

  wasRenewed(entry: ContactEntry): boolean {
    return renewedIn.get(entry) === this;
  }

  takeRapierEvents(): void {
    const { world, events, owners, handles } = this.engine;
    const { sensor } = world.columns(BodyShape);
    events.drainCollisionEvents((first, second, started) => {
      const [a, b] = [owners.get(first), owners.get(second)];
      if (!a || !b || sensor[a] || sensor[b]) return;
      if (started) {
        const finder = world.has(a, Character) || world.has(b, Character) ? 'felt' : 'solved';
        if (this.begin(a, b, finder)) this.describeSolved(a, b);
      } else if (!handles.contacts.get(pairKey(a, b))?.felt) this.end(a, b);
    });
  }

  /** After characters have moved, ends the contacts that none of them felt again. */
  endUnfelt(): void {
    this.engine.handles.contacts.forEach((entry) => {
      if (entry.felt && !this.wasRenewed(entry)) this.end(entry.a, entry.b);
    });
  }

  finish(): void {
    const { engine } = this;
    this.started.sort((a, b) => a.time - b.time);
    const { starts, ends } = mergeAtJoins(engine, this.started, [...this.ended.values()]);
    for (const { entry, place } of starts) {
      engine.world.emit(BodyContactStarted, { a: entry.a, b: entry.b, ...place });
    }
    for (const entry of ends) engine.world.emit(BodyContactEnded, reportedPair(entry));
  }

  /** Rapier finds its contacts as a step begins. */
  private describeSolved(a: Entity, b: Entity): void {
    const { engine } = this;
    let gap: Gap | undefined;
    let impulse = 0;
    engine.space.contactPair(engine.colliderOf(a)!, engine.colliderOf(b)!, (manifold, flipped) => {
      for (let i = 0; i < manifold.numContacts(); i++) impulse += manifold.contactImpulse(i);
      if (gap || !manifold.numSolverContacts()) return;
      gap = located;
      const [normal, sign] = [manifold.normal(), flipped ? 1 : -1];
      manifold.solverContactPoint(0, gap.point);
      gap.normal.x = normal.x * sign;
      gap.normal.y = normal.y * sign;
    });
    this.describe(a, b, gap ?? measureContact(engine, a, b), impulse, 0);
  }
}
