import { event } from '../../../frame/event-type';
import type { World } from '../world';

export const Result = event<unknown>('tandem:Result');

/** Gives plain data, such as a winner or a score, to the server's `onResult` hook and to `verifyReplay`. */
export function reportResult(world: World, result: unknown): void {
  world.send(Result, result as object);
}
