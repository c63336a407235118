import { Circle, LoopingSound, Transform, defineGame, sound } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';
import hit from '../../../sandbox/pong/assets/hit.wav?url';
import music from '../../../sandbox/pong/assets/music.wav?url';

function setup(world) {
  world.spawn(Transform(), Circle({ radius: 40, color: 'gold' }));
  world.spawn(LoopingSound({ sound: 'music' }));
}

function glide(world) {
  world.set(world.single(Circle), Transform, { x: ((world.tick * 4) % 1000) - 500 });
  if (world.tick % 30 === 0) world.playSound('hit');
}

serve(defineGame({ assets: { hit: sound(hit), music: sound(music) }, setup, systems: [glide] }));
