import { expect, inject, onTestFinished, test } from 'vitest';
import { commands } from 'vitest/browser';
import { fixSize, play, thumbnail } from './support/play.js';

const SIZE = { width: 480, height: 360 };
/** Rasterisers filter and round differently. The most that was seen is 3. */
const LEVELS_OF_TOLERANCE = 6;
const SHARE_THAT_MAY_DIFFER = {
  // It shows the glyph atlas, which fills in the order that work ends, and the system's emoji.
  'examples/text/': 0.15,
};

/** Opens a page of the built sandbox in a frame, and resolves to its window once it is ready. */
async function open(url) {
  localStorage.clear();
  const frame = Object.assign(document.createElement('iframe'), { src: url, ...SIZE });
  frame.style.border = '0';
  document.body.prepend(frame);
  const errors = [];
  onTestFinished(() => {
    // A browser allows only a few WebGL contexts, and frees those of a closed frame late.
    frame.contentWindow.app?.destroy();
    frame.remove();
    expect(errors).toEqual([]);
  });
  const state = () => frame.contentDocument.body?.dataset.state;
  await expect.poll(state).toBeDefined();
  const page = frame.contentWindow;
  expect(state(), page.document.querySelector('[role=alert]')?.textContent).toBe('ready');
  page.addEventListener('error', ({ message }) => errors.push(message));
  page.addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
  return page;
}

function expectSamePicture(path, { cells, colors, ...size }, expected) {
  expect(expected).toMatchObject(size);
  expect(colors).toBeGreaterThan(2);
  const differing = cells.filter((level, i) => Math.abs(level - expected.cells[i]) > LEVELS_OF_TOLERANCE);
  const allowed = SHARE_THAT_MAY_DIFFER[path.split('?')[0]] ?? 0;
  expect
    .soft(differing.length / cells.length, "the share that differs from Chromium's")
    .toBeLessThanOrEqual(allowed);
}

async function expectReplayEndsOn(app, replay, hash, whose) {
  await app.playReplay(replay, { paused: true });
  await app.step(app.range.end - app.range.start);
  expect(await app.hash(), `after ${whose} replay`).toBe(hash);
}

const { base, paths } = inject('sandbox');

test.each(paths)('/%s draws as in Chromium, and saves, loads, seeks and replays', async (path) => {
  const url = new URL(base + path, location.href).href;
  const [page, inChromium] = await Promise.all([open(url), commands.recordInChromium(url, SIZE)]);
  const { app } = page;
  // The gallery has no game.
  expect(!app).toBe(!inChromium);
  if (!app) return;
  await fixSize(page);
  expectSamePicture(path, thumbnail(page), inChromium.picture);

  await play(page);
  const middle = { tick: app.stats.tick, hash: await app.hash(), save: await app.save() };
  await app.step(10);
  const end = { hash: await app.hash(), replay: await app.saveReplay() };
  expect(end.hash).not.toBe(middle.hash);

  await app.seek(middle.tick);
  expect(await app.hash(), 'after a seek').toBe(middle.hash);
  await expectReplayEndsOn(app, end.replay, end.hash, 'its own');
  await app.load(middle.save);
  expect(await app.hash(), 'after its own save').toBe(middle.hash);

  await app.load(page.Uint8Array.from(inChromium.save));
  expect(await app.hash(), "after Chromium's save").toBe(inChromium.hash);
  await expectReplayEndsOn(app, page.Uint8Array.from(inChromium.replay), inChromium.hash, "Chromium's");
  expect([app.error, page.document.body.dataset.state]).toEqual([undefined, 'ready']);
});
