import { usageError } from '../errors';
import { Loaded } from '../frame/loaded';
import type { EventMark, EventQueues } from './event-queues';
import { data } from './fields';
import { type Resource, resource } from './resource';
import { type Schema, type Values, displayName } from './schema';

/** Of one type, for one system. */
const MAX_WAITING = 1_000_000;
/** The same for a type that the system did not ask for in its earlier turns, and probably never will. */
const MAX_WAITING_UNASKED = 1024;

/** A stretch of the game in which some systems listen, such as one visit to a scene. */
export interface EventScope {
  /** What waited for another stretch is dropped. */
  readonly id: number;
  /** Where it began, as long as events from before then are about. */
  readonly since?: EventMark;
}

/** What waits for one system's next turn. */
interface Inbox {
  readonly scope: number;
  /** By type. Null stands for too many. */
  readonly waiting: Map<string, unknown[] | null>;
  /** The types that the system has read, or null if it has had no turn since this inbox was made. */
  asked: Set<string> | null;
}

const Waiting = resource('tandem:Inboxes', { bySystem: data(new Map<string, Inbox>()) });

/** Kept apart from the inboxes and left out of hashes, so that a loaded game hashes like the one that was saved. */
const MissedLoads = resource(
  'tandem:MissedLoads',
  { bySystem: data(new Map<string, { scope: number; payloads: readonly unknown[] }>()) },
  { traits: ['unhashed'] },
);

interface Host {
  readonly tick: number;
  resource<S extends Schema>(definition: Resource<S>): Values<S>;
}

/** Gives the running system its events, with those that were kept for it while it was skipped. */
export class Inboxes {
  private key = '';
  private scope: EventScope | undefined;
  private inbox: Inbox | undefined;
  /** In this tick: the systems whose scope is paused, and by type, the scopes whose systems have read events. */
  private readonly paused: [key: string, scope: number][] = [];
  private readonly readers = new Map<string, Set<number>>();

  constructor(
    private readonly world: Host,
    private readonly events: EventQueues,
  ) {}

  beginTick(): void {
    this.paused.length = 0;
    if (this.readers.size) this.readers.clear();
  }

  /** Begins a system's turn. */
  open(key: string, scope: EventScope | undefined): void {
    const { bySystem } = this.world.resource(Waiting);
    if (bySystem.get(key)?.scope !== (scope?.id ?? 0)) bySystem.delete(key);
    this.key = key;
    this.scope = scope;
    this.inbox = bySystem.get(key);
  }

  close(): void {
    this.key = '';
    this.inbox = this.scope = undefined;
  }

  read(type: string): readonly unknown[] {
    const { inbox, scope } = this;
    const fresh = this.events.read(type, scope?.since);
    if (scope && fresh.length && type !== Loaded.name)
      this.readers.set(type, (this.readers.get(type) ?? new Set<number>()).add(scope.id));
    if (type === Loaded.name) {
      const missed = this.world.resource(MissedLoads).bySystem.get(this.key);
      return missed?.scope === (scope?.id ?? 0) ? missed.payloads.concat(fresh) : fresh;
    }
    if (!inbox) return fresh;
    (inbox.asked ??= new Set()).add(type);
    const waiting = inbox.waiting.get(type);
    if (waiting !== null) return waiting ? waiting.concat(fresh) : fresh;
    throw usageError(
      `More ${displayName(type)} events came since its last turn than are kept: ${MAX_WAITING} of a type that it has ` +
        `read before, and ${MAX_WAITING_UNASKED} of any other. Read them in every turn, or run it more often.`,
    );
  }

  /** The system has had its turn. */
  empty(): void {
    const { inbox } = this;
    if (this.key) this.world.resource(MissedLoads).bySystem.delete(this.key);
    if (!inbox) return;
    // Only where there was a flood is it worth remembering which types the system asks for.
    const wasFlooded = [...inbox.waiting.values()].some((kept) => !kept || kept.length > MAX_WAITING_UNASKED);
    if (!wasFlooded) return void this.world.resource(Waiting).bySystem.delete(this.key);
    inbox.asked ??= new Set();
    inbox.waiting.clear();
  }

  /** Keeps all that the system would have heard in this turn. */
  keepEvents(): void {
    for (const type of this.events.types()) {
      this.keep(this.key, this.scope?.id ?? 0, type, this.events.read(type, this.scope?.since));
    }
  }

  /** Keeps this tick's messages from the page, unless a system in another scope deals with them. */
  keepMessages(): void {
    if (this.scope) this.paused.push([this.key, this.scope.id]);
  }

  endTick(): void {
    if (!this.paused.length) return;
    for (const type of this.events.types()) {
      const readers = [...(this.readers.get(type) ?? [])];
      const messages = this.events.readMessages(type, this.world.tick);
      for (const [key, scope] of this.paused) {
        if (readers.every((reader) => reader === scope)) this.keep(key, scope, type, messages);
      }
    }
  }

  private keep(key: string, scope: number, type: string, payloads: readonly unknown[]): void {
    if (!payloads.length) return;
    if (type === Loaded.name)
      return void this.world.resource(MissedLoads).bySystem.set(key, { scope, payloads });
    const { bySystem } = this.world.resource(Waiting);
    if (!bySystem.has(key)) bySystem.set(key, { scope, waiting: new Map(), asked: null });
    const { waiting, asked } = bySystem.get(key)!;
    const kept = waiting.has(type) ? waiting.get(type) : [];
    if (!kept) return;
    for (const payload of payloads) kept.push(payload);
    const limit = !asked || asked.has(type) ? MAX_WAITING : MAX_WAITING_UNASKED;
    waiting.set(type, kept.length > limit ? null : kept);
  }
}
