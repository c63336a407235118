import { type Catalog, type ParsedMessage, tokensIn } from '../../assets/messages/catalog';
import { relativesOf } from '../../assets/messages/tags';
import type { World } from '../core/world';
import { DEFAULT_COVERAGE, type Coverage, lackedBy, listCharacters } from '../text/coverage';
import type { Font } from '../text/font';
import { type Languages, languagesOf } from './state';
import { Translated, translationsOf } from './translated';

const MOST_LISTED = 10;
/** Enough whole numbers to meet every form that a language has, except those for millions. */
const COUNTS = Array.from({ length: 201 }, (_, count) => count);

const reviewed = (): WeakSet<Catalog> => new WeakSet();

/** What went wrong in play, and what is wrong in every loaded file, whether or not its language is on show. */
export function* adviseOnLanguages(world: World): Iterable<string> {
  const languages = languagesOf(world);
  yield* languages.complaints;
  yield* findStrays(world);
  for (const tag of languages.tags) {
    const catalog = languages.catalogOf(tag);
    if (!catalog || world.local(reviewed).has(catalog)) continue;
    if (!languages.chainOf(tag).every((other) => languages.catalogOf(other))) continue;
    world.local(reviewed).add(catalog);
    if (tag !== languages.fallback) yield* compare(catalog, languages);
    yield* checkForms(catalog);
    yield* checkCharacters(world, catalog);
  }
}

function list(keys: readonly string[]): string {
  const rest = keys.length > MOST_LISTED ? ` and ${keys.length - MOST_LISTED} more` : '';
  return (
    keys
      .slice(0, MOST_LISTED)
      .map((key) => `"${key}"`)
      .join(', ') + rest
  );
}

function* findStrays(world: World): Iterable<string> {
  const translations = translationsOf(world);
  for (const entity of world.query(Translated)) {
    const { key, fields } = world.get(entity, Translated);
    if (key && !translations.captionOf(entity))
      yield `An entity is Translated as "${key}", but has nothing to show it. Give it a Text or a widget.`;
    for (const path in fields) {
      if (!translations.holderOf(entity, path))
        yield `An entity has no text field "${path}" to translate. Name one as Component.field.`;
    }
  }
}

const argumentsOf = ({ tokens }: ParsedMessage): string[] =>
  [...tokensIn(tokens)].flatMap((token) => ('arg' in token ? token.arg : []));

function* compare({ language, messages }: Catalog, languages: Languages): Iterable<string> {
  const { fallback } = languages;
  const originals = languages.catalogOf(fallback)!.messages;
  const relatives = relativesOf(language, languages.tags).map((tag) => languages.catalogOf(tag)!.messages);
  const missing = [...originals].filter(
    ([key, { source }]) => source && !relatives.some((other) => other.get(key)?.source),
  );
  if (missing.length) {
    yield `The messages of "${language}" lack ${list(missing.map(([key]) => key))}, so "${fallback}" is shown there. Translate them.`;
  }
  const extra = [...messages.keys()].filter((key) => !originals.has(key));
  if (extra.length)
    yield `The messages of "${language}" have ${list(extra)}, which "${fallback}" lacks. Correct or remove them.`;
  for (const [key, message] of messages) {
    const original = originals.get(key);
    if (!original) continue;
    // A translation may choose by something that the original has no use for, such as a gender.
    const shown = [...tokensIn(message.tokens)].flatMap((token) =>
      'arg' in token && token.type !== 'select' ? token.arg : [],
    );
    const unknown = shown.find((name) => !argumentsOf(original).includes(name));
    if (unknown)
      yield `The message "${key}" of "${language}" uses {${unknown}}, which that of "${fallback}" does not. Check its spelling.`;
  }
}

function* checkForms({ language, messages, rules }: Catalog): Iterable<string> {
  const forms = {
    plural: COUNTS.map((count) => rules.plural(String(count))),
    selectordinal: COUNTS.map((count) => rules.selectordinal(String(count))),
  };
  const lacking = new Map<string, Set<string>>();
  for (const [key, { tokens }] of messages) {
    for (const token of tokensIn(tokens)) {
      if (!('cases' in token) || token.type === 'select') continue;
      const cases = token.cases.map(({ key }) => key);
      const isCovered = (form: string, count: number): boolean =>
        cases.includes(form) || cases.includes(`=${count + (token.pluralOffset ?? 0)}`);
      // A lone `other` is how a translator says that the words do not change.
      const uncovered =
        cases.length > 1 ? forms[token.type].filter((form, count) => !isCovered(form, count)) : [];
      for (const form of uncovered) lacking.set(form, (lacking.get(form) ?? new Set<string>()).add(key));
      if (cases.includes('zero') && !forms[token.type].includes('zero')) {
        yield `The message "${key}" of "${language}" has a case \`zero\`, which that language never uses. Write =0.`;
      }
    }
  }
  for (const [form, keys] of lacking)
    yield `The language "${language}" has the plural form \`${form}\`, which ${list([...keys])} lack${keys.size > 1 ? '' : 's'}. Add that case.`;
}

function* checkCharacters(world: World, { language, messages, decimal, group }: Catalog): Iterable<string> {
  const { assets } = world;
  const fonts: Coverage[] = [DEFAULT_COVERAGE];
  for (const [name, { kind }] of assets.declared) {
    if (kind !== 'font') continue;
    const font = assets.valueOf<Font>(assets.code(name));
    // A font that is not loaded may well be the one for this language.
    if (!font) return;
    fonts.push(font.face);
  }
  const words = [...messages.values()].flatMap(({ tokens }) =>
    [...tokensIn(tokens)].map((token) => (token.type === 'content' ? token.value : '')),
  );
  const lacked = lackedBy(fonts, [...words, decimal, group].join('\n'));
  if (lacked.length) {
    yield `The messages of "${language}" use ${listCharacters(lacked)}, which none of the game's fonts has. Add a font that has them.`;
  }
}
