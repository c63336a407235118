import { Circle, LoopingSound, Transform, defineGame, sin, sound } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';
import hit from '../../../sandbox/pong/assets/hit.wav?url';
import music from '../../../sandbox/pong/assets/music.wav?url';

function setup(world) {
  world.spawn(Transform(), Circle({ radius: 40, color: 'gold' }));
  world.spawn(LoopingSound({ sound: 'music' }));
}

function swing(world) {
  world.set(world.single(Circle), Transform, { x: 500 * sin(world.time) });
  if (world.tick % 30 === 0) world.playSound('hit');
}

serve(defineGame({ assets: { hit: sound(hit), music: sound(music) }, setup, systems: [swing] }));
