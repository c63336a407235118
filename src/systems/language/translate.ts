import { unknownName } from '../../errors';
import type { World } from '../core/world';
import { findCatalog, format } from './format';
import { type MessageArgs, checkPhrase } from './message';
import { Language, LanguageChanged, LanguageState, assetOf, languagesOf } from './state';
import { writeTranslations } from './translated';

/** A message in the current language, with its arguments filled in. */
export function translate(world: World, key: string, args: MessageArgs = {}): string {
  checkPhrase(key, args);
  const languages = languagesOf(world);
  return format(languages.catalogsFor(languages.current), key, args, languages.complain);
}

/** Whether `translate` would find this message, in the current language or one that it falls back on. */
export function hasMessage(world: World, key: string): boolean {
  const languages = languagesOf(world);
  return !!findCatalog(languages.catalogsFor(languages.current), key);
}

/** The tag of the language on show, as the game listed it. */
export function currentLanguage(world: World): string {
  return languagesOf(world).current;
}

/** The tags of the game's languages, in the order in which it listed them. */
export function listLanguages(world: World): string[] {
  return [...languagesOf(world).tags];
}

/** Chooses one of the game's languages, or with null goes back to the browser's. A lazy one shows once it has loaded. */
export function setLanguage(world: World, language: string | null): void {
  const languages = languagesOf(world);
  const chosen =
    language === null ? '' : typeof language === 'string' ? languages.chainOf(language)[0] : undefined;
  if (chosen === undefined) throw unknownName('language', language, languages.tags);
  world.resource(Language).chosen = chosen;
  // Unlike the system, this tries a failed file again.
  world.assets.load(...languages.chainOf(languages.wanted).map(assetOf));
  followLanguage(world);
}

/** Loads the wanted language, announces a change, and brings `Translated` entities up to date. */
export function followLanguage(world: World): void {
  const languages = languagesOf(world);
  for (const tag of languages.chainOf(languages.wanted)) {
    if (world.assets.status(assetOf(tag)) === 'unloaded') world.assets.load(assetOf(tag));
  }
  const state = world.resource(LanguageState);
  const { current } = languages;
  if (state.shown && state.shown !== current) world.emit(LanguageChanged, { language: current });
  if (state.shown !== current) state.shown = current;
  writeTranslations(world);
}
