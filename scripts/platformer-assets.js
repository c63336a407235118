// Makes the platformer's art, levels and sounds. Run `node scripts/platformer-assets.js` after a change, and commit
// the files. That overwrites what was edited in Tiled or Aseprite.
import { join } from 'node:path';
import { backdropFiles } from './platformer-assets/backdrops.js';
import { heroFiles } from './platformer-assets/hero.js';
import { LEVELS } from './platformer-assets/levels.js';
import { logo } from './platformer-assets/logo.js';
import { mapFile } from './platformer-assets/maps.js';
import { THEMES } from './platformer-assets/palette.js';
import * as sounds from './platformer-assets/sounds.js';
import { thingFiles } from './platformer-assets/things.js';
import { tilesetFiles } from './platformer-assets/tiles.js';
import { writeAssets } from './write-assets.js';

const files = Object.assign(
  { 'logo.png': logo() },
  heroFiles(),
  thingFiles(),
  ...THEMES.flatMap((theme) => [tilesetFiles(theme), backdropFiles(theme)]),
  ...LEVELS.map(mapFile),
  ...Object.entries(sounds).map(([name, make]) => ({ [`${name}.wav`]: make() })),
);

await writeAssets(join(import.meta.dirname, '../sandbox/platformer/assets'), files);
