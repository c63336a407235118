import { Transform, defineGame } from 'tandem-engine';
import { Environment, FirstPersonCamera, Mesh, cameraControls, unlit } from 'tandem-engine/3d';
import { serve } from 'tandem-engine/worker';

function setup(world) {
  world.spawn(FirstPersonCamera(), Environment({ showSky: false }));
  world.spawn(Mesh({ material: 'flat' }), Transform({ z: -4 }));
}

serve(
  defineGame({
    plugins: [cameraControls()],
    assets: { flat: unlit() },
    setup,
    view: ({ input }) => input.pointerLocked,
  }),
);
