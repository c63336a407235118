import * as cardinals from 'make-plural/cardinals';
import * as ordinals from 'make-plural/ordinals';
import { describe, messageOf } from '../../errors';
import { isRecord } from '../files/fields';
import type { Catalog, ParsedMessage, PluralRule } from './catalog';
import { parseMessage } from './parse-message';
import { subtagsOf } from './tags';

const MAX_MESSAGES = 100_000;
const MAX_DEPTH = 32;

/** Reads the JSON of a message file, whose groups and lists make keys with dots. */
export function readCatalog(json: unknown, language: string): Catalog {
  if (!isRecord(json)) {
    throw new Error(`it holds ${describe(json)}. Give an object of messages, as in { "play": "Play" }.`);
  }
  const messages = new Map<string, ParsedMessage>();
  const add = (key: string, value: unknown, depth: number): void => {
    if (depth > MAX_DEPTH)
      throw new Error(`its groups nest deeper than the limit of ${MAX_DEPTH}. Flatten them.`);
    if (typeof value === 'object' && value !== null) {
      for (const [name, item] of Object.entries(value)) {
        // Such keys hold notes for translators, as in ARB files.
        if (!name.startsWith('@') && name !== '$schema')
          add(depth ? `${key}.${name}` : name, item, depth + 1);
      }
      // Translation tools write null for a message that has no translation yet.
    } else if (value !== null) {
      if (messages.size === MAX_MESSAGES)
        throw new Error(`it has more than the limit of ${MAX_MESSAGES} messages. Remove some.`);
      try {
        if (typeof value !== 'string') throw new Error(`is ${describe(value)}. Give text, in quotes.`);
        if (messages.has(key)) throw new Error('is there twice. Remove one.');
        messages.set(key, parseMessage(value));
      } catch (cause) {
        throw new Error(`the message "${key}" ${messageOf(cause)}`, { cause });
      }
    }
  };
  add('', json, 0);

  const setting = (key: string, fallback: string): string => {
    const value = json[key] ?? fallback;
    if (typeof value === 'string') return value;
    throw new Error(`"${key}" is ${describe(value)}. Give text, in quotes.`);
  };
  const pluralsOf = setting('@@plurals', language);
  const plural = ruleFor(cardinals, pluralsOf);
  if (!plural) {
    throw new Error(
      `no plural rules are known for "${pluralsOf}". Use a language's code, such as "ja" for Japanese, ` +
        'or borrow the rules of another by adding "@@plurals": "en" to the file.',
    );
  }
  const rules = { plural, selectordinal: ruleFor(ordinals, pluralsOf) ?? (() => 'other') };
  return { language, messages, rules, decimal: setting('@@decimal', '.'), group: setting('@@group', '') };
}

function ruleFor(table: object, language: string): PluralRule | undefined {
  const [code, region = ''] = subtagsOf(language);
  const rules = new Map<string, PluralRule>(Object.entries(table));
  return rules.get(`${code}_${region.toUpperCase()}`) ?? rules.get(code);
}
