import { Camera, ForCamera, Layer, Rectangle, childOf } from 'tandem-engine';
import { Draggable } from 'tandem-engine/pointing';
import {
  Anchor,
  Box,
  Button,
  Image,
  Label,
  Menu,
  Panel,
  Reveal,
  Scroll,
  Skin,
  Skins,
  ui,
} from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import { draw, launch, look, painted, solid } from '../../support/stage';

const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const crisp = { filter: 'nearest' };
const assets = {
  frame: painted(3, 3, (x, y) => (x === 1 && y === 1 ? GREEN : RED), crisp),
  stripes: painted(4, 2, (x) => [RED, GREEN, GREEN, BLUE][x], crisp),
  blue: solid(BLUE),
  red: solid(RED),
};
const options = { assets, plugins: [ui()] };

test('a skin keeps its border, a nearer one wins, and a disabled control fades', async () => {
  const { at } = await draw((world) => {
    world.resource(Skins).panel = { image: 'frame', scale: 4 };
    world.resource(Skins).control = { image: 'red' };
    const panel = world.spawn(Panel, Box({ width: 90, height: 50 }), Anchor({ at: 'top', margin: 0 }));
    world.spawn(childOf(panel), Button, Box({ height: 10 }), Skin({ control: { image: 'blue' } }));
    world.spawn(Button({ disabled: true }), Anchor({ at: 'bottom', margin: 0 }));
  }, options);
  expect([-46, -45, -42, -41, 0].map((x) => at(x, 25))).toEqual([BLACK, RED, RED, GREEN, BLUE]);
  expect(at(0, -30)).toEqual([115, 0, 0]);
});

test.each([
  ['contain', [RED, BLUE, BLACK]],
  ['cover', [GREEN, GREEN, GREEN]],
  ['stretch', [RED, BLUE, GREEN]],
])('an image with the fit %s', async (fit, expected) => {
  const { at } = await draw(
    (world) => world.spawn(Image({ image: 'stripes', fit }), Box({ width: 40, height: 40 })),
    options,
  );
  expect([at(-19, 0), at(18, 0), at(0, 15), at(21, 0)]).toEqual([...expected, BLACK]);
});

test('each step of a reveal adds ink to the last one, and moves none', async () => {
  const spans = [{ icon: 'blue' }, { text: ' II\nI', color: 'red' }];
  const app = await launch(
    {
      ...options,
      setup: (world) =>
        world.spawn(Label({ text: 'I I ', size: 24, spans }), Box({ width: 60 }), Reveal({ speed: 0 })),
      systems: [(world) => world.set(world.single(Reveal), Reveal, { shown: world.tick })],
    },
    { height: 160 },
  );
  const counts = [];
  let before = new Map();
  for (let shown = 0; shown <= 10; shown++, await app.step()) {
    const ink = new Map();
    look(app).each((rgb, x, y) => Math.max(...rgb) > 200 && ink.set(`${x} ${y}`, rgb.join()));
    expect([...before].filter(([place]) => !ink.has(place))).toEqual([]);
    counts.push(ink.size - before.size);
    before = ink;
  }
  expect(counts.map((count) => (count > 400 ? 'o' : count ? 'I' : '.')).join('')).toBe('.I.I.o.II.I');
  expect(counts[5]).toBeGreaterThanOrEqual(23 * 23);
  expect(new Set(before.values())).toContain(BLUE.join());
  expect(new Set(before.values())).toContain(RED.join());
});

test('a dragged box is drawn outside its list, and over a menu', async () => {
  const app = await launch({
    ...options,
    setup(world) {
      const list = world.spawn(Scroll, Box({ height: 20 }), Anchor({ at: 'top-left', margin: 0 }));
      world.spawn(childOf(list), Image({ image: 'red' }), Box({ width: 20 }), Draggable);
      world.spawn(Menu({ modal: false }), Image({ image: 'blue' }), Box({ width: 40 }));
    },
  });
  const { left, top } = app.canvas.getBoundingClientRect();
  const colorAfter = async (type, place, buttons) => {
    app.canvas.dispatchEvent(
      new PointerEvent(type, { clientX: left + place, clientY: top + place, buttons }),
    );
    await app.step();
    return look(app).at(0, 0);
  };
  expect([
    await colorAfter('pointerdown', 10, 1),
    await colorAfter('pointermove', 50, 1),
    await colorAfter('pointerup', 50, 0),
  ]).toEqual([BLUE, RED, BLUE]);
});

test('a camera leaves layers out, and draws no other camera’s HUD', async () => {
  const { at } = await draw(
    (world) => {
      const area = (x) => ({ x, y: 0, width: 0.5, height: 1 });
      const cameras = [
        world.spawn(Camera({ area: area(0) })),
        world.spawn(Camera({ area: area(0.5), layers: { except: ['marks'] } })),
      ];
      world.spawn(Rectangle({ width: 10, height: 10, color: 'lime' }), Layer({ name: 'marks' }));
      for (const [i, at] of ['top', 'bottom'].entries()) {
        const hud = world.spawn(Anchor({ at, margin: 0 }), ForCamera({ camera: cameras[i] }));
        world.spawn(childOf(hud), Image({ image: 'red' }), Box({ width: 20 }));
      }
    },
    { ...options, layers: { marks: {} } },
  );
  expect([-25, 25].map((x) => [at(x, 40), at(x, 0), at(x, -40)])).toEqual([
    [RED, GREEN, BLACK],
    [BLACK, BLACK, RED],
  ]);
});
