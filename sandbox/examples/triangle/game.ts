import { Camera, Velocity, type World, defineGame, math } from 'tandem-engine';
import { Mesh, geometry, meshes, unlit } from 'tandem-engine/3d';
import { Shaded, effects, meshShader, uniform } from 'tandem-engine/effects';

const corner = (i: number): number[] => [-math.sin((i * math.TAU) / 3), math.cos((i * math.TAU) / 3), 0];

const assets = {
  triangle: geometry({ positions: [0, 1, 2].flatMap(corner) }),
  plain: unlit(),
  sinebow: meshShader(new URL('./sinebow.glsl', import.meta.url), {
    uniforms: { speed: uniform.float(0.1) },
  }),
};

function setup(world: World): void {
  world.spawn(Camera({ width: 2.3, height: 2.3, fit: 'expand', clearColor: '#10162b' }));
  world.spawn(
    Mesh({ geometry: assets.triangle, material: assets.plain }),
    Shaded({ shader: assets.sinebow }),
    Velocity({ spin: 0.8 }),
  );
}

export default defineGame({ plugins: [meshes(), effects()], assets, setup });
