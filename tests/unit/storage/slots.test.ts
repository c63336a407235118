import * as T from 'tandem-engine';
import { goToScene, openScenes, popScene, pushScene, scenes } from 'tandem-engine/scenes';
import * as S from 'tandem-engine/slots';
import { memorySlots, simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { SlotsListed } from '../../../src/frame/features/slots';

const Hero = T.component('SlotHero', { steps: 0 });
const Menu = T.tag('SlotMenu');
const Order = T.event('SlotOrder');
const walk = (world) => world.columns(Hero).steps[world.single(Hero)]++;
const steps = ({ world }) => world.get(world.single(Hero), Hero).steps;
const obey = (world) => world.events(Order).forEach(([call, ...rest]) => S[call](world, ...rest));
const menu = { enter: (world) => world.spawn(Menu) };
const list = {
  play: { enter: (world) => world.spawn(Hero), systems: [walk] },
  pause: menu,
  options: menu,
  title: {},
};
const game = (options = { leaveOut: ['pause'] }) =>
  T.defineGame({ capacity: 64, plugins: [scenes(list), S.saveSlots(options)], systems: [obey] });

/** Has the game give these orders in one tick, and hear the results in a later one. */
async function ask(sim, store, ...orders) {
  for (const order of orders) sim.send(Order, order);
  await store.serve(sim.step(3));
  return sim.step().world;
}

test('a slot is saved as of its own tick, listed, overwritten, loaded in a later visit and deleted', async () => {
  const store = memorySlots();
  const sim = (await simulate(game())).step(9);
  const world = await ask(sim, store, ['saveSlot', '2', { label: 'Crypt', details: { level: 3 } }]);
  expect([world.events(S.SlotSaved), world.events(S.SlotsChanged).length]).toEqual([[{ slot: '2' }], 1]);
  const date = { year: 2030, month: 1, day: 1, hour: 12, minute: 0 };
  expect(S.listSlots(world)).toEqual([
    {
      slot: '2',
      label: 'Crypt',
      details: { level: 3 },
      time: Date.UTC(2030, 0, 1, 12),
      date,
      thumbnail: null,
    },
  ]);
  await ask(sim, store, ['saveSlot', '1', { label: 'Old' }]);
  await ask(sim, store, ['saveSlot', '1', { label: 'New' }]);
  expect(S.listSlots(world).map(({ label }) => label)).toEqual(['New', 'Crypt']);

  const next = await simulate(game());
  expect(next.world.resource(S.SlotStatus).ready).toBe(false);
  await ask(next, store, ['loadSlot', '2']);
  expect([steps(next), next.world.events(T.Loaded).length, S.listSlots(next.world).length]).toEqual([
    11, 1, 2,
  ]);
  await ask(next, store, ['deleteSlot', '2']);
  expect([next.world.events(S.SlotDeleted), S.getSlot(next.world, '2')]).toEqual([[{ slot: '2' }], null]);
  expect({ ...next.world.resource(S.SlotStatus) }).toEqual({ ready: true, works: true, busy: false });
});

test('a save leaves out the pause menu and what lies over it, and the running game keeps them', async () => {
  const [store, sim] = [memorySlots(), await simulate(game())];
  sim.world.timeScale = 0.5;
  pushScene(sim.step(5).world, 'pause');
  pushScene(sim.step(3).world, 'options');
  const paused = steps(sim.step(3));
  const world = await ask(sim, store, ['saveSlot', '1']);
  expect([openScenes(world), world.query(Menu).length, world.timeScale]).toEqual([
    ['play', 'pause', 'options'],
    2,
    0,
  ]);
  await ask(sim, store, ['loadSlot', '1']);
  expect([openScenes(world), world.query(Menu), world.timeScale, steps(sim)]).toEqual([
    ['play'],
    [],
    0.5,
    paused + 1,
  ]);
});

test.each([
  ['opening', 0, (world) => pushScene(world, 'pause', { fade: 1 }), ['play']],
  ['waiting to open', 0, (world) => pushScene(world, 'pause'), ['play']],
  ['closing', 1, (world) => popScene(world, { fade: 1 }), ['play']],
  ['leaving for the title', 1, (world) => goToScene(world, 'title', { fade: 0.5 }), ['title']],
])('a save made while the menu is %s goes on without it', async (_, isOpen, change, expected) => {
  const [store, sim] = [memorySlots(), await simulate(game())];
  if (isOpen) pushScene(sim.world, 'pause');
  change(sim.step(3).world);
  await ask(sim, store, ['saveSlot', '1']);
  await ask(sim, store, ['loadSlot', '1']);
  const { world } = sim.step(90);
  expect([openScenes(world), world.timeScale, world.query(T.Rectangle)]).toEqual([expected, 1, []]);
});

test('no save holds the list of slots, even from under a pause', async () => {
  const [store, sim] = [memorySlots(), await simulate(game())];
  pushScene(sim.world, 'pause');
  const picture = Uint8Array.from({ length: 20_000 }, () => sim.world.random.int(0, 255));
  sim.step(3).send(SlotsListed, { slots: [{ slot: '3', time: 1, picture }], works: true, busy: false });
  expect(S.getSlot(sim.step(3).world, '3').thumbnail).toBe('thumbnail of 3');
  await ask(sim, store, ['saveSlot', '1']);
  expect(store.files.get('1').length).toBeLessThan(5000);
});

test('each failure is told with its cause, and changes nothing', async () => {
  const [store, sim] = [memorySlots(), await simulate(game({ leaveOut: ['title'] }))];
  await ask(sim, store, ['saveSlot', '1', { label: 'Good' }], ['saveSlot', '2']);
  const good = store.files.get('1');
  store.failure = 'The disk is full.';
  store.files.set('2', good.slice(0, 50));
  const orders = [
    ['saveSlot', '1', { label: 'Bad' }],
    ['deleteSlot', '1'],
    ['loadSlot', '2'],
    ['loadSlot', '3'],
  ];
  expect((await ask(sim, store, ...orders)).events(S.SlotFailed)).toEqual([
    { action: 'save', slot: '1', message: 'The slot "1" was not saved, and is as it was. The disk is full.' },
    { action: 'delete', slot: '1', message: expect.stringContaining('full') },
    { action: 'load', slot: '2', message: expect.stringMatching(/not loaded.*(damaged|cut)/) },
    { action: 'load', slot: '3', message: 'The slot "3" was not loaded. It is empty.' },
  ]);
  store.failure = undefined;
  goToScene(sim.world, 'title');
  expect((await ask(sim, store, ['saveSlot', '1'])).events(S.SlotFailed)[0].message).toContain(
    'no other lies under it',
  );
  expect([store.files.get('1'), S.getSlot(sim.world, '1').label, sim.world.tick]).toEqual([good, 'Good', 12]);
});

test('a game that saves in every tick stores the latest', async () => {
  const [store, sim] = [memorySlots(), await simulate(game())];
  for (let i = 0; i < 40; i++) sim.send(Order, ['saveSlot', '1']).step();
  expect((await ask(sim, store)).events(S.SlotFailed)).toEqual([]);
  expect(steps(await sim.load(store.files.get('1')))).toBe(40);
});

test('a replay and a seek repeat the run, and neither writes nor deletes', async () => {
  const [store, sim] = [memorySlots(), await simulate(game())];
  await ask(sim, store, ['saveSlot', '1']);
  await ask(sim, store, ['deleteSlot', '2']);
  const mine = memorySlots();
  mine.files.set('2', new Uint8Array(1));
  const replay = await simulate(game(), { replay: await sim.saveReplay() });
  await mine.serve(replay.step(2));
  expect(replay.step(6).hash()).toBe(sim.hash());
  await replay.seek(0);
  await replay.play();
  await ask(replay, mine, ['saveSlot', '3']);
  expect([...mine.files.keys()]).toEqual(['2', '3']);
});

test('with a local part, a save holds only the shared world', async () => {
  const local = {
    plugins: [scenes({ hud: {}, pause: menu }), S.saveSlots({ leaveOut: ['pause'] })],
    systems: [obey],
  };
  const rules = { capacity: 64, setup: (world) => world.spawn(Hero), systems: [walk] };
  const [store, sim] = [memorySlots(), await simulate(T.defineGame({ ...rules, local }))];
  pushScene(sim.local, 'pause');
  await ask(sim.step(4), store, ['saveSlot', '1']);
  await ask(sim.step(20), store, ['loadSlot', '1']);
  expect([steps(sim), sim.local.events(T.Loaded).length, S.listSlots(sim.local).length]).toEqual([6, 1, 1]);
  const other = await simulate(T.defineGame({ ...rules, local: {} }));
  expect((await other.load(store.files.get('1'))).world.entityCount).toBe(1);
  expect(() => S.saveSlot(sim.world, '1')).toThrow('local part');
  await expect(simulate(T.defineGame({ plugins: [S.saveSlots()], local: {} }))).rejects.toThrow(
    'local.plugins',
  );
});

test('mistakes are named', async () => {
  const { world } = await simulate(game());
  expect(() => S.saveSlot(world, 'auto')).toThrow('Use one of: 1, 2, 3');
  expect(() => S.saveSlot(world, '1', { details: () => {} })).toThrow("A slot's details");
  expect(() => S.saveSlots({ slots: 3 })).toThrow('list of different names');
  expect(() => S.saveSlots({ thumbnail: { width: 1920 } })).toThrow('from 1 to 512');
  await expect(simulate(game({ leaveOut: ['Pause'] }))).rejects.toThrow('Use one of: play, pause');
});
