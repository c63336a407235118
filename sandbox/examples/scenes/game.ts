import {
  Camera,
  Circle,
  Layer,
  Rectangle,
  Text,
  Transform,
  Velocity,
  type World,
  childOf,
  defineGame,
} from 'tandem-engine';
import { type Scene, currentScene, goToScene, popScene, pushScene, scenes } from 'tandem-engine/scenes';

function label(world: World, text: string, y: number, size: number): void {
  world.spawn(Layer({ name: 'ui' }), Transform({ y }), Text({ text, size, color: '#e8ecff' }));
}

function orbits(world: World, hue: number, spin: number, nearest: number): void {
  for (let i = 0; i < 8; i++) {
    const radius = nearest + i * 34;
    const ring = Circle({ radius, color: 'transparent', outline: 2, outlineColor: '#1d2950' });
    const orbit = world.spawn(Transform({ angle: i * 2.4 }), Velocity({ spin: spin / (1 + i / 2) }), ring);
    const color = `hsl(${hue + i * 14} 85% 64%)`;
    world.spawn(childOf(orbit), Transform({ x: radius }), Circle({ radius: 8 + (i % 3) * 4, color }));
  }
}

const title: Scene = {
  enter(world) {
    orbits(world, 190, 0.5, 170);
    label(world, 'Orrery', 16, 72);
    label(world, 'Press Enter', -52, 24);
  },
  systems: [(world) => world.input.justPressed('confirm') && goToScene(world, 'level')],
};

const level: Scene = {
  enter(world) {
    world.spawn(Circle({ radius: 36, color: 'gold' }));
    orbits(world, 330, 2.5, 70);
  },
  systems: [(world) => world.input.justPressed('pause') && pushScene(world, 'pause')],
};

const pause: Scene = {
  enter(world) {
    world.spawn(Layer({ name: 'ui' }), Rectangle({ width: 4000, height: 4000, color: '#10162bd0' }));
    label(world, 'Paused', 16, 56);
    label(world, 'Escape goes on, Enter quits', -44, 22);
  },
  systems: [
    (world) => world.input.justPressed('pause') && popScene(world),
    (world) => world.input.justPressed('confirm') && goToScene(world, 'title'),
  ],
};

export default defineGame({
  plugins: [scenes({ title, level, pause }, { fade: 0.35 })],
  actions: { confirm: ['Enter', 'MouseLeft', 'Touch'], pause: ['Escape'] },
  // What setup spawns belongs to no scene, and so stays.
  setup: (world) => world.spawn(Camera({ width: 800, height: 500, fit: 'expand', clearColor: '#10162b' })),
  view: currentScene,
});
