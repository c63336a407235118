import { Camera, Circle, Sprite, Transform, type World, defineGame, math, tag } from 'tandem-engine';
import { Shaded, effects, quadShader, uniform } from 'tandem-engine/effects';
import { face, wood } from './art';

const Movable = tag('Movable');
/** Units a second. */
const SPEED = 300;

const stencil = quadShader(new URL('./stencil.glsl', import.meta.url), {
  uniforms: { decal: uniform.image(face) },
});

function setup(world: World): void {
  world.spawn(Camera({ width: 520, height: 440, fit: 'expand', clearColor: '#10162b' }));
  // Dots to see through the crates.
  for (let y = -600; y <= 600; y += 50) {
    for (let x = -900; x <= 900; x += 50)
      world.spawn(Transform({ x, y }), Circle({ radius: 7, color: '#4f6ccc' }));
  }
  const crate = (tint: string): ReturnType<typeof Sprite> => Sprite({ image: wood, width: 250, tint });
  world.spawn(crate('#ffc8b0d0'), Transform({ x: -80, y: 40 }), Shaded({ shader: stencil, x: 0.2 }));
  world.spawn(
    crate('#ffffffc0'),
    Transform({ x: 80, y: -35 }),
    Shaded({ shader: stencil, x: 0.75 }),
    Movable,
  );
}

function steer(world: World): void {
  const { input, dt } = world;
  const crate = world.single(Movable);
  const { x, y } = world.get(crate, Transform);
  const { pointer } = input;
  world.set(
    crate,
    Transform,
    pointer.isDown
      ? { x: math.damp(x, pointer.x, 20, dt), y: math.damp(y, pointer.y, 20, dt) }
      : { x: x + input.axis('across') * SPEED * dt, y: y + input.axis('up') * SPEED * dt },
  );
  world.set(crate, Shaded, { x: math.clamp(world.get(crate, Shaded).x + input.axis('mix') * dt, 0, 1) });
}

export default defineGame({
  plugins: [effects()],
  assets: { wood, face, stencil },
  actions: {
    across: { negative: ['ArrowLeft'], positive: ['ArrowRight'] },
    up: { negative: ['ArrowDown'], positive: ['ArrowUp'] },
    mix: { negative: ['KeyQ'], positive: ['KeyE'] },
  },
  setup,
  systems: [steer],
});
