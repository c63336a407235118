import type { Entity } from '../../ecs/entity';
import type { RapierEngine } from './engine';
import { type ContactEntry, pairKey } from './handle-maps';
import { numbersOf } from './kit';

/** What found a contact: Rapier's solver, a character, or the search around sensors. */
type Finder = 'solved' | 'felt' | 'sensed';

/** The last step in which each contact was found again. */
const renewedIn = new WeakMap<ContactEntry, ContactLedger>();

/** Gathers one step's contacts, to tell which really began or ended. */
export abstract class ContactLedger<E extends RapierEngine = RapierEngine> {
  protected readonly ended = new Map<number, ContactEntry>();

  constructor(protected readonly engine: E) {}

  /** Describes a new contact that Rapier's step found. */
  protected abstract describeSolved(a: Entity, b: Entity): void;

  /** Returns whether the contact is new, and so is to be described. */
  begin(a: Entity, b: Entity, finder: Finder): boolean {
    const { contacts } = this.engine.handles;
    const key = pairKey(a, b);
    const known = contacts.get(key) ?? this.ended.get(key);
    const entry = known ?? { a: Math.min(a, b) as Entity, b: Math.max(a, b) as Entity, felt: false };
    entry.felt = finder === 'felt';
    entry.sensed = finder === 'sensed';
    if (finder !== 'solved') renewedIn.set(entry, this);
    this.ended.delete(key);
    contacts.set(key, entry);
    return !known;
  }

  end(a: Entity, b: Entity): void {
    const { contacts } = this.engine.handles;
    const key = pairKey(a, b);
    if (contacts.has(key)) this.ended.set(key, contacts.get(key)!);
    contacts.delete(key);
  }

  /** Ends the contacts of shapes that were removed. */
  endAllOf(gone: ReadonlySet<Entity>): void {
    for (const { a, b } of this.engine.handles.contacts.values()) {
      if (!gone.has(a) && !gone.has(b)) continue;
      this.end(a, b);
      // Rapier wakes it only within the step, after the one-way shapes around it have been judged.
      for (const e of [a, b]) if (!gone.has(e)) this.engine.parentOf(e)?.wakeUp();
    }
  }

  /** After the search around sensors, ends their contacts that it did not find again although a side has changed. */
  endUnsensed(isDirty: (shape: Entity) => boolean): void {
    const { world, handles, kit } = this.engine;
    const { sensor } = numbersOf<'sensor'>(world, kit.BodyShape);
    handles.contacts.forEach((entry) => {
      const { a, b } = entry;
      if (!entry.sensed && !sensor[a] && !sensor[b]) return;
      if (!this.wasRenewed(entry) && (isDirty(a) || isDirty(b))) this.end(a, b);
    });
  }

  private wasRenewed(entry: ContactEntry): boolean {
    return renewedIn.get(entry) === this;
  }

  takeRapierEvents(): void {
    const { world, events, owners, handles, kit } = this.engine;
    const { sensor } = numbersOf<'sensor'>(world, kit.BodyShape);
    events.drainCollisionEvents((first, second, started) => {
      const [a, b] = [owners.get(first), owners.get(second)];
      if (!a || !b || sensor[a] || sensor[b]) return;
      if (started) {
        const finder = world.has(a, kit.Character) || world.has(b, kit.Character) ? 'felt' : 'solved';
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
}
