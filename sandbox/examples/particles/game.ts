import { Camera, Rectangle, Transform, type World, defineGame, tag } from 'tandem-engine';
import { Emitter, particles } from 'tandem-engine/particles';

const Wand = tag('Wand');
const GLOW = { blend: 'additive', softness: 1 } as const;

function setup(world: World): void {
  world.spawn(Camera({ width: 800, height: 500, fit: 'expand', clearColor: '#0b1024' }));
  const snow = {
    rate: 60,
    lifetime: 9,
    width: 1400,
    direction: -1.7,
    spread: 0.4,
    speed: 80,
    speedVariation: 0.3,
  };
  world.spawn(
    Transform({ y: 340 }),
    Emitter({ ...snow, prewarm: true, sizes: [4], sizeVariation: 0.6, colors: ['#b9c8ff90'] }),
  );
  world.spawn(Transform({ y: -480 }), Rectangle({ width: 4000, height: 600, color: '#1d2950' }));
  for (const angle of [-0.25, 0.25]) {
    world.spawn(
      Transform({ y: -172, angle }),
      Rectangle({ width: 130, height: 20, radius: 10, color: '#5b3524' }),
    );
  }

  const fire = { ...GLOW, prewarm: true, width: 70, lifetimeVariation: 0.5, speedVariation: 0.5 };
  const flames = { rate: 130, lifetime: 0.9, speed: 60, spread: 0.6, gravityY: 220, sizes: [40, 72, 44, 8] };
  world.spawn(
    Transform({ y: -156 }),
    Emitter({ ...fire, ...flames, colors: ['#ffc85000', '#ff8c2878', '#e83c1460', 'transparent'] }),
  );
  const embers = { rate: 25, lifetime: 2, speed: 150, spread: 0.9, drag: 0.6, gravityX: -20, sizes: [9, 4] };
  world.spawn(
    Transform({ y: -140 }),
    Emitter({ ...fire, ...embers, colors: ['#ffe9a0', '#ff7a2a', 'transparent'] }),
  );

  world.spawn(
    Wand,
    Emitter({
      ...GLOW,
      rate: 200,
      emitting: false,
      speed: 30,
      speedVariation: 1,
      sizes: [12, 2],
      colors: ['#9ff', '#46f'],
    }),
  );
  firework(world, -230, 120);
  firework(world, 220, 90);
}

function firework(world: World, x: number, y: number): void {
  const color = `hsl(${world.random.int(0, 359)} 95% 65%)`;
  const flight = {
    lifetime: 2.6,
    lifetimeVariation: 0.3,
    speed: 170,
    speedVariation: 0.7,
    drag: 2,
    gravityY: -50,
  };
  const look = { sizes: [5, 4], stretch: 0.15, colors: ['white', color, color, color, 'transparent'] };
  world.spawn(
    Transform({ x, y }),
    Emitter({ burst: 350, despawnWhenDone: true, blend: 'additive', ...flight, ...look }),
  );
}

function followPointer(world: World): void {
  const { x, y } = world.input.pointer;
  world.add(world.single(Wand), Transform({ x, y }), Emitter({ emitting: world.input.pointers.length > 0 }));
  if (world.input.justPressed('launch')) firework(world, x, y);
}

export default defineGame({
  plugins: [particles()],
  actions: { launch: ['MouseLeft', 'Touch'] },
  setup,
  systems: [followPointer],
});
