import type { Field } from '../../../ecs/fields';
import { type Inputs, type Schema, type Values, toField } from '../../../ecs/schema';
import { describe, usageError } from '../../../errors';
import type { EventType } from '../../../frame/event-type';

export const MAX_PLAYERS = 64;

/** Numbers that each player holds, and may change in every tick; see `playerValue`. */
export interface PlayerValue<Key extends string = string> {
  readonly name: string;
  readonly initial: Readonly<Record<Key, number>>;
}

/** Something that a player asks for once. The rules hear it as an event, which also has the sender's index. */
export interface Command<S extends Schema = Schema> extends EventType<
  Values<S> & { readonly player: number }
> {
  readonly fields: Readonly<Record<string, Field>>;
  /** Carries the type of what is sent; absent at run time. */
  readonly sent?: Inputs<S>;
}

/** A game's `players`. */
export interface PlayerOptions {
  /** An online match begins once this many are in; 1 by default. */
  readonly min?: number;
  /** 4 by default, or `min` if that is more. At most 64. */
  readonly max?: number;
  /** All that players may send beside their actions. */
  readonly values?: readonly PlayerValue[];
  readonly commands?: readonly Pick<Command, 'name' | 'fields'>[];
}

/** Declares an analogue value, such as an aim point, with what it is until a player sets it. */
export function playerValue<Key extends string>(
  name: string,
  initial: Record<Key, number>,
): PlayerValue<Key> {
  const numbers = Object.values(initial ?? {});
  if (!numbers.length || numbers.length > 16 || !numbers.every(Number.isFinite)) {
    throw usageError(
      `The value ${describe(name)} needs 1 to 16 finite numbers. Write it like playerValue('aim', { x: 0, y: 0 }).`,
    );
  }
  return { name, initial: { ...initial } };
}

/** Declares a command. Its fields are like a component's, and the server refuses whatever does not fit them. */
export function command<S extends Schema = Record<never, never>>(name: string, schema?: S): Command<S> {
  const entries = Object.entries(schema ?? {});
  if (entries.some(([key]) => key === 'player')) {
    throw usageError(
      `The command ${describe(name)} has a field \`player\`, which is its sender's index. Rename it.`,
    );
  }
  return {
    name,
    fields: Object.fromEntries(entries.map(([key, entry]) => [key, toField(entry, `${name}.${key}`)])),
  };
}
