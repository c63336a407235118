import fc from 'fast-check';
import {
  Collider,
  Layer,
  Sprite,
  bool,
  collisions,
  component,
  data,
  defineGame,
  entity,
  event,
  f32,
  i32,
  image,
  oneOf,
  pixels,
  resource,
} from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { busyGame } from '../simulation/busy-game';

const run = (game) => simulate(defineGame({ capacity: 16, ...game }));
const dot = () => pixels({ width: 1, height: 1, data: new Uint8Array(4) });

test('loading a save and going on equals never stopping', async () => {
  const property = fc.asyncProperty(fc.nat(), fc.nat(60), async (seed, ticks) => {
    const trace = [];
    const game = busyGame(trace, 60);
    const finish = (sim) => ((trace.length = 0), [sim.hash(), sim.step(20).hash(), ...trace]);
    const sim = (await simulate(game, { seed })).hold('MouseLeft').step(ticks + 1);
    const save = await sim.save();
    expect(finish(await (await simulate(game)).load(save))).toEqual(finish(sim));
  });
  await fc.assert(property, { numRuns: 20 });
});

test('a save survives added, removed, reordered and widened fields, and reordered names', async () => {
  const Old = component('Unit', { hp: i32(), gone: 1, kind: oneOf(['cat', 'dog']), speed: f32() });
  const before = await run({
    assets: { tree: dot() },
    layers: { top: {} },
    plugins: [collisions({ layers: ['walls'] })],
    setup(world) {
      world.spawn(Old({ hp: 7, kind: 'dog', speed: 1.5 }), Sprite({ image: 'tree' }), Layer({ name: 'top' }));
      world.spawn(Collider({ layer: 'walls' }));
    },
  });
  const save = await before.step(30).save();
  const New = component('Unit', { speed: 0, kind: oneOf(['ant', 'cat', 'dog']), bag: data([1]), hp: f32() });
  const after = await run({
    assets: { apple: dot(), tree: dot() },
    layers: { floor: {}, top: {} },
    plugins: [collisions({ layers: ['ghosts', 'walls'] })],
    tickRate: 120,
  });
  const { world } = await after.load(save);
  expect(world.get(1, New)).toEqual({ speed: 1.5, kind: 'dog', bag: [1], hp: 7 });
  expect([world.get(1, Sprite).image, world.get(1, Layer).name, world.time]).toEqual(['tree', 'top', 0.5]);
  expect(Object.values(world.get(2, Collider))).toEqual(
    expect.arrayContaining(['walls', ['default', 'ghosts', 'walls']]),
  );
});

test('enum values go by name', async () => {
  const Old = resource('Weather', { sky: oneOf(['sun', 'rain']) });
  const save = await (await run({ setup: (world) => (world.resource(Old).sky = 'rain') })).save();
  const New = resource('Weather', { sky: oneOf(['fog', 'sun', 'rain']) });
  expect((await (await run({})).load(save)).world.resource(New).sky).toBe('rain');
  resource('Weather', { sky: oneOf(['sun']) });
  await expect((await run({})).load(save)).rejects.toThrow(
    /Weather.sky no longer fits.*"rain".*saves.migrate/,
  );
});

test('a migration renames and converts, and what it would lose is refused without it', async () => {
  const Old = component('Purse', { cents: 0, owner: entity(), open: bool() });
  const setup = (world) => world.spawn(Old({ cents: 250, owner: world.spawn(), open: true }));
  const save = await (await run({ setup })).save();
  const Wallet = component('Wallet', { euros: 0, owner: entity(), open: bool() });
  const versions = [];
  function migrate({ components }, version) {
    versions.push(version);
    for (const row of components.Purse.values()) row.euros = row.cents / 100;
    components.Wallet = components.Purse;
    delete components.Purse;
  }
  const sim = await (await run({ saves: { version: 2, migrate } })).load(save);
  const newer = await sim.save();
  await sim.load(newer);
  expect([sim.world.get(2, Wallet), sim.world.has(2, Old), versions]).toEqual([
    { euros: 2.5, owner: 1, open: true },
    false,
    [1],
  ]);
  await expect((await run({})).load(newer)).rejects.toThrow("version 2 of the game's saves, and this is 1");

  const load = async (migrate) => (await run({ saves: { version: 2, migrate } })).load(save);
  await expect(load(({ components }) => (components.Lost = components.Purse))).rejects.toThrow(
    'holds the component "Lost"',
  );
  await expect(load(({ components }) => components.Purse.set(9, {}))).rejects.toThrow('entity 9');
  await expect(load(({ resources }) => resources.None.x)).rejects.toThrow('`migrate` failed on version 1');
});

test("another game's save is refused", async () => {
  const save = await (await run({ saves: { name: 'chess' } })).save();
  await expect((await run({ saves: { name: 'go' } })).load(save)).rejects.toThrow(
    'belongs to the game "chess"',
  );
});

test('a save whose asset does not load leaves the game as it was', async () => {
  const save = await (
    await run({ assets: { map: dot() }, setup: (world) => world.assets.setStatus('map', 'ready') })
  ).save();
  const sim = (await run({ assets: { map: image('missing.png', { lazy: true }) } })).step(3);
  await expect(sim.load(save)).rejects.toThrow('Could not load the image "map"');
  expect(sim.step().world.tick).toBe(4);
});

test('a pending event is still seen once after systems were added', async () => {
  const Ping = event('Ping');
  const heard = [];
  const listen = (name) => ({ name, run: (world) => world.events(Ping).forEach(() => heard.push(name)) });
  const emit = (world) => world.tick === 1 && world.emit(Ping);
  const save = await (await run({ systems: [listen('before'), emit, listen('after')] })).step().save();
  const added = [() => {}, () => {}, () => {}];
  (await (await run({ systems: [...added, listen('before'), emit, listen('after')] })).load(save)).step(2);
  expect(heard).toEqual(['after', 'before']);
});
