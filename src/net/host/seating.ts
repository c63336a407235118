import type { PlayerEvent } from '../../frame/input';
import { nameAt } from '../../simulation/local/couch';
import type { Guest } from './guest';

/** One machine in a match, whether it is connected or not. */
export interface Member {
  readonly token: string;
  /** By a player's index at that machine: the name, or null for nobody. */
  names: readonly (string | null)[];
  /** Likewise, the seat, or null while none is free. */
  seats: (number | null)[];
  guest?: Guest;
  /** Whether it has ever been connected, and when it was last without a connection, in milliseconds. */
  hasCome: boolean;
  absentSince: number;
}

interface Occupant {
  readonly member: Member;
  readonly name: string;
  readonly away: boolean;
}

/** Who sits where, and what the rules have been told of that. */
export class Seating {
  /** In the order of their coming. */
  readonly members = new Set<Member>();
  private readonly told = new Map<number, Occupant>();
  /** What the rules will be told in the next tick. */
  private readonly news: PlayerEvent[] = [];
  /** By seat, the join in that news with which its occupant arrives. */
  private readonly arrivals = new Map<number, PlayerEvent>();

  constructor(private readonly max: number) {}

  get freeSeats(): number[] {
    const taken = new Set([...this.members].flatMap(({ seats }) => seats));
    return Array.from({ length: this.max }, (_, seat) => seat).filter((seat) => !taken.has(seat));
  }

  get present(): number {
    return [...this.told.values()].filter(({ away }) => !away).length;
  }

  /** Gives free seats to those who have waited longest, and notes each change for the rules. */
  update(): void {
    for (const member of this.members) {
      member.seats = member.names.map((name, slot) => (name === null ? null : (member.seats[slot] ?? null)));
    }
    const { freeSeats, told, news } = this;
    const now = new Map<number, Occupant>();
    for (const member of this.members) {
      member.names.forEach((name, slot) => {
        const seat = name === null ? null : (member.seats[slot] ??= freeSeats.shift() ?? null);
        if (seat !== null && member.hasCome)
          now.set(seat, { member, name: nameAt(seat, name!), away: !member.guest });
      });
    }
    for (const [player, { member }] of told) {
      if (now.get(player)?.member === member) continue;
      told.delete(player);
      this.noteLeaving(player);
    }
    for (const [player, occupant] of now) {
      const before = told.get(player);
      if (before?.name !== occupant.name) news.push({ type: 'join', player, name: occupant.name });
      if (!before) this.arrivals.set(player, news.at(-1)!);
      if ((before?.away ?? false) !== occupant.away) news.push({ type: 'away', player, away: occupant.away });
      told.set(player, occupant);
    }
  }

  /** Before the first tick, the rules need not hear of those who came and went. */
  forgetComings(): void {
    this.told.clear();
    this.takeNews();
    this.update();
  }

  takeNews(): PlayerEvent[] {
    if (this.arrivals.size) this.arrivals.clear();
    return this.news.splice(0);
  }

  /** The rules never hear of one who comes and goes between two ticks, so within a tick a leave is always before a join. */
  private noteLeaving(player: number): void {
    const { news, arrivals } = this;
    const arrival = arrivals.get(player);
    arrivals.delete(player);
    if (arrival) news.push(...news.splice(news.indexOf(arrival)).filter((event) => event.player !== player));
    else news.push({ type: 'leave', player });
  }
}
