import type { PlayerEvent } from '../frame/input';
import { directionOf } from '../systems/core/players/player';
import { EVENTS_PER_TICK } from './limits';

/** An event, with the tick that its player meant it for. */
export interface QueuedEvent {
  readonly tick: number;
  readonly event: PlayerEvent;
}

/**
 * Takes a tick's events off the front of one machine's queue. The server decides by this, and a client predicts by it.
 * A second press of an action waits for the next tick, so that two taps that arrive together are still two.
 */
export function takeDue(queue: QueuedEvent[], tick: number): PlayerEvent[] {
  const due: PlayerEvent[] = [];
  while (due.length < EVENTS_PER_TICK && queue[due.length]?.tick <= tick) {
    const { event } = queue[due.length];
    if (pressesAgain(due, event)) break;
    due.push(event);
  }
  if (due.length) queue.splice(0, due.length);
  return due;
}

function pressesAgain(earlier: readonly PlayerEvent[], event: PlayerEvent): boolean {
  if (event.type !== 'action' || !directionOf(event.value)) return false;
  const directions = earlier.flatMap((other) =>
    other.type === 'action' && other.player === event.player && other.name === event.name
      ? directionOf(other.value)
      : [],
  );
  return directions.some(Boolean) && directions.at(-1) !== directionOf(event.value);
}
