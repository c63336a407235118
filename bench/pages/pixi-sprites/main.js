import { Application, BufferImageSource, Sprite, Texture } from 'pixi.js';
import { HEIGHT, MAX_SPEED, SPRITE_SIZE, WIDTH, textureBytes } from '../../../sandbox/stress/scene.ts';

// Not awaited at the top level: PixiJS loads its renderer with import(), which would wait for this module.
async function main() {
  const query = new URLSearchParams(location.search);
  const pixi = new Application();
  await pixi.init({
    width: WIDTH,
    height: HEIGHT,
    antialias: false,
    preference: 'webgl',
    background: 'black',
  });
  document.body.append(pixi.canvas);

  const textures = Array.from({ length: Number(query.get('textures')) }, (_, index) => {
    const size = { width: SPRITE_SIZE, height: SPRITE_SIZE };
    return new Texture({
      source: new BufferImageSource({ resource: textureBytes(index), format: 'rgba8unorm', ...size }),
    });
  });
  const speed = () => (Math.random() * 2 - 1) * MAX_SPEED;
  const bouncers = Array.from({ length: Number(query.get('sprites')) }, (_, i) => {
    const place = { x: Math.random() * WIDTH, y: Math.random() * HEIGHT };
    const sprite = pixi.stage.addChild(
      new Sprite({ texture: textures[i % textures.length], anchor: 0.5, ...place }),
    );
    return { sprite, speedX: speed(), speedY: speed() };
  });

  const stats = { frames: 0 };
  pixi.ticker.add(({ deltaMS }) => {
    const dt = deltaMS / 1000;
    for (let i = 0; i < bouncers.length; i++) {
      const bouncer = bouncers[i];
      const x = bouncer.sprite.x + bouncer.speedX * dt;
      const y = bouncer.sprite.y + bouncer.speedY * dt;
      bouncer.sprite.position.set(x, y);
      if (bouncer.speedX > 0 ? x > WIDTH : x < 0) bouncer.speedX = -bouncer.speedX;
      if (bouncer.speedY > 0 ? y > HEIGHT : y < 0) bouncer.speedY = -bouncer.speedY;
    }
    stats.frames++;
  });
  window.app = { stats };
  document.body.dataset.state = 'ready';
}

main();
