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
  | ({ readonly type: 'review' } & Review)
  | { readonly type: 'seek'; readonly tick: number }
  | { readonly type: 'rewind'; readonly controls: readonly string[]; readonly speed: number };

export const TravelRequest: EventType<Travel> = { name: 'tandem:travel' };
