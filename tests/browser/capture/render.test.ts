import { unzipSync } from 'fflate';
import { Camera, LoopingSound, Rectangle, Transform } from 'tandem-engine';
import { renderVideo, screenshot } from 'tandem-engine/capture';
import { describe, expect, test } from 'vitest';
import { launch, nextFrame } from '../../support/stage';
import {
  CARD,
  ENCODERS,
  cardGame,
  collector,
  decode,
  expectCard,
  expectConstantRate,
  ffmpeg,
  pixelsOf,
  playedCard,
  range,
  readCard,
  readImage,
  watchFetches,
  watchWorkers,
} from './support';

const hum = (world) => world.tick === 1 && world.spawn(LoopingSound({ sound: 'hum' }));

describe.each(ENCODERS)('with %s', (name, encoder) => {
  test('120 ticks make 120 frames in 2 s, each once, upright, in their colours and with sound on its tick', async () => {
    const app = await playedCard(120);
    const progress = [];
    const video = await renderVideo(app, { ...encoder, onProgress: (step) => progress.push(step) });
    expect(video).toMatchObject({ ...CARD, frames: 120, seconds: 2, format: 'mp4' });
    const file = await decode(video.blob);
    expect(file.codecs).toEqual(['avc', expect.stringMatching(name === 'ffmpeg' ? /aac/ : /aac|opus/)]);
    expect(file.ticks).toEqual(range(120));
    expectConstantRate(file, 60);
    expect(file.seconds).toBeCloseTo(2, 3);
    expect(file.soundEnds).toBeCloseTo(2, 3);
    for (const frame of file.frames) expectCard(frame);
    expect(file.colorSpace).toEqual({
      matrix: 'bt709',
      primaries: 'bt709',
      transfer: 'bt709',
      fullRange: false,
    });
    expect(Math.abs(file.soundStarts - 1)).toBeLessThan(1 / 60);

    const fractions = progress.map(({ fraction }) => fraction);
    expect(fractions).toEqual([...range(120).map((frame) => frame / 120), 1]);
    expect(progress[60].secondsLeft).toBeGreaterThan(0);
    expect(app.stats.tick).toBe(120);
  });

  test('a stream plays while it is written, and holds the render back when it is slow', async () => {
    const app = await playedCard(1200, { system: hum });
    let drawn = 0;
    let early;
    const sink = collector(async ({ chunks, blob }) => {
      if (early || chunks.length < 2) return;
      early = await decode(blob());
      for (let before; before !== drawn;) {
        before = drawn;
        for (let i = 0; i < 15; i++) await nextFrame();
      }
      early.drawn = drawn;
    });
    const onProgress = ({ frame }) => (drawn = frame);
    const video = await renderVideo(app, { ...encoder, fps: 5, to: sink.stream, onProgress });
    expect([video.blob, sink.state]).toEqual([undefined, 'closed']);
    expect(early.drawn).toBeLessThan(80);
    expect(early.ticks.slice(0, 5)).toEqual(range(5, 0, 12));

    const file = await decode(sink.blob());
    expect(file.ticks).toEqual(range(100, 0, 12));
    // After the beep there is only the hum: a sine at half scale, centred, with no seam between segments.
    const hummed = (i) => 0.5 * Math.SQRT1_2 * Math.sin((2 * Math.PI * 220 * (i - 800)) / 48_000);
    const errors = range(2, 0, 312).map((lag) =>
      range(8 * 48_000, 1.5 * 48_000).reduce(
        (worst, i) => Math.max(worst, Math.abs(file.left[i] - hummed(i - lag))),
        0,
      ),
    );
    // A decoder may or may not take off the 312 samples that Opus puts first.
    expect(Math.min(...errors)).toBeLessThan(0.04);
  });

  test('cancelling rejects with the reason, aborts the stream and ends the workers', async () => {
    const app = await playedCard(120);
    const workers = watchWorkers();
    const cancel = new AbortController();
    const sink = collector();
    const onProgress = ({ frame }) => frame === 5 && cancel.abort(new Error('Never mind.'));
    await expect(
      renderVideo(app, { ...encoder, signal: cancel.signal, to: sink.stream, onProgress }),
    ).rejects.toThrow('Never mind.');
    await expect.poll(() => sink.state).toBe('aborted');
    // An idle ffmpeg may wait a while for the next video.
    expect(workers.size).toBeLessThanOrEqual(name === 'ffmpeg' ? 1 : 0);
  });
});

test('ffmpeg is fetched only for what the browser cannot encode', async () => {
  const app = await playedCard(70);
  const fetches = watchFetches();
  // By another URL, so that no instance from an earlier test serves.
  const short = { ffmpeg: { ...ffmpeg, wasmURL: `${ffmpeg.wasmURL}#fresh` }, fps: 10 };
  await renderVideo(app, { ...short, sound: false });
  await renderVideo(app, { ...short, format: 'webm' });
  const silent = await decode((await renderVideo(app, { ...short, end: 30 })).blob);
  expect([silent.codecs, silent.soundEnds, silent.left.some(Boolean)]).toEqual([
    ['avc', 'aac'],
    expect.closeTo(0.5),
    false,
  ]);
  expect(fetches()).toBe(0);

  const { VideoEncoder } = window;
  window.VideoEncoder = undefined;
  try {
    await expect(renderVideo(app)).rejects.toThrow(/cannot encode MP4.*`ffmpeg` option/);
    expect((await decode((await renderVideo(app, short)).blob)).ticks).toEqual(range(12, 0, 6));
    expect(fetches()).toBe(1);
  } finally {
    Object.assign(window, { VideoEncoder });
  }
});

