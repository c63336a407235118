import { keepRecent, record } from 'tandem-engine/capture';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ShotQueue } from '../../../src/capture/shot-queue';
import { cycleContext, launch, nextFrame } from '../../support/stage';
import { setHidden, spy } from '../page/support';
import {
  CARD,
  ENCODERS,
  cardGame,
  collector,
  decode,
  expectCard,
  expectConstantRate,
  watchWorkers,
} from './support';

const launchCard = (options, system) => launch(cardGame(system), { ...CARD, ...options });
const until = (holds) => expect.poll(holds, { interval: 20 }).toBe(true);
const lasted = (recorder, seconds) => until(() => recorder.seconds >= seconds);
const quiet = { sound: false, onError() {} };

async function expectPlayable(video) {
  const file = await decode(video.blob);
  expect(file.frames).toHaveLength(video.frames);
  expect(video.frames).toBeGreaterThan(0);
  for (const frame of file.frames) expectCard(frame);
  return file;
}

describe.each(ENCODERS)('with %s', (name, encoder) => {
  test('the file lasts as long as the recording, at a constant rate, through a stall and a hidden tab', async () => {
    const app = await launchCard();
    await app.step(40);
    const began = performance.now();
    const recorder = await record(app, encoder);
    app.resume();
    await until(() => app.stats.tick > 70);
    for (const end = performance.now() + 200; performance.now() < end;);
    setHidden(true);
    await lasted(recorder, recorder.seconds + 0.3);
    setHidden(false);
    await until(() => app.stats.tick > 100);
    const seconds = (performance.now() - began) / 1000;
    const video = await recorder.stop();

    expect(video.error).toBeUndefined();
    const file = await expectPlayable(video);
    expectConstantRate(file, 30);
    expect(Math.abs(file.seconds - seconds)).toBeLessThan(0.15);
    expect(file.ticks).toEqual(file.ticks.toSorted((a, b) => a - b));
    expect(file.ticks[0]).toBe(40);
    expect(new Set(file.ticks).size).toBeGreaterThan(2);
    // The beep begins between the last picture before its tick and the first after, give or take a frame.
    const after = file.ticks.findIndex((tick) => tick >= 60);
    const before = file.ticks.indexOf(file.ticks[after - 1]);
    expect(file.soundStarts).toBeGreaterThan((before - 1) / 30);
    expect(file.soundStarts).toBeLessThan((after + 1) / 30);
  });

  test('a 641×481 canvas gives an even size, and keeps it through a resize', async () => {
    const app = await launchCard({ width: 641, height: 481 });
    const recorder = await record(app, { ...encoder, ...quiet, fps: 10 });
    await lasted(recorder, 0.15);
    Object.assign(app.canvas.style, { width: '321px', height: '181px' });
    await until(() => app.canvas.width === 321);
    await app.step(5);
    await until(() => !recorder.waiting);
    await lasted(recorder, recorder.seconds + 0.15);
    app.redraw();
    const area = { x: 0, y: 0.125, width: 1, height: 0.75 };
    const file = await decode((await recorder.stop()).blob, {
      area,
      only: (i, count) => !i || i === count - 1,
    });
    expect(file).toMatchObject({ width: 640, height: 480 });
    for (const frame of [file.frames[0], file.frames.at(-1)]) expectCard(frame);
    expect([file.ticks[0], file.ticks.at(-1)]).toEqual([0, 5]);
  });

  test('twenty recordings in a row succeed, and leave no workers behind', async () => {
    const app = await launchCard();
    const workers = watchWorkers();
    for (let i = 0; i < 20; i++)
      await expectPlayable(await (await record(app, { ...encoder, ...quiet })).stop());
    // One idle ffmpeg waits a while for the next recording.
    expect(workers.size).toBe(name === 'ffmpeg' ? 1 : 0);
  });

  test('only a few pictures wait for a stuck stream, and the length stays true', async () => {
    const app = await launchCard({ paused: false });
    let release;
    let isStuck = false;
    const stuck = new Promise((resolve) => (release = resolve));
    const sink = collector(({ chunks }) => isStuck && chunks.length && stuck);
    const recorder = await record(app, { ...encoder, ...quiet, to: sink.stream });
    // The pictures from while the encoder loaded are worked off first.
    await until(() => recorder.waiting < 4);
    isStuck = true;
    for (const { dropped } = recorder; recorder.dropped < dropped + 10;) {
      expect(recorder.waiting).toBeLessThanOrEqual(4);
      await nextFrame();
    }
    release();
    const { seconds } = recorder;
    await recorder.stop();
    const file = await decode(sink.blob(), { only: () => false });
    expectConstantRate(file, 30);
    expect(Math.abs(file.seconds - seconds)).toBeLessThan(0.1);
  });

  test('an encoder that fails leaves what came before, and is named', async () => {
    const app = await launchCard({ paused: false });
    let calls = 0;
    watchWorkers(({ type, data, path, argumentList }) => {
      if (name === 'ffmpeg' && type === 'EXEC' && ++calls === 2) data.args.unshift('-no-such-option');
      if (name !== 'ffmpeg' && path?.[0] === 'add' && ++calls === 15) argumentList[0].value = 'no picture';
    });
    const errors = [];
    const recorder = await record(app, { ...encoder, sound: false, onError: (error) => errors.push(error) });
    const video = await recorder.ended;
    expect(video.error.message).toMatch(
      name === 'ffmpeg' ? /ffmpeg failed: .*no-such-option/ : /encoder failed: .*drawImage/,
    );
    expect(errors).toEqual([video.error]);
    await expectPlayable(video);
  });
});

