/** The OpenType features that are on unless a font's settings turn them off, apart from those for marks. */
export const DEFAULT_FEATURES = 'rvrn ccmp locl rlig rclt liga clig calt kern dist curs'.split(' ');

/** These are off in spaced-out text, as in browsers. */
export const OPTIONAL_LIGATURES = ['liga', 'clig', 'calt'];
