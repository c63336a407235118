// Makes the platformer's art, levels and sounds. Run `node scripts/platformer-assets.js` after a change, and commit
// the files. That overwrites what was edited in Tiled or Aseprite.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { backdropFiles } from './platformer-assets/backdrops.js';
import { heroFiles } from './platformer-assets/hero.js';
import { LEVELS } from './platformer-assets/levels.js';
import { logo } from './platformer-assets/logo.js';
import { mapFile } from './platformer-assets/maps.js';
import { THEMES } from './platformer-assets/palette.js';
import * as sounds from './platformer-assets/sounds.js';
import { thingFiles } from './platformer-assets/things.js';
import { tilesetFiles } from './platformer-assets/tiles.js';

const folder = join(import.meta.dirname, '../sandbox/platformer/assets');
mkdirSync(folder, { recursive: true });

const files = Object.assign(
  { 'logo.png': logo() },
  heroFiles(),
  thingFiles(),
  ...THEMES.flatMap((theme) => [tilesetFiles(theme), backdropFiles(theme)]),
  ...LEVELS.map(mapFile),
  ...Object.entries(sounds).map(([name, make]) => ({ [`${name}.wav`]: make() })),
);

const style = { ...(await resolveConfig(import.meta.filename)), parser: 'json' };
for (const [name, content] of Object.entries(files)) {
  const bytes = Buffer.isBuffer(content) ? content : await format(JSON.stringify(content), style);
  writeFileSync(join(folder, name), bytes);
  console.log(`${name}: ${(bytes.length / 1000).toFixed(1)} kB`);
}