describe('while the encoders load', () => {
  /** A file handle that opens only once `ready` has resolved. */
  const slowFile = (sink, ready) => ({ createWritable: () => ready().then(() => sink.stream) });

  test('the pictures and the sound are kept, from the moment of the call', async () => {
    const app = await launchCard();
    await app.step(50);
    const sink = collector();
    const shown = [50];
    const playOn = async () => {
      app.resume();
      await until(() => app.stats.tick > 70);
      await app.pause();
      while (shown.length < 9) {
        await app.step(1);
        shown.push(app.stats.tick);
        await until(() => lastTaken === app.stats.tick);
      }
    };
    let lastTaken;
    const copy = createImageBitmap;
    spy(window, 'createImageBitmap').mockImplementation((canvas) => {
      lastTaken = app.stats.tick;
      return copy(canvas);
    });
    const began = performance.now();
    const recorder = await record(app, { to: slowFile(sink, playOn) });
    const seconds = (performance.now() - began) / 1000;
    await recorder.stop();

    const file = await decode(sink.blob());
    expect(Math.abs(file.seconds - seconds)).toBeLessThan(0.15);
    expect(file.ticks[0]).toBe(50);
    expect(file.ticks).toEqual(expect.arrayContaining(shown));
    const after = file.ticks.findIndex((tick) => tick >= 60);
    expect(file.soundStarts).toBeGreaterThan(0);
    expect(file.soundStarts).toBeLessThan((after + 1) / 30);
  });

  test('the rolling buffer runs too', async () => {
    const app = await launchCard({ paused: false });
    const { tick } = app.stats;
    const { isConfigSupported } = VideoEncoder;
    const passed = until(() => app.stats.tick > tick + 20).then(() => {});
    spy(VideoEncoder, 'isConfigSupported').mockImplementation((config) =>
      passed.then(() => isConfigSupported.call(VideoEncoder, config)),
    );
    const recent = await keepRecent(app);
    expect((await expectPlayable(await recent.save())).ticks[0]).toBeLessThanOrEqual(tick);
  });

  test('a long wait is covered evenly, in 128 MB, and then four pictures wait at most', () => {
    const open = new Set();
    spy(window, 'createImageBitmap').mockImplementation(() => {
      const picture = { close: () => open.delete(picture) };
      open.add(picture);
      return { catch() {}, then: (use) => use(picture) };
    });
    const queue = new ShotQueue();
    const offer = (frame) => queue.hasRoom(frame) && queue.add(frame, { width: 1920, height: 1080 });
    for (let frame = 0; frame < 300; frame++) {
      offer(frame);
      expect(open.size * 1920 * 1080 * 4).toBeLessThanOrEqual(128e6);
    }
    queue.start();
    const frames = [];
    // An encoder that is half as fast as the game.
    for (let frame = 300; frame < 400; frame++) {
      offer(frame);
      if (frame % 2) continue;
      frames.push(queue.firstFrame);
      queue.take();
    }
    expect(frames[0]).toBe(0);
    expect(Math.max(...frames.slice(1).map((frame, i) => frame - frames[i]))).toBeLessThanOrEqual(40);
    expect(queue.length).toBeLessThanOrEqual(4);
  });
});

