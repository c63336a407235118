import * as T from 'tandem-engine';
import { screenshot } from 'tandem-engine/capture';
import { pushScene, scenes } from 'tandem-engine/scenes';
import * as S from 'tandem-engine/slots';
import { browserSlots, thumbnailRenderer } from 'tandem-engine/slots/page';
import { expect, onTestFinished, test } from 'vitest';
import { cycleContext, expectColor, launch, look } from '../support/stage';
import { spy } from './page/support';

const Order = T.event('SlotOrder');
const Heard = T.event('SlotHeard');
const Shown = T.tag('SlotShown');
const [RED, BLUE, GREEN] = [
  [255, 0, 0],
  [0, 0, 255],
  [0, 255, 0],
];
const onTop = T.Layer({ name: 'ui' });

const orders = {
  ...S,
  pause: (world) => pushScene(world, 'pause'),
  show: (world, slot) =>
    world.spawn(
      Shown,
      onTop,
      T.Transform({ z: 1 }),
      T.Sprite({ image: S.getSlot(world, slot).thumbnail, width: 48 }),
    ),
};

/** The world is red above and blue below, and the pause menu covers it in green. */
const game = {
  capacity: 64,
  plugins: [
    scenes({
      play: {
        enter: (world) =>
          [
            ['red', 50],
            ['blue', -50],
          ].map(([color, y]) =>
            world.spawn(T.Transform({ y }), T.Rectangle({ width: 200, height: 100, color })),
          ),
      },
      pause: {
        enter: (world) => world.spawn(onTop, T.Rectangle({ width: 200, height: 200, color: 'lime' })),
      },
    }),
    S.saveSlots({ leaveOut: ['pause'] }),
  ],
  systems: [
    (world) => {
      for (const [call, ...rest] of world.events(Order)) orders[call](world, ...rest);
      for (const type of [S.SlotSaved, S.SlotDeleted, S.SlotFailed, T.Loaded])
        for (const news of world.events(type)) world.send(Heard, { type: type.name.slice(7), ...news });
    },
  ],
  view: (world) => ({ ...world.resource(S.SlotStatus), slots: S.listSlots(world) }),
};

function newName() {
  const name = crypto.randomUUID();
  onTestFinished(() => void indexedDB.deleteDatabase(`tandem/${name}/slots`));
  return name;
}

async function visit(name, more = {}) {
  const app = await launch(
    { ...game, ...more },
    { extras: [browserSlots(name)], renderers: [thumbnailRenderer] },
  );
  const heard = [];
  app.on(Heard, (news) => heard.push(news));
  const until = (condition) =>
    expect.poll(async () => (await app.step(), !!condition()), { interval: 1 }).toBe(true);
  const next = async () => (await until(() => heard.length), heard.shift());
  const order = (...call) => (app.send(Order, call), app.step(3));
  const ask = async (...call) => (await order(...call), next());
  await until(() => app.view.ready);
  return { app, order, ask, next, until, heard, labels: () => app.view.slots.map(({ label }) => label) };
}

test('a slot outlasts the page, and neither its save nor its thumbnail has the pause menu', async () => {
  const name = newName();
  const first = await visit(name);
  await first.order('pause');
  const before = Date.now();
  expect(await first.ask('saveSlot', '1', { label: 'Crypt' })).toEqual({ type: 'SlotSaved', slot: '1' });
  expectColor(look(first.app).at(0, 40), GREEN);
  first.app.destroy();

  const { app, order, ask, labels } = await visit(name);
  const [{ time, date }] = app.view.slots;
  expect([labels(), time >= before, date.minute]).toEqual([['Crypt'], true, new Date(time).getMinutes()]);
  await order('pause');
  await order('show', '1');
  const expectThumbnail = (at) =>
    [RED, BLUE, GREEN].forEach((color, i) => expectColor(at(0, [8, -8, 16][i]), color, 8));
  expectThumbnail(look(app).at);
  await cycleContext(app);
  expectThumbnail(look(app).at);
  // This plays the run again, with no store.
  const pen = new OffscreenCanvas(100, 100).getContext('2d');
  pen.drawImage(await createImageBitmap(await screenshot(app, { width: 100, height: 100 })), 0, 0);
  expectThumbnail((x, y) => [...pen.getImageData(50 + x, 50 - y, 1, 1).data.subarray(0, 3)]);

  expect(await ask('loadSlot', '1')).toMatchObject({ type: 'Loaded' });
  expect([look(app).at(0, 40), labels()]).toEqual([RED, ['Crypt']]);
  await order('show', '1');
  expect(await ask('deleteSlot', '1')).toEqual({ type: 'SlotDeleted', slot: '1' });
  expect([look(app).colors().length, labels()]).toEqual([2, []]);
});

