export type { MessageArgs, Phrase } from '../systems/language/message';
export { type LanguageOptions, type MessageTable, languages } from '../systems/language/plugin';
export { Language, LanguageChanged } from '../systems/language/state';
export {
  currentLanguage,
  hasMessage,
  listLanguages,
  setLanguage,
  translate,
} from '../systems/language/translate';
export { Translated } from '../systems/language/translated';
