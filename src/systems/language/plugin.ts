import { isRecord } from '../../assets/files/fields';
import { decodeText, parseJson } from '../../assets/files/text';
import type { Catalog } from '../../assets/messages/catalog';
import { isLanguageTag, subtagsOf } from '../../assets/messages/tags';
import { type AssetSource, type FileSource, fileAsset } from '../../assets/source';
import { checkOptions, choose, describe, usageError } from '../../errors';
import { loadPart } from '../../text/load-part';
import { type Plugin, onAdded } from '../core/plugin';
import { adviseOnLanguages } from './advice';
import { LanguageState, assetOf, createLanguages } from './state';
import { followLanguage } from './translate';
import { Translated, translationsOf, writeTranslations } from './translated';

/** Messages by key, as a message file holds them. */
export type MessageTable = { readonly [key: string]: string | null | object };

/** The options of `languages`. */
export interface LanguageOptions {
  /** By language tag, such as `en` or `pt-BR`: a JSON file of messages, or the messages themselves. */
  readonly messages: Readonly<Record<string, FileSource | MessageTable>>;
  /** The language that fills the gaps of the others, and is shown if none suits the player. By default the first. */
  readonly fallback?: string;
  /** With false, the game starts in the fallback whatever the browser prefers. */
  readonly detect?: boolean;
  /** Loads only the fallback before the game starts, and any other language when it is wanted. */
  readonly lazy?: boolean;
}

/** Gives a game messages in several languages, for `translate` and `Translated`. */
export function languages(options: LanguageOptions): Plugin {
  checkOptions('languages', options, ['messages', 'fallback', 'detect', 'lazy']);
  const tags = checkTags(options?.messages);
  const { messages, fallback = tags[0], detect = true, lazy = false } = options;
  choose('language', fallback, tags);
  return {
    name: 'languages',
    side: 'local',
    // A URL is not plain data, and so could not be compared.
    options: { ...options, messages: JSON.stringify(messages) },
    assets: Object.fromEntries(
      tags.map((tag) => [assetOf(tag), catalog(tag, messages[tag], lazy && tag !== fallback)]),
    ),
    page: detect ? { module: 'tandem-engine/language/page', export: 'browserLanguages' } : undefined,
    params: { preferredLanguages: [] },
    setup(world, params) {
      const known = Object.assign(world.local(createLanguages), { tags, fallback });
      const preferred = detect ? (params as { preferredLanguages: string[] }).preferredLanguages : [];
      world.resource(LanguageState).preferred =
        preferred.flatMap((tag) => known.chainOf(String(tag)))[0] ?? '';
    },
    reconcile: writeTranslations,
    advise: process.env.NODE_ENV !== 'production' ? adviseOnLanguages : undefined,
    hooks: [onAdded(Translated, (world, entity) => translationsOf(world).write(entity))],
    stages: [{ name: 'translate', after: 'late' }],
    // Once in time for the layout of widgets, whichever plugin is listed first; and once for what late systems wrote.
    systems: [
      { name: 'followLanguage', run: followLanguage, stage: 'late', atStart: true },
      { name: 'followLanguageLate', run: followLanguage, stage: 'translate' },
    ],
  };
}

function checkTags(messages: unknown): string[] {
  const tags = isRecord(messages) ? Object.keys(messages) : [];
  if (!tags.length) {
    throw usageError(
      `languages()'s \`messages\` is ${isRecord(messages) ? 'empty' : describe(messages)}. Give files by language, as in { en: 'en.json' }.`,
    );
  }
  for (const tag of tags) {
    if (!isLanguageTag(tag))
      throw usageError(`${describe(tag)} is not a language tag. Give one such as "en" or "pt-BR".`);
    const first = tags.find((other) => subtagsOf(other).join() === subtagsOf(tag).join());
    if (first !== tag) throw usageError(`"${first}" and "${tag}" are the same language. Remove one.`);
  }
  return tags;
}

function catalog(
  language: string,
  source: FileSource | MessageTable,
  lazy: boolean,
): AssetSource<'messages', Catalog> {
  const isTable = isRecord(source) && !(source instanceof URL || source instanceof Uint8Array);
  const file = isTable ? new TextEncoder().encode(JSON.stringify(source)) : (source as FileSource);
  const asset = fileAsset('messages', file, { lazy }, async (bytes) => {
    const { readCatalog } = await loadPart(
      'the reader of messages',
      import('../../assets/messages/read-catalog'),
    );
    return readCatalog(parseJson(decodeText(bytes)), language);
  });
  return isTable ? { ...asset, origin: "the game's code" } : asset;
}
