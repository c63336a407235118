import { type Entity, Layer, Transform, type World, childOf, component, f32, math } from 'tandem-engine';
import { Darkness, Light } from 'tandem-engine/light';
import { Emitter } from 'tandem-engine/particles';
import { SheetSprite } from 'tandem-engine/sheets';

const Flickers = component('Flickers', { intensity: f32() });

/** Flames and sparks are on this layer, which the darkness leaves out. */
export const glowing = Layer({ name: 'glow' });

export function spawnDarkness(world: World): void {
  world.spawn(Darkness({ ambient: '#38385e', layers: ['world', 'decals', 'actors'] }));
}

export function addLight(
  world: World,
  parent: Entity,
  color: string,
  radius: number,
  intensity: number,
  y = 0,
): Entity {
  return world.spawn(
    childOf(parent),
    Transform({ y }),
    Light({ color, radius, intensity, falloff: 1.8, softness: 4, height: 26 }),
  );
}

const FIRES = {
  flame: { radius: 100, intensity: 1.2, sparks: 2 },
  fire: { radius: 100, intensity: 1.15, sparks: 5 },
  blaze: { radius: 230, intensity: 1.5, sparks: 22 },
};

/** The flame is drawn at `y`. A torch's light is lower, in front of its wall, or it would light only the wall. */
export function addFire(world: World, parent: Entity, clip: keyof typeof FIRES, y: number, lightY = 0): void {
  const { radius, intensity, sparks } = FIRES[clip];
  world.add(addLight(world, parent, '#ffb25e', radius, intensity, lightY), Flickers({ intensity }));
  const flame = world.spawn(
    childOf(parent),
    glowing,
    Transform({ y }),
    SheetSprite({ sheet: 'figures', clip, time: world.random.next() }),
  );
  world.spawn(
    childOf(flame),
    Transform({ y: 4 }),
    Emitter({
      rate: sparks,
      speed: 14 + sparks,
      spread: 1,
      radius: 2,
      lifetime: 1.1,
      sizes: [1.4, 0.8],
      round: false,
      colors: ['#ffe070', '#f2782f', '#c9443e00'],
      linger: false,
    }),
  );
}

export function flicker(world: World): void {
  const { time } = world;
  for (const light of world.query(Flickers)) {
    const wave = 0.05 * math.sin(time * 9 + light) + 0.04 * math.sin(time * 23 + light * 3);
    world.set(light, Light, { intensity: world.get(light, Flickers).intensity * (1 + wave) });
  }
}
