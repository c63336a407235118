// A sprite, a text and a lit mesh, each in its own third of a 300 by 100 canvas.
import { Camera, Sprite, Text, Transform, type World, defineGame, image, sound } from 'tandem-engine';
import { DirectionalLight, Mesh, Orientation, euler, meshes } from 'tandem-engine/3d';

const assets = {
  orange: image(new URL('./orange.png', import.meta.url)),
  // The page imports its audio code for this, while its own script still awaits start().
  click: sound(new URL('./click.wav', import.meta.url)),
};

function slide(world: World): void {
  world.columns(Transform).x[world.single(Sprite)] += world.input.axis('move') * 60 * world.dt;
}

export default defineGame({
  plugins: [meshes()],
  assets,
  actions: { move: ['ArrowRight'] },
  setup(world) {
    world.spawn(Camera({ width: 300, height: 100 }), Transform({ z: 200 }));
    world.spawn(Transform({ x: -100 }), Sprite({ image: assets.orange, width: 60 }));
    world.spawn(Text({ text: 'H', size: 80, color: '#00ff00' }));
    world.spawn(Transform({ x: 100, scaleX: 80, scaleY: 80, scaleZ: 80 }), Mesh({ geometry: 'sphere' }));
    // It shines from the right.
    world.spawn(DirectionalLight(), Orientation(euler({ yaw: Math.PI / 2 })));
  },
  systems: [slide],
});