test('a write that fails midway keeps the old save, and a refused load is heard with its message', async () => {
  const { app, ask, labels } = await visit(newName());
  await ask('saveSlot', '1', { label: 'Good' });
  const { put } = IDBObjectStore.prototype;
  const puts = spy(IDBObjectStore.prototype, 'put');
  const full = () => {
    throw new DOMException('', 'QuotaExceededError');
  };
  const cutOff = (request) => (request.onsuccess = () => request.transaction.abort());
  for (const [fail, cause] of [
    [full, 'storage is full'],
    [cutOff, 'interrupted'],
  ]) {
    puts.mockImplementation(function (...args) {
      const request = put.apply(this, args);
      if (this.name === 'files') fail(request);
      return request;
    });
    expect(await ask('saveSlot', '1', { label: 'Bad' })).toMatchObject({
      type: 'SlotFailed',
      message: expect.stringContaining(cause),
    });
    expect(labels()).toEqual(['Good']);
  }
  expect(await ask('loadSlot', '1')).toMatchObject({ type: 'Loaded' });
  spy(app, 'load').mockRejectedValue(new Error('Leave the match first.'));
  expect((await ask('loadSlot', '1')).message).toBe('The slot "1" was not loaded. Leave the match first.');
});

test('a write that a closing page cut off is told once, at the next visit', async () => {
  const name = newName();
  const first = await visit(name);
  await first.ask('saveSlot', '1', { label: 'Good' });
  // From its second transaction on, the page is as good as gone.
  const { open } = IDBFactory.prototype;
  const opens = spy(IDBFactory.prototype, 'open')
    .mockImplementationOnce(open)
    .mockImplementation(() => {
      throw new DOMException('Blocked.', 'SecurityError');
    });
  await first.ask('saveSlot', '1', { label: 'Bad' });
  expect(first.app.view.works).toBe(false);
  opens.mockRestore();
  const second = await visit(name);
  expect([(await second.next()).message, second.labels()]).toEqual([
    expect.stringContaining('page was closed'),
    ['Good'],
  ]);
  expect(await (await visit(name)).ask('saveSlot', '2')).toMatchObject({ type: 'SlotSaved' });
  // The other tab hears of it.
  await second.until(() => second.labels().length === 2);
});

test.each([
  ['plain game', {}],
  [
    'local part',
    {
      plugins: [],
      systems: [],
      local: {
        plugins: game.plugins,
        systems: [...game.systems, (world) => world.tick === 1 && S.deleteSlot(world, '3')],
      },
    },
  ],
])('a replay, a review and a seek of a %s change no slot', async (_, more) => {
  const { app, ask, until, heard, labels } = await visit(newName(), more);
  await until(() => !app.view.busy);
  heard.length = 0;
  await ask('deleteSlot', '1');
  await ask('saveSlot', '1', { label: 'Mine' });
  const writes = ['put', 'delete'].map((call) => spy(IDBObjectStore.prototype, call));
  const [replay, { end }] = [await app.saveReplay(), app.range];
  app.resume();
  await app.review({ from: 0, to: end, speed: 8 });
  await app.pause();
  await app.seek(0);
  await app.step();
  expect(labels()).toEqual(['Mine']);
  const playback = await app.playReplay(replay, { speed: 8 });
  await playback.ended;
  await playback.takeOver();
  expect(writes.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
  heard.length = 0;
  expect(await ask('loadSlot', '1')).toMatchObject({ type: 'Loaded' });
});
