import { Game, WEBGL } from 'phaser';
import { HEIGHT, SPRITE_SIZE, WIDTH, textureBytes } from '../../../sandbox/stress/scene.ts';
import { bounce, bouncer, count, countFrame } from '../peer.js';

const images = [];

// Phaser's docs recommend an Image over a Sprite for what has no animation.
function create() {
  const textures = count('textures');
  for (let i = 0; i < textures; i++)
    this.textures.addUint8Array(`texture ${i}`, textureBytes(i), SPRITE_SIZE, SPRITE_SIZE);
  for (let i = 0, length = count('sprites'); i < length; i++)
    images.push(Object.assign(this.add.image(0, 0, `texture ${i % textures}`), bouncer()));
}

function update(_, delta) {
  for (let i = 0; i < images.length; i++) bounce(images[i], delta / 1000);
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