test.each([
  ['a lost context', /WebGL context/, (app, recorder) => cycleContext(app, () => recorder.ended)],
  ['a system that throws', /game has stopped.*Out of cheese/s, (app) => app.step(9).catch(() => {})],
  ['the end of the game', /^none$/, (app) => app.destroy()],
])('%s ends the recording with a playable file', async (_, message, cause) => {
  const app = await launchCard({ onError() {} }, (world) => {
    if (world.tick === 5) throw new Error('Out of cheese');
  });
  const recorder = await record(app, { onError() {} });
  await lasted(recorder, 0.2);
  await cause(app, recorder);
  const video = await recorder.ended;
  expect(video.error?.message ?? 'none').toMatch(message);
  expect((await expectPlayable(video)).seconds).toBeGreaterThanOrEqual(0.2);
});

test('a full disk is named, and what was written plays', async () => {
  const app = await launchCard();
  const sink = collector(({ chunks }) => {
    if (chunks.length === 2) throw new Error('The disk is full');
  });
  const { error } = await (await record(app, { ...quiet, to: sink.stream })).ended;
  expect(error.message).toMatch(/could not be written: The disk is full/);
  expect((await decode(sink.blob())).frames).toHaveLength(30);
});

test('a stream that takes nothing ends the recording', async () => {
  const app = await launchCard();
  // Given to start(), so short a wait would fail on a busy machine.
  app.session.parts.timeout = 0.05;
  const sink = collector(() => new Promise(() => {}));
  const { error } = await (await record(app, { ...quiet, to: sink.stream })).stop();
  expect(error.message).toMatch(/stream has taken nothing for 0.05 s/);
});

test('a recording that falls far behind ends, but the time that the machine slept is left out', async () => {
  const app = await launchCard();
  const recorder = await record(app, quiet);
  await until(() => recorder.seconds > 0.1 && !recorder.waiting);
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now');
  onTestFinished(() => clock.mockRestore());
  let skipped = 0;
  const skip = (seconds) => {
    skipped += seconds * 1000;
    clock.mockImplementation(() => now() + skipped);
    return recorder.seconds;
  };
  const before = skip(0);
  expect(skip(3600) - before).toBeLessThan(1);
  for (let i = 0; i < 3; i++) skip(15);
  const video = await recorder.ended;
  expect(video.error.message).toMatch(/fell 30 s behind/);
  await expectPlayable(video);
});

test.each(['mp4', 'webm'])(
  '%s goes to a file handle, and cancelling leaves the file as it was',
  async (format) => {
    const app = await launchCard();
    const to = await (await navigator.storage.getDirectory()).getFileHandle('video', { create: true });
    const recorder = await record(app, { format, to });
    await lasted(recorder, 0.2);
    const video = await recorder.stop();
    const unwanted = await record(app, { format, to });
    unwanted.cancel();
    await expect(unwanted.ended).rejects.toThrow('cancelled');
    await expectPlayable({ ...video, blob: await to.getFile() });
  },
);

test('the last second is saved while play goes on, and after the game has ended', async () => {
  const app = await launchCard({ paused: false }, (world) => world.tick % 20 || world.playSound('beep'));
  const recent = await keepRecent(app, { seconds: 1 });
  const begun = app.stats.tick;
  await until(() => app.stats.tick > begun + 150);
  const { tick } = app.stats;
  const first = await expectPlayable(await recent.save());
  expect(first.seconds).toBeGreaterThanOrEqual(1);
  expect(first.seconds).toBeLessThan(2.05);
  expectConstantRate(first, 30);
  expect(first.ticks[0]).toBeGreaterThan(begun);
  expect(first.ticks.at(-1)).toBeGreaterThan(tick - 75);
  expect(first.soundStarts).toBeGreaterThanOrEqual(0);

  await until(() => app.stats.tick > first.ticks.at(-1) + 40);
  app.destroy();
  const second = await expectPlayable(await recent.save());
  expect(second.ticks.at(-1)).toBeGreaterThan(first.ticks.at(-1));
});
