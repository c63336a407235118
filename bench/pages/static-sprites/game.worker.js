import { Sprite, Static, Transform, defineGame } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';
import stress from '../../../sandbox/stress/game.ts';
import { HEIGHT, WIDTH } from '../../../sandbox/stress/scene.ts';

const STILL = 100_000;

serve(
  defineGame({
    ...stress,
    params: { sprites: 100, textures: 8 },
    capacity: ({ sprites }) => STILL + sprites + 1,
    setup(world, params) {
      const within = (size) => world.random.range(-size / 2, size / 2);
      for (let i = 0; i < STILL; i++) {
        const place = Transform({ x: within(WIDTH), y: within(HEIGHT) });
        world.spawn(place, Sprite({ image: `texture ${i % params.textures}` }), Static);
      }
      stress.setup(world, params);
    },
  }),
);
