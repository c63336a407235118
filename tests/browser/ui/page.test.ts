import { Rectangle, Transform, Visibility, childOf, event, resource, rewind } from 'tandem-engine';
import { Draggable, pointing } from 'tandem-engine/pointing';
import { StorageStatus, storage } from 'tandem-engine/storage';
import { browserStorage } from 'tandem-engine/storage/page';
import {
  Anchor,
  Box,
  Menu,
  Pinned,
  Scroll,
  TouchButton,
  boundTo,
  pins,
  ui,
  wasActivated,
} from 'tandem-engine/ui';
import { pinnedElements } from 'tandem-engine/ui/page';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { launch } from '../../support/stage';

const Kept = resource('Kept', { best: 0, name: '' });
const Scored = event('Scored');

function pointer({ canvas }, type, clientX, clientY, buttons) {
  const { left, top } = canvas.getBoundingClientRect();
  const place = { clientX: left + clientX, clientY: top + clientY };
  canvas.dispatchEvent(new PointerEvent(type, { ...place, buttons, pointerType: 'mouse' }));
}

test('a drag that begins and moves between two ticks takes hold where it began, and sets the cursor', async () => {
  const app = await launch({
    plugins: [pointing()],
    setup: (world) => world.spawn(Rectangle({ width: 20, height: 20 }), Draggable),
    view: (world) => Math.round(world.get(world.single(Draggable), Transform).x),
  });
  pointer(app, 'pointerdown', 50, 50, 1);
  pointer(app, 'pointermove', 90, 50, 1);
  await app.step();
  expect([app.view, app.canvas.style.cursor]).toEqual([40, 'grabbing']);
  await app.seek(0);
  expect(app.canvas.style.cursor).toBe('');
});

test('the keys that do not scroll the page follow a rebinding, and its undoing', async () => {
  const app = await launch({
    actions: { jump: ['Space'] },
    systems: [({ input }) => input.rebind('jump', ['PageDown'])],
  });
  const scrolling = () =>
    ['Space', 'PageDown'].filter((code) =>
      window.dispatchEvent(new KeyboardEvent('keydown', { code, cancelable: true })),
    );
  await app.step();
  expect(scrolling()).toEqual(['Space']);
  await app.seek(0);
  expect(scrolling()).toEqual(['PageDown']);
});

test('an on-screen button rewinds for as long as it is held', async () => {
  const app = await launch({
    plugins: [ui()],
    actions: { back: ['KeyR'] },
    setup: (world) => world.spawn(TouchButton({ action: 'back', show: 'always' })),
    systems: [(world) => world.input.justPressed('back') && rewind(world, { while: 'back', speed: 4 })],
  });
  await app.step(30);
  pointer(app, 'pointerdown', 50, 50, 1);
  app.resume();
  await expect.poll(() => app.stats.tick).toBe(0);
  pointer(app, 'pointerup', 50, 50, 0);
  await expect.poll(() => app.stats.tick).toBeGreaterThan(30);
});

test('a pinned field lies on its box, is clipped and hidden with it, and its typing replays', async () => {
  const field = document.createElement('input');
  let world;
  const app = await launch(
    {
      plugins: [pins()],
      setup(world) {
        const list = world.spawn(
          Menu,
          Scroll,
          Visibility,
          Box({ height: 60 }),
          Anchor({ at: 'top-left', margin: 10 }),
        );
        world.spawn(
          childOf(list),
          Pinned({ id: 'name' }),
          Box({ width: 120, height: 30 }),
          boundTo(Kept, 'name'),
        );
        world.spawn(childOf(list), Box({ height: 100 }));
      },
      systems: [
        (running) => void (world = running),
        (world) => wasActivated(world, 'name') && world.resource(Kept).best++,
      ],
      view: (world) => ({ ...world.resource(Kept) }),
    },
    { width: 200, height: 100, extras: [pinnedElements({ name: field })] },
  );
  await app.step();
  const [box, canvas] = [field, app.canvas].map((element) => element.getBoundingClientRect());
  expect([box.left - canvas.left, box.top - canvas.top, box.width, box.height].map(Math.round)).toEqual([
    10, 10, 120, 30,
  ]);

  app.canvas.focus();
  await userEvent.keyboard('{Enter}');
  await app.step();
  await userEvent.keyboard('<b');
  // A frame from before the typing arrived must not undo it.
  await app.step(0);
  await userEvent.keyboard('>{Enter}');
  await app.step();
  expect([app.view, document.activeElement]).toEqual([{ name: '<b>', best: 1 }, app.canvas]);
  await app.seek(1);
  expect(field.value).toBe('');
  await app.seek(3);
  expect(field.value).toBe('<b>');

  world.set(world.single(Scroll), Scroll, { offset: 12 });
  await app.step();
  expect(field.style.clipPath).toBe('inset(12px 0px 0px)');
  world.set(world.single(Scroll), Visibility, { visible: false });
  await app.step();
  expect(field.style.visibility).toBe('hidden');
  app.destroy();
  expect(field.isConnected).toBe(false);
});

describe('storage', () => {
  const KEY = 'tandem/test/Kept.best';
  const game = {
    plugins: [storage({ keep: [Kept] })],
    systems: [
      (world) =>
        void (world.resource(Kept).best = Math.max(world.resource(Kept).best, ...world.events(Scored))),
    ],
    view: (world) => [world.resource(Kept).best, world.resource(StorageStatus).works],
  };
  const visit = () => launch(game, { width: 8, height: 8, extras: [browserStorage('test')] });
  const score = async (app, points) => {
    app.send(Scored, points);
    await app.step();
  };
  afterEach(() => {
    vi.restoreAllMocks();
    localStorage.removeItem(KEY);
  });

  test("a record is in the next visit's first frame, and going back in time cannot lower it", async () => {
    const app = await visit();
    await score(app, 100);
    await app.seek(0);
    await score(app, 60);
    expect(app.view).toEqual([100, true]);
    expect((await visit()).view).toEqual([100, true]);
  });

  test("another player's replay stores nothing, watched or taken over", async () => {
    const app = await visit();
    await score(app, 999);
    const replay = await app.saveReplay();
    localStorage.setItem(KEY, '[5]');
    const playback = await app.playReplay(replay, { paused: true });
    await app.step();
    expect(app.view[0]).toBe(999);
    await playback.takeOver();
    await app.step();
    expect([app.view[0], localStorage.getItem(KEY)]).toEqual([5, '[5]']);
  });

  test("another tab's change arrives", async () => {
    const app = await visit();
    localStorage.setItem(KEY, '[7]');
    window.dispatchEvent(
      new StorageEvent('storage', { key: KEY, newValue: '[7]', storageArea: localStorage }),
    );
    await app.step();
    expect(app.view).toEqual([7, true]);
  });

  test('a game runs while storage is blocked, and keeps its values for the visit', async () => {
    vi.spyOn(window, 'localStorage', 'get').mockImplementation(() => {
      throw new DOMException('Access is denied.', 'SecurityError');
    });
    const app = await visit();
    expect(app.view).toEqual([0, false]);
    await score(app, 3);
    await app.seek(0);
    await app.step();
    expect(app.view).toEqual([3, false]);
  });

  test('a game learns that storage is full, and that it works again', async () => {
    const app = await visit();
    vi.spyOn(Storage.prototype, 'setItem').mockImplementationOnce(() => {
      throw new DOMException('Full.', 'QuotaExceededError');
    });
    await score(app, 3);
    await score(app, 4);
    expect(app.view).toEqual([4, false]);
    await app.step();
    expect([app.view, localStorage.getItem(KEY)]).toEqual([[4, true], '[4]']);
  });
});
