import { expect, test } from 'vitest';
import { Mixer } from '../../../src/capture/mixer';

const LENGTH = 4800;

function clip(numberOfChannels, sampleRate) {
  const buffer = new AudioBuffer({ numberOfChannels, sampleRate, length: 1200 });
  for (let channel = 0; channel < numberOfChannels; channel++)
    buffer
      .getChannelData(channel)
      .forEach((_, i, data) => (data[i] = 0.4 * Math.sin((i * (channel + 1) * Math.PI) / 60)));
  return buffer;
}

test.each([
  [1, 48_000, { volume: 1, pitch: 1, pan: 0 }, false],
  [1, 44_100, { volume: 0.5, pitch: 1.5, pan: 0.6 }, true],
  [2, 44_100, { volume: 1.2, pitch: 0.7, pan: -0.4 }, false],
  [2, 48_000, { volume: 1, pitch: 2, pan: 0.4 }, true],
])('%i channels at %i Hz with %o mix as Web Audio plays them', async (channels, rate, settings, loop) => {
  const buffer = clip(channels, rate);
  const context = new OfflineAudioContext(2, LENGTH, 48_000);
  const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: settings.pitch });
  source
    .connect(new GainNode(context, { gain: settings.volume }))
    .connect(new StereoPannerNode(context, { pan: settings.pan }))
    .connect(context.destination);
  source.start(0.01);
  const expected = await context.startRendering();

  const mixer = new Mixer(new Map([[1, buffer]]), 32);
  mixer[loop ? 'reconcile' : 'play'](0.01, [{ ...settings, media: 1, key: 1 }]);
  const blocks = [mixer.mix(1000), mixer.mix(LENGTH - 1000)];
  for (const channel of [0, 1]) {
    const mixed = blocks.flatMap((block) => [...block[channel]]);
    const errors = expected.getChannelData(channel).map((sample, i) => Math.abs(sample - mixed[i]));
    expect(Math.max(...mixed)).toBeGreaterThan(0.05);
    // The two end a sound a sample apart.
    expect(errors.filter((error) => error > 0.005).length).toBeLessThanOrEqual(2);
  }
});

test('a loop joins where it has got to, waits while the game is held, and fades when it ends', () => {
  const ramp = new AudioBuffer({ sampleRate: 48_000, length: 48_000 });
  ramp.getChannelData(0).forEach((_, i, data) => (data[i] = i / 48_000));
  const mixer = new Mixer(new Map([[1, ramp]]), 32);
  mixer.reconcile(0, [{ media: 1, key: 1, volume: 1, pitch: 1, pan: -1 }], () => 2.25);
  mixer.hold(0.1, true);
  mixer.hold(0.2, false);
  mixer.reconcile(0.3, []);
  const [left] = mixer.mix(24_000);
  const levels = [0, 0.15, 0.25, 0.31, 0.4].map((seconds) => left[Math.round(seconds * 48_000)]);
  expect(levels).toEqual([0.25, 0, 0.4, 0.46 / Math.E, 0].map((level) => expect.closeTo(level, 2)));
});
