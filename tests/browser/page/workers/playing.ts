import { Circle, defineGame, i32, resource } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';

function explode(world) {
  if (world.tick === world.resource(Plan).throwAt) throw new RangeError('<img src=x> is no level');
}

const Plan = resource('Plan', { throwAt: i32() });

serve(
  defineGame({
    params: { throwAt: 0 },
    capacity: 256,
    setup(world, params) {
      Object.assign(world.resource(Plan), params);
      world.spawn(Circle({ radius: 10 }));
    },
    systems: [explode],
  }),
);
