import type { Extra } from '../extra';

/** Tells `languages()` which languages the browser prefers. They enter as a parameter, so replays repeat anywhere. */
export function browserLanguages(): Extra {
  return {
    name: 'languages',
    params: () => ({ preferredLanguages: [...new Set([...navigator.languages, navigator.language])] }),
    attach() {},
  };
}
