import { Camera, Rectangle, type World, defineGame } from 'tandem-engine';
import {
  Feedback,
  Shaded,
  effects,
  floatTarget,
  passShader,
  quadShader,
  restartTarget,
  setUniforms,
  uniform,
} from 'tandem-engine/effects';

const size = { width: 192, height: 120 };
const BRUSH_RADIUS = 3;

const seed = passShader(new URL('./seed.glsl', import.meta.url), { uniforms: { luck: uniform.float() } });
const react = passShader(new URL('./react.glsl', import.meta.url), { uniforms: { brush: uniform.vec3() } });
const dish = floatTarget({ ...size, filter: 'linear', start: seed });
const relief = quadShader(new URL('./relief.glsl', import.meta.url), {
  uniforms: { dish: uniform.image(dish) },
});

function setup(world: World): void {
  world.spawn(Camera({ ...size, barColor: '#0b0e1a' }));
  world.spawn(Rectangle(size), Shaded({ shader: relief }));
  world.spawn(Feedback({ target: dish, shader: react, steps: 10 }));
}

function tend(world: World): void {
  const { x, y, isDown, justPressed } = world.input.pointer;
  const radius = isDown || justPressed ? BRUSH_RADIUS : 0;
  setUniforms(world, react, { brush: [0.5 + x / size.width, 0.5 - y / size.height, radius] });
  if (!world.input.justPressed('restart')) return;
  setUniforms(world, seed, { luck: world.random.range(0, 6) });
  restartTarget(world, dish);
}

export default defineGame({
  plugins: [effects()],
  assets: { seed, react, dish, relief },
  actions: { restart: ['KeyR'] },
  setup,
  systems: [tend],
});
