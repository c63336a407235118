import { describe } from '../../errors';
import { Fields, isRecord } from '../files/fields';
import { type Budget, checkDepth } from './limits';
import type { Properties, Property } from './map-data';

export const NO_PROPERTIES: Properties = Object.freeze({});

/** Tiled writes alpha first. */
export function readColor(owner: Fields, key: string): string | undefined {
  const text = owner.text(key, '').trim().toLowerCase();
  if (!text) return undefined;
  const match = /^#?([0-9a-f]{2})?([0-9a-f]{6})$/.exec(text);
  if (!match) owner.fail(`"${key}" is ${describe(text)}, but must be a colour, as #rrggbb or #aarrggbb`);
  return `#${match[2]}${match[1] === 'ff' ? '' : (match[1] ?? '')}`;
}

/** Tiled 1.9 alone wrote `class` for objects and tiles. */
export const readClass = (owner: Fields): string => owner.text('class', '') || owner.text('type', '');

export function readProperties(owner: Fields, budget: Budget): Properties {
  const members = (items: Fields[], depth: number): Properties =>
    Object.freeze(Object.fromEntries(items.map((item) => [item.text('name'), typed(item, depth)])));

  const count = (depth: number): void => {
    checkDepth(depth, owner);
    budget.spend('properties, points and animation frames', 1, owner);
  };

  /** JSON gives the members of a class without their types, but the items of a list with them. */
  function untyped(value: unknown, depth: number): Property {
    count(depth);
    if (Array.isArray(value)) {
      const isTyped = (item: unknown): boolean => isRecord(item) && 'type' in item && 'value' in item;
      return Object.freeze(
        value.map((item) =>
          isTyped(item)
            ? typed(new Fields(item, owner.file, 'a list property'), depth + 1)
            : untyped(item, depth + 1),
        ),
      );
    }
    if (!isRecord(value)) return (value ?? '') as Property;
    return Object.freeze(
      Object.fromEntries(Object.entries(value).map(([key, item]) => [key, untyped(item, depth + 1)])),
    );
  }

  function typed(item: Fields, depth: number): Property {
    count(depth);
    const { MAX_VALUE } = Number;
    switch (item.text('type', '').trim().toLowerCase()) {
      case 'int':
      case 'object':
      case 'float':
        return item.number('value', 0, -MAX_VALUE, MAX_VALUE);
      case 'bool':
        return item.flag('value');
      case 'color':
        return readColor(item, 'value') ?? '';
      case 'list':
        return Object.freeze(item.list('value').map((inner) => typed(inner, depth + 1)));
      case 'class':
        return item.has('members')
          ? members(item.list('members'), depth + 1)
          : untyped(item.raw.value ?? {}, depth);
      default:
        return untyped(item.raw.value, depth);
    }
  }

  if (!owner.has('properties')) return NO_PROPERTIES;
  if (!isRecord(owner.raw.properties)) return members(owner.list('properties'), 0);
  // Before Tiled 1.2, JSON had a table of values and another of types.
  const types = owner.optional('propertytypes');
  const items = Object.entries(owner.raw.properties).map(
    ([name, value]) =>
      new Fields({ name, value, type: types?.text(name, '') }, owner.file, `the property "${name}"`),
  );
  return members(items, 0);
}
