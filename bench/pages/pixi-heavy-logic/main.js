import { Sprite, Texture } from 'pixi.js';
import { HEIGHT, SPEED, TICK_RATE, WIDTH, think } from '../heavy-logic/scene.js';
import { startPixi } from '../start-pixi.js';

async function main() {
  const pixi = await startPixi({ width: WIDTH, height: HEIGHT, antialias: true });
  const square = pixi.stage.addChild(new Sprite({ texture: Texture.WHITE, width: HEIGHT, height: HEIGHT }));

  // A fixed step with interpolation, which is the smoothest that one thread can do.
  const stats = { frames: 0 };
  let [previous, x, owed] = [0, 0, 0];
  pixi.ticker.add(({ deltaMS }) => {
    for (owed += (deltaMS / 1000) * TICK_RATE; owed >= 1; owed--) {
      think();
      [previous, x] = [x, x + SPEED / TICK_RATE];
    }
    square.x = previous + (x - previous) * owed;
    stats.frames++;
  });
  window.app = { stats };
  document.body.dataset.state = 'ready';
}

main();
