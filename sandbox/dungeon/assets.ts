import interExtended from '@fontsource/inter/files/inter-latin-ext-400-normal.woff?url';
import pixelLatin from '@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff?url';
import pixelExtended from '@fontsource/press-start-2p/files/press-start-2p-latin-ext-400-normal.woff?url';
import { defaultFont, font, image } from 'tandem-engine';
import { audioFile } from 'tandem-engine/audio';
import { ldtk } from 'tandem-engine/ldtk';
import { normalMap } from 'tandem-engine/light';
import { gridSheet, sheet } from 'tandem-engine/sheets';

/** `node scripts/dungeon-assets.js` makes them all. */
const files = import.meta.glob<string>('./assets/*', { query: '?url', import: 'default', eager: true });
const file = (name: string): string => files[`./assets/${name}`];

export const keep = ldtk(file('keep.ldtk'), { files });
const polishPixels = font(pixelExtended);

/** Each sound goes by its file's name. */
const sounds = Object.keys(files)
  .filter((path) => path.endsWith('.wav'))
  .map((path) => [path.slice('./assets/'.length, -'.wav'.length), audioFile(files[path])] as const);

export const assets = {
  keep,
  relief: normalMap(keep, file('tiles-normals.png')),
  figures: sheet(file('figures.json'), { files }),
  icons: gridSheet(file('icons.png'), { width: 14, height: 14 }),
  frames: gridSheet(file('frames.png'), { width: 14, height: 14 }),
  logo: image(file('logo.png'), { filter: 'nearest' }),
  body: font(interExtended, { fallbacks: [defaultFont] }),
  heading: font(pixelLatin, { fallbacks: [polishPixels] }),
  polishPixels,
  ...Object.fromEntries(sounds),
};

/** The frames of `icons`. */
export const ICONS = [
  'potion',
  'silverKey',
  'goldKey',
  'blade',
  'charm',
  'heart',
  'noHeart',
  'bag',
  'pause',
] as const;
export type Icon = (typeof ICONS)[number];
