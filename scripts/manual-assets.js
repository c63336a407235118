// @ts-check
// The sandbox's art, under the names that the manual's examples know it by. CONTRIBUTING.md describes each file.
import { cpSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { inProject } from './site-config.js';

const [PLATFORMER, DUNGEON, PONG, RUINS] = ['platformer', 'dungeon', 'pong', 'ruins'].map(
  (game) => `sandbox/${game}/assets`,
);

/**
 * Files that keep their own names.
 * @type {(folder: string, source: string, names: string) => Record<string, string>}
 */
const kept = (folder, source, names) =>
  Object.fromEntries(names.split(' ').map((name) => [`${folder}/${name}`, `${source}/${name}`]));
/** @param {string} name */
const tiledMap = (name) =>
  ['.tmj', '.tsj', '.png', '-sky.png', '-clouds.png', '-peaks.png', '-woods.png']
    .map((ending) => name + ending)
    .join(' ');
/** @type {(family: string, face: string) => string} */
const font = (family, face) => `node_modules/@${family}/files/${family.split('/')[1]}-${face}-normal.woff2`;

/** @type {Record<string, string>} */
const SOURCES = {
  'images/ship.png': 'starter/src/ship.png',
  ...kept('images', PONG, 'star.png glow.png trail.png paddle.png nebula.png'),
  ...kept('images', DUNGEON, 'tiles.png tiles-normals.png icons.png frames.png'),
  'images/sky.png': `${PLATFORMER}/meadow-sky.png`,
  'images/clouds.png': `${PLATFORMER}/meadow-clouds.png`,
  'images/peaks.png': `${PLATFORMER}/meadow-peaks.png`,
  'images/woods.png': `${PLATFORMER}/meadow-woods.png`,
  'images/night.png': `${PLATFORMER}/ruins-sky.png`,
  'images/panorama.png': `${RUINS}/sky.png`,
  ...kept('sprites', PLATFORMER, 'hero.json hero.png things.json things.png'),
  ...kept('sprites', DUNGEON, 'figures.json figures.png'),
  ...kept('levels', PLATFORMER, `${tiledMap('meadow')} ${tiledMap('ruins')}`),
  ...kept('levels', DUNGEON, 'keep.ldtk tiles.png'),
  ...kept('models', RUINS, 'guard.glb crate.glb'),
  'models/hero.glb': `${RUINS}/knight.glb`,
  'models/ruins.glb': `${RUINS}/level.glb`,
  ...kept('sounds', PLATFORMER, 'click.wav coin.wav hurt.wav jump.wav land.wav spring.wav win.wav'),
  ...kept('sounds', PONG, 'hit.wav'),
  ...kept('music', PLATFORMER, 'day.wav night.wav'),
  'fonts/inter-variable.woff2': font('fontsource-variable/inter', 'latin-wght'),
  'fonts/inter-extended.woff2': font('fontsource/inter', 'latin-ext-400'),
  'fonts/orbitron.woff2': font('fontsource/orbitron', 'latin-700'),
  'fonts/pixel.woff2': font('fontsource/press-start-2p', 'latin-400'),
  'fonts/noto-sans-arabic.woff2': font('fontsource/noto-sans-arabic', 'arabic-400'),
  'fonts/noto-sans-devanagari.woff2': font('fontsource/noto-sans-devanagari', 'devanagari-400'),
  'fonts/noto-sans-sc.woff2': font('fontsource/noto-sans-sc', 'chinese-simplified-400'),
};

/** The files in these folders name one another. */
const TAKEN_WHOLE = ['sprites', 'levels'];

/**
 * Copies the asset of that name, and what it needs, into a folder. Returns whether there is such an asset.
 * @param {string} path
 * @param {string} destination
 */
export function copyAsset(path, destination) {
  const name = posix.normalize(path);
  if (!Object.hasOwn(SOURCES, name)) return false;
  const folder = dirname(name);
  const names = TAKEN_WHOLE.includes(folder)
    ? Object.keys(SOURCES).filter((other) => dirname(other) === folder)
    : [name];
  for (const one of names) cpSync(inProject(SOURCES[one]), join(destination, one));
  return true;
}

/**
 * The strings in some code that could be the names of files.
 * @param {string} code
 */
export const filesNamedIn = (code) => [...code.matchAll(/'([\w./-]+\.\w+)'/g)].map(([, path]) => path);
