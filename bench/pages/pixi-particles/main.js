import { Particle, ParticleContainer, Rectangle, Texture } from 'pixi.js';
import { SPRITE_SIZE, textureBytes } from '../../../sandbox/stress/scene.ts';
import { bounce, bouncer, count, countFrame } from '../peer.js';
import { sourceOf, startPixi } from '../start-pixi.js';

/** Particles must share one source, so the images are frames of a sheet, with a copy either side against bleeding. */
function sheetOf(length) {
  const images = Array.from({ length: length * 3 }, (_, i) => [...textureBytes(Math.floor(i / 3))]);
  const source = sourceOf(Uint8Array.from(images.flat()), SPRITE_SIZE, SPRITE_SIZE * images.length);
  const frameOf = (index) => new Rectangle(0, (index * 3 + 1) * SPRITE_SIZE, SPRITE_SIZE, SPRITE_SIZE);
  return Array.from({ length }, (_, index) => new Texture({ source, frame: frameOf(index) }));
}

startPixi().then((pixi) => {
  const textures = sheetOf(count('textures'));
  const container = pixi.stage.addChild(new ParticleContainer({ dynamicProperties: { position: true } }));
  const particles = Array.from({ length: count('sprites') }, (_, i) => {
    const texture = textures[i % textures.length];
    const { x, y, speedX, speedY } = bouncer();
    const particle = new Particle({ texture, x, y, anchorX: 0.5, anchorY: 0.5 });
    particle.speedX = speedX;
    particle.speedY = speedY;
    return container.addParticle(particle);
  });
  pixi.ticker.add(({ deltaMS }) => {
    for (let i = 0; i < particles.length; i++) bounce(particles[i], deltaMS / 1000);
    countFrame();
  });
});
