// A value is stored as devalue's text, which is a JSON array or number. One that does not have its default's shape is
// stored in a JSON object together with that default, so that the next visit can tell play from a change in the game.
import { parse, stringify } from 'devalue';
import { isEqualData } from '../../ecs/plain-data';

/** `model` is the field's default, or null where that says nothing of the value's shape. */
export function toText(value: unknown, model: unknown): string {
  const text = stringify(value);
  try {
    if (isEqualData(fromText(text, model), value)) return text;
  } catch {
    // Alone, it would count as damaged.
  }
  return JSON.stringify({ value: text, model: stringify(model) });
}

/** Throws if the text is damaged, or its value does not fit the present default. */
export function fromText(text: string, model: unknown): unknown {
  if (!text.startsWith('{')) return upgrade(parse(text), model, undefined);
  const stored = JSON.parse(text) as Record<'value' | 'model', string>;
  return upgrade(parse(stored.value), model, { model: parse(stored.model) });
}

/** What the default was when the value was stored, if that is known. */
type Then = { readonly model: unknown } | undefined;

const kindOf = (value: unknown): string => Object.prototype.toString.call(value);
const isRecord = (value: unknown): value is Record<string, unknown> => kindOf(value) === kindOf({});

/** Gives a value the keys that its default has gained. A default of null, or an empty list, says nothing of its shape. */
function upgrade(value: unknown, model: unknown, then: Then): unknown {
  if (model == null || value == null || (then && isEqualData(then.model, model))) return value;
  if (kindOf(value) !== kindOf(model) || (Number.isNaN(value) && !Number.isNaN(model))) {
    if (then && kindOf(then.model) === kindOf(model)) return value;
    throw new TypeError('The stored value is of another kind than its default.');
  }
  if (Array.isArray(model)) return upgradeList(value as unknown[], model, then);
  if (!isRecord(model) || !isRecord(value)) return value;
  const before = isRecord(then?.model) ? then.model : {};
  const upgraded = { ...value };
  for (const [key, part] of Object.entries(model)) {
    const thenPart = key in before ? { model: before[key] } : undefined;
    if (key in value) upgraded[key] = upgrade(value[key], part, thenPart);
    // A key that the default had then was deleted in play.
    else if (!thenPart) upgraded[key] = part;
  }
  return upgraded;
}

function upgradeList(items: unknown[], model: unknown[], then: Then): unknown[] {
  const modelAt = (list: unknown[], i: number): unknown =>
    list[i] ?? (list.every((item) => kindOf(item) === kindOf(list[0])) ? list[0] : null);
  const before = then?.model;
  // Without the old default, a key that some item has cannot be new, so the others are items of another kind.
  const present = Object.assign({}, ...items.filter(isRecord)) as Record<string, unknown>;
  const known = Object.fromEntries(Object.keys(present).map((key) => [key, undefined]));
  return items.map((item, i) => {
    const part = modelAt(model, i);
    if (Array.isArray(before)) return upgrade(item, part, { model: modelAt(before, i) });
    return upgrade(
      item,
      part,
      isRecord(item) && isRecord(part) ? { model: without(known, item) } : undefined,
    );
  });
}

function without(record: Record<string, unknown>, other: object): object {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !(key in other)));
}
