import { Sprite, Transform, Visibility } from 'tandem-engine';
import { expect, it } from 'vitest';
import { draw, expectSamePixels, launch, look, lookBetween, painted } from '../support/stage';

const SIZE = { width: 32, height: 32 };
const assets = { tile: painted(8, 8, (x, y) => [x * 32, y * 32, 200]) };

it('a plain sprite sends 32 bytes, and only 16 when it moves', async () => {
  const app = await launch(
    {
      assets,
      capacity: 5000,
      setup(world) {
        for (let i = 0; i < 4096; i++) world.spawn(Sprite({ image: 'tile', width: 0.1 }));
      },
      systems: [(world) => world.query(Sprite).forEach((e) => world.columns(Transform).x[e]++)],
    },
    SIZE,
  );
  expect(app.stats.uploadedBytes).toBe(4096 * 32);
  await app.step();
  expect(app.stats.uploadedBytes).toBe(4096 * 16);
});

it('a plain sprite chooses its mipmaps as any other does', async () => {
  const fine = { fine: painted(64, 40, (x, y) => [(x % 8) * 32, (y % 4) * 64, ((x + y) % 2) * 255]) };
  // A flash too faint to show calls for the fuller shader.
  const show = (flashColor) => (world) =>
    world.spawn(
      Transform({ angle: 0.5 }),
      Sprite({ image: 'fine', width: 27, height: 12, flash: 1e-4, flashColor }),
    );
  const [plain, other] = [
    await draw(show('black'), { assets: fine, ...SIZE }),
    await draw(show('red'), { assets: fine, ...SIZE }),
  ];
  expect(plain.colors().length).toBeGreaterThan(30);
  expect(Math.max(...plain.data.map((byte, i) => Math.abs(byte - other.data[i])))).toBeLessThanOrEqual(2);
});

const CHANGES = [
  [Sprite, { width: 20 }],
  [Sprite, { regionX: 3 }],
  [Sprite, { anchorY: 0 }],
  [Sprite, { tint: 0x808080 }],
  [Sprite, { flash: 0.5 }],
  [Sprite, { flipX: true }],
  [Transform, { scaleY: 2 }],
  [Transform, { angle: 1 }],
  [Visibility, { opacity: 0.5 }],
];

it.each(['world.set', 'columns'])(
  'a field that no sprite had used shows once it is written by %s',
  async (way) => {
    /** Makes each change and undoes it. Among idle entities, the drawer reads every column of a lone sprite. */
    const game = (idlers) => {
      let sprite;
      let undo;
      const write = (world, component, values) => {
        const [[key, value]] = Object.entries(values);
        if (way === 'columns' && key !== 'tint') world.columns(component)[key][sprite] = value;
        else world.set(sprite, component, values);
      };
      const change = (world) => {
        const [component, values] = CHANGES[(world.tick - 1) >> 1];
        if (world.tick % 2 === 0) return write(world, component, undo);
        world.add(sprite, component);
        undo = Object.fromEntries(Object.keys(values).map((key) => [key, world.get(sprite, component)[key]]));
        write(world, component, values);
      };
      const setup = (world) => {
        sprite = world.spawn(Sprite({ image: 'tile' }));
        for (let i = 0; i < idlers; i++) world.spawn();
      };
      return { assets, setup, systems: [change] };
    };
    const [alone, among] = [await launch(game(0), SIZE), await launch(game(5), SIZE)];
    const first = look(alone);
    for (let tick = 1; tick <= CHANGES.length * 2; tick++) {
      await Promise.all([alone.step(), among.step()]);
      expectSamePixels(lookBetween(alone, 0.5), lookBetween(among, 0.5));
      expect(look(alone).data.every((byte, i) => byte === first.data[i])).toBe(tick % 2 === 0);
    }
  },
);
