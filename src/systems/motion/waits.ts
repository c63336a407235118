// Steps whose length is not known beforehand.
import type { Entity } from '../../ecs/entity';
import { copyData, isEqualData } from '../../ecs/plain-data';
import { eventName } from '../../ecs/world';
import { checkOptions, describe, usageError } from '../../errors';
import type { EventType } from '../../frame/event-type';
import type { World } from '../core/world';
import type { Step } from './steps';

/** A test for `waitUntil`, which must change nothing. `entity` is the step's or the sequence's, if that still exists. */
export type SequenceCondition = (world: World, entity: Entity | null) => boolean;

/** What `waitFor` and `waitUntil` both take. */
export interface WaitOptions {
  /** Seconds after which the sequence goes on all the same. By default it waits for ever. */
  readonly timeout?: number;
  /** With false, `skipSequence` stops here, as it should at a choice that the player must make. */
  readonly skippable?: boolean;
}

/** The options of `waitFor`. */
export interface WaitForOptions<Payload> extends WaitOptions {
  /** Only an event with this payload counts. Of an object, only the fields that are given are compared. */
  readonly matching?: Partial<Payload>;
}

/** The options of `waitUntil`. */
export interface WaitUntilOptions extends WaitOptions {
  /** The entity that the condition is given, in place of the sequence's. */
  readonly entity?: Entity;
}

export type Wait = { readonly timeout: number | null; readonly skippable: boolean } & (
  | { readonly do: 'waitFor'; readonly event: string; readonly matching: unknown }
  | { readonly do: 'waitUntil'; readonly condition: string; readonly entity?: Entity }
);

/** For `world.local`: the plugin's `conditions`. */
export const knownConditions = (): Map<string, SequenceCondition> => new Map();

function limitsOf({ timeout = Infinity, skippable = true }: WaitOptions): Pick<Wait, keyof WaitOptions> {
  if (typeof timeout === 'number' && timeout > 0)
    return { timeout: timeout === Infinity ? null : timeout, skippable };
  throw usageError(`A wait has the timeout ${describe(timeout)}. Give seconds above 0, or leave it out.`);
}

/** A step that ends when the event comes. One that was emitted before the step began does not count. */
export function waitFor<Payload>(
  type: EventType<Payload>,
  options: WaitForOptions<NoInfer<Payload>> = {},
): Step {
  checkOptions('waitFor', options, ['matching', 'timeout', 'skippable']);
  const event = eventName(type);
  return { do: 'waitFor', event, matching: copyData(options.matching, event), ...limitsOf(options) };
}

/** A step that ends when a condition holds, which may be at once. Name one of those in `motion({ conditions })`. */
export function waitUntil(condition: string, options: WaitUntilOptions = {}): Step {
  checkOptions('waitUntil', options, ['entity', 'timeout', 'skippable']);
  if (typeof condition === 'string')
    return { do: 'waitUntil', condition, entity: options.entity, ...limitsOf(options) };
  throw usageError(
    `waitUntil() got ${describe(condition)}, which a save cannot hold. List the function in motion({ conditions }), and give its name.`,
  );
}

export function isMatch(payload: unknown, matching: unknown): boolean {
  if (matching === undefined) return true;
  if (Object.prototype.toString.call(matching) !== '[object Object]') return isEqualData(payload, matching);
  return Object.entries(matching as object).every(([key, value]) =>
    isEqualData((payload as Record<string, unknown> | null)?.[key], value),
  );
}
