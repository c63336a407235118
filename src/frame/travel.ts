import type { EventType } from './event-type';

/** Shows a stretch of the run again, then goes on from where the game was. */
export interface Review {
  /** Ticks. It begins no earlier than the recording, and by default ends at the present. */
  readonly from: number;
  readonly to?: number;
  /** 1 by default; 0.25 is slow motion. */
  readonly speed?: number;
  /** Pressing and releasing one of these controls ends it early. */
  readonly skipControls?: readonly string[];
}

/** What a game asks of its page. Time travel is a command from outside the world, so it goes as a message. */
export type Travel =
  ({ readonly type: 'review' } & Review) | { readonly type: 'seek'; readonly tick: number } | Rewind;

/** Ticks, both included. */
export type TickRange = [first: number, last: number];

export interface Rewind {
  readonly type: 'rewind';
  readonly controls: readonly string[];
  readonly speed: number;
  /** The only ticks to go through, oldest first and never none. By default, the whole run. */
  readonly spans?: readonly TickRange[];
}

/** Among a request's controls, stands for one finger or the mouse being down. */
export const pointerControl = (id: number): string => `Pointer${id}`;

/** The tick that lies `count` before the end of some spans, or else their first. */
export function tickBefore(spans: readonly TickRange[], count: number): number {
  for (const [first, last] of [...spans].reverse()) {
    if (count <= last - first) return last - count;
    count -= last - first + 1;
  }
  return spans[0][0];
}

/** The message by which `rewind` and `review` ask to move through time. */
export const TravelRequest: EventType<Travel> = { name: 'tandem:travel' };
