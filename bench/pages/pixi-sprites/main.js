import { Sprite, Texture } from 'pixi.js';
import { SPRITE_SIZE, textureBytes } from '../../../sandbox/stress/scene.ts';
import { bounce, bouncer, count, countFrame } from '../peer.js';
import { sourceOf, startPixi } from '../start-pixi.js';

startPixi().then((pixi) => {
  const textures = Array.from(
    { length: count('textures') },
    (_, index) => new Texture({ source: sourceOf(textureBytes(index), SPRITE_SIZE, SPRITE_SIZE) }),
  );
  const bodies = Array.from({ length: count('sprites') }, bouncer);
  const sprites = bodies.map((_, i) =>
    pixi.stage.addChild(new Sprite({ texture: textures[i % textures.length], anchor: 0.5 })),
  );
  // Nothing here is clicked, and PixiJS's performance tips say to tell it so.
  pixi.stage.interactiveChildren = false;
  pixi.ticker.add(({ deltaMS }) => {
    for (let i = 0; i < bodies.length; i++) {
      bounce(bodies[i], deltaMS / 1000);
      sprites[i].position.set(bodies[i].x, bodies[i].y);
    }
    countFrame();
  });
});
