import {
  Camera,
  Circle,
  Layer,
  Line,
  Polygon,
  Rectangle,
  SortGroup,
  Sprite,
  Static,
  Transform,
  Visibility,
  childOf,
} from 'tandem-engine';
import { expect, it, onTestFinished, vi } from 'vitest';
import { expectSamePixels, launch, look, lookBetween, solid } from '../support/stage';

const VICTIM = { x: -20, y: -20 };
const LOOKS = [
  Sprite({ image: 'red', width: 6 }),
  Circle({ radius: 3 }),
  Rectangle({ width: 6, height: 6 }),
  Line({ toX: 4, width: 2 }),
  Polygon({
    points: [
      [0, 0],
      [4, 0],
      [0, 4],
    ],
  }),
];
const FIELDS = [
  ...['x', 'y', 'z', 'angle', 'scaleX', 'scaleY'].map((key) => [Transform, key]),
  [Visibility, 'opacity'],
  ...['width', 'height', 'anchorX', 'regionX', 'regionWidth', 'flash'].map((key) => [Sprite, key]),
  [Circle, 'radius'],
  [Circle, 'outline'],
  [Rectangle, 'width'],
  [Rectangle, 'radius'],
  [Line, 'toX'],
  [Line, 'width'],
];

/** Bystanders that overlap, so that their order shows, and among them a victim for each field and bad number. */
function crowd({ spoils, layer, camera, mark }) {
  const victims = [];
  const write = (world, bad) => {
    for (const { entity, component, key, value, good } of victims)
      world.set(entity, component, { [key]: bad ? value : good });
  };
  return {
    assets: { red: solid([255, 0, 0]) },
    layers: { world: {}, rows: { sort: 'y' } },
    setup(world) {
      const spawn = (...parts) => world.spawn(Layer({ name: layer }), ...parts);
      world.spawn(Camera(camera), Transform({ z: 55 }));
      let n = 0;
      for (const [component, key] of FIELDS) {
        for (const value of [NaN, Infinity, -Infinity]) {
          const place = Transform({ x: (n % 8) * 3, y: ((n * 5) % 11) * 2, z: ((n * 7) % 5) / 10 });
          spawn(place, Sprite({ image: 'red', width: 8, tint: (n++ * 4) << 16 }), ...mark);
          const entity = spawn(Transform(VICTIM), Visibility, SortGroup, ...LOOKS, ...mark);
          spawn(childOf(entity), ...LOOKS, ...mark);
          victims.push({ entity, component, key, value, good: world.get(entity, component)[key] });
        }
      }
      write(world, spoils);
    },
    systems: [(world) => write(world, spoils && world.tick === 2)],
  };
}

/** All but the corner in which the victims stand. */
function withoutVictims({ data, width }) {
  return { data: data.filter((_, i) => (i >> 2) % width >= 24 || (i >> 2) / width >= 24) };
}

it.each([
  ['a flat scene', { layer: 'world', mark: [] }],
  ['static scenery that sorts by y', { layer: 'rows', mark: [Static] }],
  ['perspective', { layer: 'world', mark: [], camera: { projection: 'perspective' } }],
])('NaN and infinite values spoil only their own entity and its children, in %s', async (_, options) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const size = { width: 64, height: 64 };
  const sound = look(await launch(crowd({ ...options, spoils: false }), size));
  expect(sound.colors().length).toBeGreaterThan(20);
  const app = await launch(crowd({ ...options, spoils: true }), size);
  // Bad from the start, mended, bad again, and mended; each time also on the way there.
  for (let tick = 0; tick < 4; tick++, await app.step()) {
    for (const blend of [0.5, 1])
      expectSamePixels(withoutVictims(lookBetween(app, blend)), withoutVictims(sound));
  }
  expectSamePixels(look(app), sound);
});
