import { Camera, Rectangle, type World, defineGame, f64, i32, math, resource } from 'tandem-engine';
import { Shaded, effects, quadShader, setUniforms, uniform } from 'tandem-engine/effects';

/** `scale` is the distance in the complex plane across the canvas's shorter side. */
const View = resource('View', { x: f64(-0.65), y: f64(), scale: f64(2.6) });
/** The middle of the fingers or the mouse that were down in the last tick, and how far apart they were. */
const Grip = resource('Grip', { count: i32(), x: f64(), y: f64(), spread: f64() });
/** Where the GPU's 32-bit floats run out. */
const SMALLEST_SCALE = 1e-4;

const mandelbrot = quadShader(new URL('./mandelbrot.glsl', import.meta.url), {
  uniforms: { center: uniform.vec2(), scale: uniform.float(), limit: uniform.int() },
});

function setup(world: World): void {
  world.spawn(Camera({ width: 1, height: 1, fit: 'expand' }));
  world.spawn(Rectangle({ width: 10, height: 10 }), Shaded({ shader: mandelbrot }));
}

function explore(world: World): void {
  const { input } = world;
  const view = world.resource(View);
  const last = world.resource(Grip);
  const down = input.pointers.filter((pointer) => pointer.isDown);
  const [first = input.pointer, second = first] = down;
  const [x, y] = [(first.x + second.x) / 2, (first.y + second.y) / 2];
  const spread = math.hypot(first.x - second.x, first.y - second.y);
  const held = down.length > 0 && down.length === last.count;
  const pinch = held && spread && last.spread ? last.spread / spread : 1;
  const zoom = pinch * math.exp(input.wheel.y * 0.002 - input.axis('zoom') * 1.5 * world.dt);
  const scale = math.clamp(view.scale * zoom, SMALLEST_SCALE, 4);
  // The point under the pointer stays under it.
  view.x += (held ? last.x : x) * view.scale - x * scale;
  view.y += (held ? last.y : y) * view.scale - y * scale;
  view.scale = scale;
  Object.assign(last, { count: down.length, x, y, spread });
  const limit = Math.round(100 + 60 * math.log(4 / scale));
  setUniforms(world, mandelbrot, { center: [view.x, view.y], scale, limit });
}

export default defineGame({
  plugins: [effects()],
  assets: { mandelbrot },
  actions: { zoom: { negative: ['ArrowDown'], positive: ['ArrowUp'] } },
  setup,
  systems: [{ run: explore, atStart: true }],
});