test('a long video outlasts the ffmpeg instance that began it', async () => {
  const app = await playedCard(84);
  const options = {
    encoder: 'ffmpeg',
    ffmpeg,
    preset: 'ultrafast',
    crf: 10,
    sound: false,
    fps: 1,
    speed: 1 / 60,
  };
  expect((await decode((await renderVideo(app, options)).blob)).ticks).toEqual(range(84));
});

test('a WebM of a stretch of a replay file, larger than the window', async () => {
  const replay = await (await playedCard(100)).saveReplay();
  const app = await launch(cardGame(), { width: 30, height: 50 });
  const video = await renderVideo(app, { replay, format: 'webm', width: 256, fps: 30, start: 30, end: 90 });
  const file = await decode(video.blob);
  expect(file).toMatchObject({ width: 256, height: 144, codecs: ['vp9', 'opus'], ticks: range(30, 30, 2) });
  expectCard(file.frames[7]);
  expect(Math.abs(file.soundStarts - 0.5)).toBeLessThan(1 / 60);
});

test('a GIF keeps its frames, colours and length across segments', async () => {
  const app = await playedCard(150);
  const video = await renderVideo(app, { format: 'gif', ffmpeg, fps: 15 });
  const decoder = new ImageDecoder({ type: video.blob.type, data: await video.blob.arrayBuffer() });
  await decoder.tracks.ready;
  expect(decoder.tracks.selectedTrack).toMatchObject({ frameCount: 38, repetitionCount: Infinity });
  let microseconds = 0;
  for (const frameIndex of range(38)) {
    const { image } = await decoder.decode({ frameIndex });
    const card = readCard(pixelsOf(image, CARD), CARD);
    expect(card.tick).toBe(frameIndex * 4);
    expectCard(card);
    microseconds += image.duration;
    image.close();
  }
  expect(microseconds / 1e6).toBeCloseTo(38 / 15, 2);
});

async function pngFrames(app, options, area) {
  const { blob } = await renderVideo(app, { format: 'png-zip', ...options });
  const files = unzipSync(new Uint8Array(await blob.arrayBuffer()));
  expect(Object.keys(files)[0]).toBe('frame-00000.png');
  return Promise.all(Object.values(files).map((bytes) => readImage(new Blob([bytes]), area)));
}

const leftEdge = ({ width, pixel }, y) => range(width).find((x) => pixel(x, y)[0] > 127);

test('slow motion blends between ticks', async () => {
  const app = await launch(
    {
      setup: (world) => world.spawn(Transform(), Rectangle({ width: 4, height: 4 })),
      systems: [(world) => world.set(world.single(Rectangle), Transform, { x: world.tick * 8 })],
    },
    { width: 64, height: 8 },
  );
  await app.step(3);
  const frames = await pngFrames(app, { speed: 0.25, start: 1 });
  expect(frames.map((frame) => leftEdge(frame, 4))).toEqual(range(8, 38, 2));
});

test.each(['expand', 'pixel'])(
  'another shape shows what the player saw, between bars (fit: %s)',
  async (fit) => {
    const app = await launch(
      {
        setup(world) {
          world.spawn(Camera({ fit, clearColor: 'blue' }));
          world.spawn(Transform({ x: 15 }), Rectangle({ width: 10, height: 10 }));
          world.spawn(Transform({ x: -28 }), Rectangle({ width: 10, height: 10 }));
        },
      },
      { width: 40, height: 40 },
    );
    await app.step(1);
    const [frame] = await pngFrames(app, { width: 120, height: 60 });
    expect([frame.pixel(28, 30), frame.pixel(31, 30), frame.pixel(91, 30)].map(String)).toEqual([
      '0,0,0',
      '0,0,255',
      '0,0,0',
    ]);
    expect(leftEdge(frame, 30)).toBe(75);
  },
);

test('after a system has thrown, the run up to there is rendered; beyond it, the file holds what came before', async () => {
  const system = (world) => {
    if (world.tick === 11) throw new Error('Out of cheese');
  };
  const app = await playedCard(10, { system, onError() {} });
  await app.step(1).catch(() => {});
  expect((await renderVideo(app)).frames).toBe(10);
  const error = await renderVideo(app, { end: 11, speed: 0.5 }).catch((error) => error);
  expect(error.message).toMatch(/Out of cheese/);
  expect((await decode(error.video.blob)).frames).toHaveLength(21);
});

test('a screenshot is the canvas, or the same moment at any size', async () => {
  const app = await playedCard(37);
  for (const [options, size] of [
    [undefined, CARD],
    [{ width: 513 }, { width: 513, height: 289 }],
  ]) {
    const image = await readImage(await screenshot(app, options));
    expect(image).toMatchObject({ ...size, tick: 37 });
    expectCard(image, 0);
  }
});

test('mistakes are named, with their remedies', async () => {
  const app = await playedCard(5);
  const missing = { ...ffmpeg, wasmURL: '/no-such-core.wasm' };
  for (const [options, message] of [
    [{ fsp: 30 }, /no renderVideo option named "fsp"/],
    [{ fps: '30' }, /`fps` is "30". Give a number from 1 to 240/],
    [{ end: 6 }, /ticks 0 to 6.*from 0 to 5/],
    [{ format: 'gif' }, /GIF needs ffmpeg: install @ffmpeg\/core/],
    [{ format: 'gif', ffmpeg, fps: 60 }, /`fps` up to 50/],
    [{ encoder: 'ffmpeg', ffmpeg: {} }, /coreURL, wasmURL/],
    [{ encoder: 'ffmpeg', ffmpeg: missing }, /no-such-core.wasm.*404/],
    [{ replay: new Uint8Array(40) }, /replay/],
  ])
    await expect(renderVideo(app, options)).rejects.toThrow(message);
});
