// Scenes in which everything keeps moving, and nothing begins or ends: an event is rightly an object.
import {
  Camera,
  Circle,
  Collider,
  Rectangle,
  Sprite,
  Text,
  Transform,
  Velocity,
  childOf,
  collisions,
  defaultFont,
  defineGame,
  pixels,
} from 'tandem-engine';
import { DirectionalLight, Mesh, meshes } from 'tandem-engine/3d';
import { animate, motion, tweenBy } from 'tandem-engine/motion';
import { BodyShape, Character, RigidBody, physics } from 'tandem-engine/physics';
import { Pointable, pointing } from 'tandem-engine/pointing';
import { SheetSprite, gridSheet, sheets } from 'tandem-engine/sheets';
import { Button, Label, Menu, Panel, Row, Slider, Toggle, ui } from 'tandem-engine/ui';
import { serve } from 'tandem-engine/worker';

const COLUMNS = 50;

/** A setup that calls `spawn` with the places of a grid, which fits the canvas at a spacing of 3. */
const onGrid =
  (spawn, spacing = 3) =>
  (world, { count }) => {
    for (let i = 0; i < count; i++) {
      const [x, y] = [(i % COLUMNS) - COLUMNS / 2, Math.floor(i / COLUMNS) - 20];
      spawn(world, Transform({ x: x * spacing, y: y * spacing }), i);
    }
  };

const spin = Velocity({ spin: 1 });

const dot = pixels({ width: 1, height: 1, data: new Uint8Array(4).fill(255) });

const scenes = {
  sprites: {
    assets: { dot },
    setup: onGrid((world, place) => world.spawn(place, spin, Sprite({ image: 'dot' }))),
  },
  // Neither of these takes the quick loop of flat sprites.
  regions: {
    plugins: [sheets()],
    assets: { dot, dots: gridSheet(dot, { width: 1, height: 1 }) },
    setup: onGrid((world, place, i) =>
      world.spawn(
        place,
        spin,
        i % 2 ? SheetSprite({ sheet: 'dots' }) : Sprite({ image: 'dot', regionWidth: 0.5 }),
      ),
    ),
  },
  children: {
    setup: onGrid((world, place) =>
      world.spawn(childOf(world.spawn(place, spin)), Transform({ x: 1 }), Circle({ radius: 1 })),
    ),
  },
  text: {
    assets: { font: defaultFont },
    setup: onGrid((world, place, i) => world.spawn(place, spin, Text({ text: String(i), size: 2 }))),
  },
  meshes: {
    plugins: [meshes()],
    setup(world, params) {
      world.spawn(Camera({ projection: 'perspective' }), Transform({ z: 200 }));
      world.spawn(DirectionalLight());
      onGrid((world, place) => world.spawn(place, spin, Mesh()))(world, params);
    },
  },
  collision: {
    plugins: [collisions()],
    // Each body slides along its neighbours in the row, and stays in touch with them.
    setup: onGrid((world, place) =>
      world.spawn(place, Velocity({ x: 1 }), Collider({ radius: 1.5, response: 'push' })),
    ),
  },
  tweens: {
    plugins: [motion()],
    setup: onGrid((world, place) =>
      animate(
        world,
        world.spawn(place, Circle({ radius: 1 })),
        tweenBy(Transform, { x: 90 }, { seconds: 600 }),
      ),
    ),
  },
  pointing: {
    plugins: [pointing()],
    setup: onGrid((world, place) => world.spawn(place, spin, Rectangle({ width: 2, height: 2 }), Pointable)),
  },
  ui: {
    plugins: [ui()],
    setup(world, { count }) {
      const menu = childOf(world.spawn(Menu, Panel));
      for (let i = 0; i < count; i += 4) {
        const row = childOf(world.spawn(menu, Row));
        for (const widget of [Label, Button, Toggle, Slider]) world.spawn(row, widget({ text: 'Sound' }));
      }
    },
  },
  bodies: {
    plugins: [physics({ gravity: { y: 0 } })],
    setup: onGrid(
      (world, place) => world.spawn(place, RigidBody({ spin: 3 }), BodyShape({ radius: 10 })),
      50,
    ),
  },
  characters: {
    plugins: [physics()],
    setup: onGrid((world, place) => {
      const { x, y } = world.get(world.spawn(place, BodyShape({ width: 180, height: 10 })), Transform);
      world.spawn(Transform({ x, y: y + 22 }), Character({ vx: 2 }), BodyShape({ width: 20, height: 32 }));
    }, 200),
  },
};

serve(defineGame({ params: { count: 0 }, ...scenes[self.name] }));
