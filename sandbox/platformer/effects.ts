import { type Entity, Transform, type World } from 'tandem-engine';
import { Emitter } from 'tandem-engine/particles';
import { INK } from './state';

const EFFECTS = {
  dust: {
    burst: 6,
    lifetime: 0.35,
    speed: 34,
    spread: 3,
    drag: 5,
    sizes: [3, 2, 1],
    colors: [INK.light, '#e8c3a8'],
  },
  sparkle: { burst: 10, lifetime: 0.4, speed: 70, drag: 6, sizes: [2, 2, 1], colors: [INK.light, INK.gold] },
  pop: {
    burst: 16,
    lifetime: 0.5,
    speed: 90,
    drag: 4,
    gravityY: -200,
    sizes: [4, 2, 1],
    colors: ['#c79bf2', '#8558c4'],
  },
  fur: {
    burst: 18,
    lifetime: 0.6,
    speed: 100,
    drag: 3,
    gravityY: -200,
    sizes: [3, 1],
    colors: [INK.light, INK.orange],
  },
  splash: {
    burst: 22,
    lifetime: 0.6,
    speed: 120,
    spread: 1,
    gravityY: -420,
    sizes: [3, 1],
    colors: ['#d5f0ee', '#4f80bd'],
  },
  confetti: {
    rate: 90,
    duration: 1,
    lifetime: 1.6,
    speed: 170,
    spread: 1.5,
    drag: 2,
    gravityY: -110,
    spin: 8,
    sizes: [2, 3, 2, 0],
    colors: [INK.gold, INK.orange, '#ff8f9e', INK.teal],
  },
};

/** Lets out particles at an entity, or `above` it. */
export function spray(world: World, effect: keyof typeof EFFECTS, at: Entity, above = 0): void {
  const { x, y } = world.get(at, Transform);
  world.spawn(
    Transform({ x, y: y + above, z: 2 }),
    Emitter({
      round: false,
      radius: 3,
      speedVariation: 0.5,
      despawnWhenDone: true,
      linger: false,
      ...EFFECTS[effect],
    }),
  );
}
