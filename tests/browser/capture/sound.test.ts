import * as A from 'tandem-engine/audio';
import { record, renderVideo } from 'tandem-engine/capture';
import { expect, test } from 'vitest';
import { Desk } from '../../../src/app/audio/desk';
import { Voice, bufferSource } from '../../../src/app/audio/voice';
import { readSoundHeader } from '../../../src/assets/audio/read-header';
import { Mixer } from '../../../src/capture/mixer';
import { launch } from '../../support/stage';
import { tones, wav } from '../page/wav';
import { CENTERED } from '../page/listen';
import { CARD, cardGame, decode } from './support';

const RATE = 48_000;
const decodeFile = (bytes) => new OfflineAudioContext(2, 1, RATE).decodeAudioData(bytes.slice().buffer);

/** The amplitude of one frequency in the 40 ms around a moment. */
function amplitude(samples, seconds, hertz) {
  const part = samples.subarray((seconds - 0.02) * RATE, (seconds + 0.02) * RATE);
  const sum = (wave) => part.reduce((total, x, i) => total + x * wave((2 * Math.PI * hertz * i) / RATE), 0);
  return (2 * Math.hypot(sum(Math.sin), sum(Math.cos))) / part.length;
}

const fixtures = import.meta.glob('../../fixtures/sounds/*', {
  query: '?url',
  import: 'default',
  eager: true,
});

test.each(Object.entries(fixtures))("%s has about the browser's duration", async (path, url) => {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const buffer = await decodeFile(bytes).catch(() => undefined);
  // Chromium has no decoder for ADPCM.
  if (buffer || !/adpcm/.test(path))
    expect(Math.abs(buffer.duration - readSoundHeader(bytes).duration)).toBeLessThan(0.03);
});

test("loop points, a filter's glide and ducking mix as the page plays them", async () => {
  const buffers = new Map([
    [1, await decodeFile(tones([0.05, 500], [0.05, 2000], [0.05, 700]))],
    [2, await decodeFile(wav(1, 300))],
  ]);
  const levels = { volume: 1, pitch: 1, pan: 0 };
  const music = { ...levels, key: 1, media: 1, group: 'music', points: [0.05, 0.1] };
  const speech = { ...levels, key: 2, media: 2, group: 'voice', once: true, time: 0.5 };
  const ducking = [{ group: 'music', under: 'voice', volume: 0.25, attack: 0.1, release: 0.2 }];
  const mixOf = (hertz, volume) => ({
    groups: { music: { cutoff: [hertz, 0.1], volume: [volume, 0.05] } },
    ducking,
  });
  // Web Audio can only be held between its blocks of 128 samples.
  const script = [
    [0, [music], mixOf(Infinity, 1)],
    [0.16, [music], mixOf(1000, 1)],
    [0.4, [music, speech], mixOf(Infinity, 0.8)],
    [0.72, [music], mixOf(Infinity, 0.8)],
  ];

  const context = new OfflineAudioContext(2, RATE, RATE);
  const desk = new Desk(context.destination, new AbortController().signal);
  const buses = new Map(['music', 'voice'].map((group) => [group, new GainNode(context)]));
  const voices = new Map();
  const mixer = new Mixer(buffers, 32);
  for (const [time, loops, mix] of script) {
    mixer.setMix(time, mix);
    mixer.reconcile(time, loops);
    void context.suspend(time).then(() => {
      for (const loop of loops.filter(({ key }) => !voices.has(key)))
        voices.set(
          loop.key,
          new Voice(bufferSource(context, buffers.get(loop.media), loop), loop, buses.get(loop.group)),
        );
      if (loops.length < voices.size) voices.get(2).follow({ ...speech, volume: 0 }, buses.get('voice'));
      desk.update(mix, buses, [...voices.values()]);
      return context.resume();
    });
  }
  const played = (await context.startRendering()).getChannelData(0);
  const [mixed] = mixer.mix(RATE);
  expect(played.reduce((most, x, i) => Math.max(most, Math.abs(x - mixed[i])), 0)).toBeLessThan(0.01);
  // An octave above its cutoff, a Butterworth filter leaves 1/√17.
  [
    [0.13, 1],
    [0.37, 0.243],
    [0.69, 0.2],
  ].forEach(([time, share]) => expect(amplitude(mixed, time, 2000) / CENTERED).toBeCloseTo(share, 1.8));
});

function concert(options) {
  const card = cardGame((world) => {
    if (world.tick === 1) A.playMusic(world, 'intro', { fade: 0 });
    if (world.tick === 90) A.playMusic(world, 'next', { fade: 0.5 });
    if (world.tick === 132) A.setLowPass(world, 'master', 500, { fade: 0 });
    if (world.tick === 150) A.stopMusic(world, { fade: 0 });
    if (world.tick === 162) A.setLowPass(world, 'master', null, { fade: 0 });
    if (world.tick === 174) A.startSound(world, 'click');
  });
  const assets = {
    ...card.assets,
    intro: A.audioFile(tones([0.2, 400], [0.2, 2000], [1, 3000]), {
      stream: true,
      loopStart: 0.2,
      loopEnd: 0.4,
    }),
    next: A.audioFile(wav(1, 500)),
    click: A.audioFile(wav(0.05, 800)),
  };
  const plugins = [
    A.audio({ ducking: [{ group: 'music', under: 'effects', volume: 0.2, attack: 0, release: 0.1 }] }),
  ];
  return launch({ ...card, assets, plugins }, { ...CARD, ...options });
}

test('a rendered video has streams, loops, crossfades, filters and ducking on their ticks', async () => {
  const app = await concert();
  await app.step(190);
  const hear = async (options) =>
    (
      await decode((await renderVideo(app, { fps: 10, format: 'webm', ...options })).blob, {
        only: () => false,
      })
    ).left;
  const left = await hear();
  const shares = [
    [0.1, 400, 1],
    [0.9, 2000, 1],
    [0.9, 3000, 0],
    [1.07, 2000, 0.2],
    [1.4, 2000, 1],
    [1.76, 2000, Math.SQRT1_2],
    [1.76, 500, Math.SQRT1_2],
    [2.1, 500, 1],
    [2.4, 500, Math.SQRT1_2],
    [2.7, 500, 0],
    [2.93, 800, 1],
  ];
  for (const [time, hertz, share] of shares)
    expect(
      Math.abs(amplitude(left, time, hertz) / CENTERED - share),
      `${hertz} Hz at ${time} s`,
    ).toBeLessThan(0.1);
  // One that begins midway has the music where it had got to, and not its intro.
  expect(amplitude(await hear({ start: 30, end: 50 }), 0.1, 2000) / CENTERED).toBeCloseTo(1, 1);
});

test('a live recording has streamed music, and what the game does to its group', async () => {
  const card = cardGame();
  const assets = { ...card.assets, tune: A.audioFile(wav(1, 500), { stream: true }) };
  const setup = (world) => (
    card.setup(world),
    A.playMusic(world, 'tune', { fade: 0 }),
    A.duck(world, 'music', 0.5)
  );
  const app = await launch({ ...card, assets, setup, plugins: [A.audio()] }, { ...CARD, paused: false });
  const recording = await record(app, { fps: 10, format: 'webm' });
  const first = app.stats.tick;
  await expect.poll(() => app.stats.tick).toBeGreaterThan(first + 40);
  const { left } = await decode((await recording.stop()).blob, { only: () => false });
  expect(amplitude(left, 0.1, 500) / CENTERED).toBeCloseTo(0.5, 1);
});
