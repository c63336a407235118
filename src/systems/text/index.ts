export type { TextLine, TextMetrics } from '../../text/layout/layout';
export { glyphAtlas } from './atlas-budget';
export { GlyphAtlasView } from './atlas-view';
export { type BitmapFont, type BitmapFontOptions, bitmapFont } from './bitmap-font';
export { type Font, type FontAsset, type FontOptions, defaultFont, font } from './font';
export type { TextOptions } from './standalone-text';
export { measureText } from './measure';
export type { IconSpan, TextSpan } from './schema';
export { Text } from './text';
