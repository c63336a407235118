// Makes pong's art and sounds. Run `node scripts/pong-assets.js` after a change, and commit the files.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as images from './pong-assets/images.js';
import * as sounds from './pong-assets/sounds.js';

const folder = join(import.meta.dirname, '../sandbox/pong/assets');
mkdirSync(folder, { recursive: true });

for (const [extension, makers] of Object.entries({ png: images, wav: sounds })) {
  for (const [name, make] of Object.entries(makers)) {
    const bytes = make();
    writeFileSync(join(folder, `${name}.${extension}`), bytes);
    console.log(`${name}.${extension}: ${(bytes.length / 1000).toFixed(1)} kB`);
  }
}
