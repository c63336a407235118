import orbitron from '@fontsource/orbitron/files/orbitron-latin-700-normal.woff?url';
import { font, image, sound } from 'tandem-engine';
import { pbr } from 'tandem-engine/3d';

/** `node scripts/pong-assets.js` makes the images and the sounds. */
export const assets = {
  orbitron: font(orbitron),

  glow: image(new URL('./assets/glow.png', import.meta.url)),
  icons: image(new URL('./assets/icons.png', import.meta.url)),
  logo: image(new URL('./assets/logo.png', import.meta.url)),
  nebula: image(new URL('./assets/nebula.png', import.meta.url)),
  paddle: image(new URL('./assets/paddle.png', import.meta.url)),
  star: image(new URL('./assets/star.png', import.meta.url)),
  trail: image(new URL('./assets/trail.png', import.meta.url), { mipmaps: false }),

  click: sound(new URL('./assets/click.wav', import.meta.url)),
  goal: sound(new URL('./assets/goal.wav', import.meta.url)),
  hit: sound(new URL('./assets/hit.wav', import.meta.url)),
  lose: sound(new URL('./assets/lose.wav', import.meta.url)),
  music: sound(new URL('./assets/music.wav', import.meta.url)),
  wall: sound(new URL('./assets/wall.wav', import.meta.url)),
  win: sound(new URL('./assets/win.wav', import.meta.url)),
  lacquer: pbr({ roughness: 0.45 }),
  pearl: pbr({ roughness: 0.25, emissive: '#999999' }),
};
