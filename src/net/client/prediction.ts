import { isEqualData } from '../../ecs/plain-data';
import type { InputEvent, PlayerEvent } from '../../frame/input';
import { type QueuedEvent, takeDue } from '../input-queue';

const NONE: readonly InputEvent[] = [];

/** The input of each tick: the server's where that is known, and beyond it a guess that the others hold what they held. */
export class Prediction {
  confirmedTick = 0;
  /** The confirmed ticks that have any. */
  private readonly confirmed = new Map<number, readonly InputEvent[]>();
  /** This machine's own events that have not come back yet. */
  private pending: QueuedEvent[] = [];
  private guesses: (readonly InputEvent[])[] = [];
  /** What of `pending` the guesses have not used. */
  private unguessed: QueuedEvent[] = [];

  inputOf(tick: number): readonly InputEvent[] {
    if (tick <= this.confirmedTick) return this.confirmed.get(tick) ?? NONE;
    const { guesses, confirmedTick } = this;
    while (confirmedTick + guesses.length < tick) {
      guesses.push(takeDue(this.unguessed, confirmedTick + guesses.length + 1));
    }
    return guesses[tick - confirmedTick - 1];
  }

  add(tick: number, events: readonly PlayerEvent[]): void {
    for (const event of events) this.pending.push({ tick, event });
    this.guessAgain();
  }

  confirm(tick: number, events: readonly InputEvent[]): void {
    this.confirmedTick = tick;
    if (events.length) this.confirmed.set(tick, events);
    // The server keeps each machine's events in order, so any before one that came back will not come any more.
    for (const event of events) {
      this.pending.splice(0, this.pending.findIndex((own) => isEqualData(own.event, event)) + 1);
    }
    this.guessAgain();
  }

  /** Begins at a snapshot, which holds whatever was meant for its tick or an earlier one. */
  restart(tick: number): void {
    this.confirmedTick = tick;
    this.confirmed.clear();
    this.keepPending((own) => own.tick > tick);
  }

  keepPending(keeps: (own: QueuedEvent) => boolean): void {
    this.pending = this.pending.filter(keeps);
    this.guessAgain();
  }

  forgetUpTo(tick: number): void {
    for (const old of this.confirmed.keys()) if (old <= tick) this.confirmed.delete(old);
  }

  private guessAgain(): void {
    this.guesses = [];
    this.unguessed = [...this.pending];
  }
}
