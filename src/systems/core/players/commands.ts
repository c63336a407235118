import type { FieldContext } from '../../../ecs/fields';
import { messageOf, unknownName, usageError } from '../../../errors';
import type { Command } from './declarations';

/** Of a command's JSON: its characters, and how far it may nest. */
export const [MAX_COMMAND_LENGTH, MAX_COMMAND_DEPTH] = [1024, 8];

/** A command's fields as the rules get them. It throws if the text is not what the command declares. */
export function readCommand(
  { name, fields }: Pick<Command, 'name' | 'fields'>,
  json: string,
  world: FieldContext,
): Record<string, unknown> {
  if (json.length > MAX_COMMAND_LENGTH) {
    throw usageError(`The command ${name} has over ${MAX_COMMAND_LENGTH} characters as JSON. Send less.`);
  }
  const given: unknown = JSON.parse(json);
  if (typeof given !== 'object' || !given || Array.isArray(given) || !isTame(given, 0)) {
    throw usageError(
      `The command ${name} must be an object that nests at most ${MAX_COMMAND_DEPTH} deep, with finite numbers.`,
    );
  }
  for (const key in given) {
    if (!Object.hasOwn(fields, key)) throw unknownName(`${name} field`, key, Object.keys(fields));
  }
  const entries = Object.entries(fields).map(([key, field]) => {
    const column = field.createColumn(1);
    try {
      column[0] = field.encode(Object.hasOwn(given, key) ? given[key as never] : field.initial, world);
      // A large number becomes infinite in an f32.
      if (!isTame(column[0], 1)) throw new Error('It is too large for the field.');
    } catch (error) {
      throw usageError(`${name}.${key}: ${messageOf(error)}`);
    }
    return [key, field.decode(column[0] as never, world)];
  });
  return Object.fromEntries(entries) as Record<string, unknown>;
}

function isTame(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  if (depth >= MAX_COMMAND_DEPTH || Object.hasOwn(value, '__proto__')) return false;
  return Object.values(value).every((item) => isTame(item, depth + 1));
}
