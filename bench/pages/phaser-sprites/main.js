import { Game, WEBGL } from 'phaser';
import { HEIGHT, SPRITE_SIZE, WIDTH, textureBytes } from '../../../sandbox/stress/scene.ts';
import { bounce, bouncer, count, countFrame } from '../peer.js';

const bodies = Array.from({ length: count('sprites') }, bouncer);
let images;

// Phaser's docs recommend an Image over a Sprite for what has no animation.
function create() {
  const textures = count('textures');
  for (let i = 0; i < textures; i++)
    this.textures.addUint8Array(`texture ${i}`, textureBytes(i), SPRITE_SIZE, SPRITE_SIZE);
  images = bodies.map((_, i) => this.add.image(0, 0, `texture ${i % textures}`));
}

function update(_, delta) {
  for (let i = 0; i < images.length; i++) {
    bounce(bodies[i], delta / 1000);
    images[i].setPosition(bodies[i].x, bodies[i].y);
  }
  countFrame();
}

new Game({
  type: WEBGL,
  width: WIDTH,
  height: HEIGHT,
  banner: false,
  audio: { noAudio: true },
  render: { antialiasGL: false },
  scene: { create, update },
});
