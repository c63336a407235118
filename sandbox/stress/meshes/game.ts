import { Transform, Velocity, defineGame, math } from 'tandem-engine';
import { DirectionalLight, Mesh, Orientation, box, euler, meshes, phong } from 'tandem-engine/3d';
import { bounce, bouncing } from '../bounce';
import { CUBE_SIZE } from '../scene';

const assets = { cube: box({ width: CUBE_SIZE, height: CUBE_SIZE, depth: CUBE_SIZE }), paint: phong() };

export default defineGame({
  params: { meshes: 10_000 },
  capacity: (params) => params.meshes + 1,
  plugins: [meshes()],
  assets,
  setup(world, params) {
    const { random } = world;
    world.spawn(DirectionalLight(), Orientation(euler({ yaw: 0.5, pitch: -0.6 })));
    for (let i = 0; i < params.meshes; i++) {
      world.spawn(
        ...bouncing(world),
        Transform({ z: random.range(-100, 100) }),
        Mesh({ geometry: assets.cube, material: assets.paint, color: `hsl(${i % 360} 70% 60%)` }),
        Orientation(euler({ yaw: random.range(0, math.TAU), pitch: random.range(0, math.TAU) })),
        Velocity({ spin: random.range(1, 3) }),
      );
    }
  },
  systems: [bounce],
});
