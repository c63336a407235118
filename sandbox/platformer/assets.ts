import pressStart from '@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff?url';
import { font, image, sound } from 'tandem-engine';
import { sheet } from 'tandem-engine/sheets';
import { tilemap } from 'tandem-engine/tiled';

/** `node scripts/platformer-assets.js` makes these. */
const files = import.meta.glob<string>('./assets/*', { query: '?url', import: 'default', eager: true });
const file = (name: string): string => files[`./assets/${name}`];

export const assets = {
  letters: font(pressStart),
  logo: image(file('logo.png'), { filter: 'nearest' }),
  hero: sheet(file('hero.json'), { files }),
  things: sheet(file('things.json'), { files }),

  click: sound(file('click.wav')),
  coin: sound(file('coin.wav')),
  hurt: sound(file('hurt.wav')),
  jump: sound(file('jump.wav')),
  land: sound(file('land.wav')),
  spring: sound(file('spring.wav')),
  stomp: sound(file('stomp.wav')),
  win: sound(file('win.wav')),

  meadow: tilemap(file('meadow.tmj'), { files, lazy: true }),
  ruins: tilemap(file('ruins.tmj'), { files, lazy: true }),
  day: sound(file('day.wav'), { lazy: true }),
  night: sound(file('night.wav'), { lazy: true }),
};

export const LEVELS = [
  { name: 'Meadow', map: assets.meadow, music: assets.day, motes: '#fff6e0' },
  { name: 'Ruins', map: assets.ruins, music: assets.night, motes: '#c4e36b' },
];
