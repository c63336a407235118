// The files that the manual's code names, such as hero.png: the site's own where it has them, or else made up.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { simulate } from 'tandem-engine/testing';
import { copyAsset, filesNamedIn } from '../../../scripts/manual-assets.js';
import { inProject } from '../../../scripts/site-config.js';
import { hdrFile } from '../../support/hdr-files';
import { entities, entity, intGrid, level, project } from '../../support/ldtk-projects';
import { FILES as FONTS } from '../../support/text-fonts';
import { writeFile } from './modules';

const art = (name) => readFileSync(inProject(`sandbox/platformer/assets/${name}`));

const MAP = `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <image source="hero.png" width="16" height="16"/>
  </tileset>
  <layer id="1" name="Ground" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
  <objectgroup id="2" name="Things">
    <object id="1" type="hero" x="0" y="0" width="12" height="14"/>
    <object id="2" type="coin" x="20" y="0" width="8" height="8"/>
  </objectgroup>
</map>`;

function dungeon() {
  const things = entities([entity('Hero', 'hero', 16, 0), entity('Coin', 'coin', 48, 0)]);
  const hall = level('Hall', [things, intGrid(['....', '1122'])]);
  return JSON.stringify(project([hall, level('Vault', [entities([]), intGrid(['1'])], { worldX: 64 })]));
}
const messages = (play, coins) =>
  JSON.stringify({ menu: { play, language: '' }, coins, found: '{item}', items: { key: '' } });
const MESSAGES = { en: messages('Play', '{count} coins'), pl: messages('Graj', '{count} monet') };

async function replayOf(folder) {
  const sim = await simulate((await import(`${folder}/game.ts`)).default);
  return sim.step(10).saveReplay();
}

/** The first whose pattern fits a file's name makes it. */
const MAKERS = [
  [/\.png$/, () => art('hero.png')],
  [/\.(wav|mp3|ogg)$/, () => art('jump.wav')],
  [/arabic\.woff2$/, () => readFileSync(FONTS.arabic)],
  [/\.woff2?$/, () => readFileSync(FONTS.variable)],
  [/\.hdr$/, () => hdrFile(8, 4, () => [2, 1, 1])],
  [/\.tmx$/, () => MAP],
  [/\.ldtk$/, dungeon],
  [/\.world$/, () => '{ "maps": [{ "fileName": "field.tmx" }] }'],
  [/hero\.json$/, () => art('hero.json').toString().replace('"hurt"', '"die"')],
  [/\b(en|pl)\.json$/, (_, path) => MESSAGES[path.slice(-7, -5)]],
  [/\.svg$/, () => '<svg viewBox="0 0 2 1"><rect width="1" height="1"/></svg>'],
  [/\.fnt$/, () => 'common lineHeight=8\npage file=hero.png\nchar id=49 x=0 y=0 width=4 height=4 xadvance=5'],
  [/enemies\.json$/, () => '[{ "name": "Bat", "health": 3 }]'],
  [/\.json$/, () => '{ "rows": [] }'],
  [/\.txt$/, () => '#$#'],
  [/\.replay$/, replayOf],
];

export async function writeStandIns({ code, folder }, destination) {
  const context = join(folder, 'world.context.ts');
  const text = code + (existsSync(context) ? readFileSync(context, 'utf8') : '');
  for (const path of filesNamedIn(text)) {
    if (copyAsset(path, destination)) continue;
    const [, make] = MAKERS.find(([pattern]) => pattern.test(path)) ?? [];
    if (!make) continue;
    writeFile(join(destination, path), await make(folder, path));
    // The image that the sheet and the map name.
    writeFile(join(destination, path, '../hero.png'), art('hero.png'));
    if (path.endsWith('.world')) writeFile(join(destination, path, '../field.tmx'), MAP);
  }
}
