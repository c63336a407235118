// Makes the dungeon's art, rooms and sounds. Run `node scripts/dungeon-assets.js` after a change, and commit the
// files. That overwrites what was edited in LDtk or Aseprite.
import { join } from 'node:path';
import { figureFiles } from './dungeon-assets/figures.js';
import { interfaceFiles } from './dungeon-assets/interface.js';
import { project } from './dungeon-assets/project.js';
import { soundFiles } from './dungeon-assets/sounds.js';
import { tileFiles } from './dungeon-assets/tiles.js';
import { writeAssets } from './write-assets.js';

await writeAssets(join(import.meta.dirname, '../sandbox/dungeon/assets'), {
  ...figureFiles(),
  ...interfaceFiles(),
  ...tileFiles(),
  ...soundFiles(),
  'keep.ldtk': project(),
});
