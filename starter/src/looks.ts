import { Polygon, Sprite, image, sound } from 'tandem-engine';
import { Emitter } from 'tandem-engine/particles';

export const assets = {
  ship: image(new URL('./ship.png', import.meta.url)),
  star: image(new URL('./star.png', import.meta.url)),
  chime: sound(new URL('./chime.wav', import.meta.url)),
};

export const NIGHT = '#0d1030';

export const shipLook = Sprite({ image: assets.ship, width: 64 });

export const starLook = Sprite({ image: assets.star, width: 64 });

export const rockLook = Polygon({
  points: [
    [26, 4],
    [13, 23],
    [-11, 24],
    [-26, 5],
    [-17, -20],
    [12, -24],
  ],
  color: '#5b2550',
  outline: 3,
  outlineColor: '#ff5d8f',
});

export const sky = Emitter({
  rate: 30,
  width: 2000,
  height: 800,
  lifetime: 6,
  prewarm: true,
  direction: -Math.PI / 2,
  spread: 0,
  speed: 30,
  speedVariation: 0.8,
  sizes: [3],
  sizeVariation: 0.6,
  colors: ['#9fb4ff00', '#9fb4ff', '#9fb4ff00'],
});

export const exhaust = Emitter({
  rate: 90,
  lifetime: 0.35,
  direction: -Math.PI / 2,
  spread: 0.3,
  speed: 180,
  sizes: [16, 2],
  softness: 0.8,
  colors: ['#7df3ff', '#4a5bff00'],
  blend: 'additive',
});

export const sparks = (color: string) =>
  Emitter({
    burst: 40,
    lifetime: 0.6,
    speed: 260,
    speedVariation: 0.8,
    drag: 3,
    sizes: [9, 0],
    colors: ['white', color, color],
    blend: 'additive',
    despawnWhenDone: true,
  });
