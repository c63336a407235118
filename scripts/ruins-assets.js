// Makes the level, the figures, the sky and the sounds of the ruins. Run `node scripts/ruins-assets.js` after a
// change, and commit the files.
import { join } from 'node:path';
import { guard, knight } from './ruins-assets/figures.js';
import { crate, level } from './ruins-assets/level.js';
import { sky } from './ruins-assets/sky.js';
import { soundFiles } from './ruins-assets/sounds.js';
import { writeAssets } from './write-assets.js';

await writeAssets(join(import.meta.dirname, '../sandbox/ruins/assets'), {
  'level.glb': await level(),
  'crate.glb': await crate(),
  'knight.glb': await knight(),
  'guard.glb': await guard(),
  'sky.png': sky(),
  ...soundFiles(),
});
