export { type FontAsset, type FontOptions, defaultFont, font } from './font';
export { Text } from './text';
