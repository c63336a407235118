// Goes round three scenes for ever. Each loads its assets when it opens, and releases them when it closes.
import {
  Camera,
  Collider,
  Lifetime,
  LoopingSound,
  Sprite,
  Text,
  Transform,
  Velocity,
  childOf,
  collisions,
  contactsStarted,
  defineGame,
  event,
  every,
  image,
  resource,
  sound,
} from 'tandem-engine';
import { DirectionalLight, Mesh, meshes, pbr, torus } from 'tandem-engine/3d';
import { animate, motion, tweenBy } from 'tandem-engine/motion';
import { Emitter, particles } from 'tandem-engine/particles';
import { currentScene, goToScene, scenes } from 'tandem-engine/scenes';
import { Button, Label, Menu, Panel, Slider, ui, widget } from 'tandem-engine/ui';
import { serve } from 'tandem-engine/worker';

const SCENE_SECONDS = 4;
const lazy = { lazy: true };
const assets = {
  logo: image(new URL('../../../sandbox/platformer/assets/logo.png', import.meta.url), lazy),
  hero: image(new URL('../../../sandbox/platformer/assets/hero.png', import.meta.url), lazy),
  coin: sound(new URL('../../../sandbox/platformer/assets/coin.wav', import.meta.url), lazy),
  hum: sound(new URL('../../../sandbox/platformer/assets/spring.wav', import.meta.url), lazy),
  ring: { ...torus(), ...lazy },
  gold: { ...pbr({ color: 'gold' }), ...lazy },
};

const Over = event('Over');
const Visits = resource('Visits', { count: 0 });

/** A scene that leads to `next` after a while. */
const passing = (next, { assets, enter, systems = [] }) => ({
  assets,
  enter(world) {
    world.resource(Visits).count++;
    world.timers.after(SCENE_SECONDS, Over);
    enter(world);
  },
  systems: [...systems, (world) => world.events(Over).length && goToScene(world, next)],
});

const title = passing('level', {
  assets: ['logo', 'hum'],
  enter(world) {
    world.spawn(Sprite({ image: 'logo' }), LoopingSound({ sound: 'hum' }));
    const menu = childOf(world.spawn(Menu, Panel));
    world.spawn(menu, Label({ id: 'clock' }));
    world.spawn(menu, Button({ text: `Visit ${world.resource(Visits).count}` }));
    world.spawn(menu, Slider({ text: 'Music' }));
  },
  systems: [
    {
      run: (world) => world.set(widget(world, 'clock'), Label, { text: `Tick ${world.tick}` }),
      when: every(0.5),
    },
  ],
});

function throwHero(world) {
  const side = world.random.pick([-1, 1]);
  const hero = world.spawn(
    Transform({ x: side * 60 }),
    Velocity({ x: side * -80 }),
    Sprite({ image: 'hero', width: 16 }),
    Collider({ radius: 8, response: 'bounce' }),
    Lifetime({ seconds: 2 }),
  );
  world.spawn(childOf(hero), Text({ text: String(world.tick), size: 10 }), Emitter({ rate: 20 }));
  animate(world, hero, tweenBy(Transform, { angle: 1 }, { seconds: 3 }));
}

function ring(world) {
  if (!contactsStarted(world, Collider).next().done && world.random.chance(0.1)) world.playSound('coin');
}

const level = passing('gallery', {
  assets: ['hero', 'coin'],
  enter: (world) => world.spawn(Emitter({ burst: 50, despawnWhenDone: true })),
  systems: [{ run: throwHero, when: every(0.25) }, ring],
});

const gallery = passing('title', {
  assets: ['ring', 'gold'],
  enter(world) {
    world.spawn(Camera({ projection: 'perspective' }), Transform({ z: 12 }));
    world.spawn(DirectionalLight());
    for (const x of [-2, 0, 2])
      world.spawn(Mesh({ geometry: 'ring', material: 'gold' }), Transform({ x }), Velocity({ spin: 1 }));
  },
});

serve(
  defineGame({
    plugins: [collisions(), motion(), ui(), meshes(), particles(), scenes({ title, level, gallery })],
    assets,
    view: (world) => ({ scene: currentScene(world), visits: world.resource(Visits).count }),
  }),
);
