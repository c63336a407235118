import { BlobSource, EncodedPacketSink, Input, WEBM } from 'mediabunny';
import { keepRecent, record, renderVideo } from 'tandem-engine/capture';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SoundFallback } from '../../../src/capture/encoders/sound-fallback';
import { launch } from '../../support/stage';
import { fileUrl, spy } from '../page/support';
import { CARD, cardGame, decode, expectCard, expectConstantRate, ffmpeg, playedCard, range } from './support';

/** A subclass that reports an error, as a broken encoder does, once `fails(config, seconds)` holds for an input. */
function failing(Encoder, fails) {
  return class extends Encoder {
    constructor(init) {
      super(init);
      this.report = init.error;
    }
    configure(config) {
      super.configure((this.config = config));
    }
    encode(input, options) {
      if (!fails(this.config, input.timestamp / 1e6)) return super.encode(input, options);
      this.close();
      this.report(new DOMException('Out of cheese', 'EncodingError'));
    }
  };
}

function stub(name, value) {
  vi.stubGlobal(name, value);
  onTestFinished(() => void vi.unstubAllGlobals());
}

/** Runs `source` in the picture worker, before its own code. */
function patchWorker(source) {
  const patch = fileUrl(source, 'text/javascript');
  const patched = (url) =>
    fileUrl(`import '${patch}'; import '${new URL(url, location)}';`, 'text/javascript');
  stub(
    'Worker',
    class extends Worker {
      constructor(url, options) {
        super(String(url).includes('picture.worker') ? patched(url) : url, options);
      }
    },
  );
}

const breakPictures = (fails) => patchWorker(`self.VideoEncoder = (${failing})(VideoEncoder, ${fails})`);

async function expectWhole(video, frames = 30) {
  const file = await decode(video.blob);
  expect(file.ticks).toEqual(range(frames));
  expectConstantRate(file, 60);
  for (const frame of file.frames) expectCard(frame);
  return file;
}

describe('a picture encoder that claimed support', () => {
  test.each([
    ['at once gives way to the next profile', {}, ({ codec }) => codec.startsWith('avc1.64')],
    ['at once gives way to VP8', { format: 'webm' }, ({ codec }) => codec.startsWith('vp09')],
    ['at once gives way to ffmpeg', { ffmpeg }, () => true],
    ['once is started again', {}, (_, seconds) => seconds > 0.2 && !self.failed && (self.failed = true)],
    [
      'midway gives way to another profile',
      {},
      ({ codec }, seconds) => seconds > 0.2 && !codec.startsWith('avc1.42'),
    ],
    ['midway gives way to ffmpeg', { ffmpeg }, (_, seconds) => seconds > 0.2],
    ['on the last frame gives way to ffmpeg', { ffmpeg }, (_, seconds) => seconds > 0.48],
  ])('and fails %s, and no frame is lost', async (_, options, fails) => {
    const app = await playedCard(30);
    breakPictures(fails);
    await expectWhole(await renderVideo(app, { ...options, sound: false }));
  });

  test('and fails with no other to follow is named, and what came before plays', async () => {
    const app = await playedCard(60);
    breakPictures((_, seconds) => seconds > 0.5);
    const error = await renderVideo(app).catch((error) => error);
    expect(error.message).toMatch(/encoder failed: Out of cheese/);
    await expectWhole(error.video, error.video.frames);
  });

  test('and never works is refused before the recording begins', async () => {
    const app = await playedCard(1);
    breakPictures(() => true);
    await expect(record(app)).rejects.toThrow(/cannot encode MP4.*Out of cheese.*`ffmpeg` option/);
  });

  test.each([
    ['a recording', async (app) => record(app, { ffmpeg }).then((recorder) => () => recorder.stop())],
    ['the rolling buffer', async (app) => keepRecent(app, { ffmpeg }).then((recent) => () => recent.save())],
  ])('and fails midway does not end %s', async (_, begin) => {
    const app = await launch(cardGame(), { ...CARD, paused: false });
    breakPictures((_, seconds) => seconds > 0.2);
    const finish = await begin(app);
    const { tick } = app.stats;
    await expect.poll(() => app.stats.tick).toBeGreaterThan(tick + 30);
    const video = await finish();
    expect(video.error).toBeUndefined();
    const file = await decode(video.blob);
    expect(file.seconds).toBeGreaterThan(0.4);
    expectConstantRate(file, 30);
    for (const frame of file.frames) expectCard(frame);
  });
});

describe('a sound encoder that claimed support', () => {
  test('and fails once is started again, with the sound in its place', async () => {
    const app = await playedCard(75);
    let failures = 0;
    stub(
      'AudioEncoder',
      failing(AudioEncoder, (_, seconds) => seconds > 0.5 && !failures++),
    );
    const file = await expectWhole(await renderVideo(app), 75);
    expect(failures).toBeGreaterThan(0);
    expect(Math.abs(file.soundStarts - 1)).toBeLessThan(1 / 60);
    expect(file.soundEnds).toBeCloseTo(1.25, 1);
  });

  test('and fails for good hands the unfinished samples to the last resort', async () => {
    /** Each packet is 480 samples, holds the first of them, and comes out one call late. */
    const fake = (calls) => {
      const samples = [];
      let sent = 0;
      const take = (end) => {
        const packets = [];
        for (; sent + 480 <= end; sent += 480)
          packets.push({ data: samples[sent], time: sent / 48_000, duration: 0.01 });
        return packets;
      };
      return {
        async add([left]) {
          if (calls-- <= 0) throw new Error('Out of cheese');
          return take(samples.push(...left) - left.length);
        },
        flush: async () => take(samples.length),
        close: () => [],
      };
    };
    const browsers = [fake(3), fake(0)];
    const encoder = new SoundFallback(
      () => browsers.shift(),
      async () => fake(Infinity),
    );
    const packets = [];
    for (const first of range(6, 0, 800)) {
      const block = Float32Array.from(range(800, first));
      packets.push(...(await encoder.add([block, block])));
    }
    packets.push(...(await encoder.flush(true)));
    expect(packets.map(({ data }) => data)).toEqual(range(10, 0, 480));
    expect(packets.map(({ time }) => Math.round(time * 48_000))).toEqual(range(10, 0, 480));
  });

  test.each([
    ['Opus', {}, 'opus'],
    ['ffmpeg', { ffmpeg }, 'aac'],
  ])('for AAC and does not work gives way to %s', async (_, options, codec) => {
    const app = await playedCard(75);
    const Broken = failing(AudioEncoder, ({ codec }) => codec !== 'opus');
    Broken.isConfigSupported = async (config) => ({ supported: true, config });
    stub('AudioEncoder', Broken);
    const file = await decode((await renderVideo(app, { ...options, fps: 12 })).blob);
    expect(file.codecs).toEqual(['avc', codec]);
    expect(Math.abs(file.soundStarts - 1)).toBeLessThan(1 / 60);
  });
});

test('WebKit on Linux, whose tab would crash, is not asked to encode sound', async () => {
  const app = await playedCard(2);
  spy(navigator, 'vendor', 'get').mockReturnValue('Apple Computer, Inc.');
  spy(navigator, 'platform', 'get').mockReturnValue('Linux x86_64');
  await expect(renderVideo(app)).rejects.toThrow(/cannot encode sound.*`ffmpeg` option/);
});

test("VP9's key frames say BT.709, also where the encoder leaves that out", async () => {
  function forgetColorSpace() {
    const { copyTo } = EncodedVideoChunk.prototype;
    EncodedVideoChunk.prototype.copyTo = function (bytes) {
      copyTo.call(this, bytes);
      if (this.type === 'key') bytes[4] &= 0x1f;
    };
  }
  const app = await playedCard(2);
  patchWorker(`(${forgetColorSpace})()`);
  const { blob } = await renderVideo(app, { format: 'webm', sound: false });
  const track = await new Input({ source: new BlobSource(blob), formats: [WEBM] }).getPrimaryVideoTrack();
  const { data } = await new EncodedPacketSink(track).getFirstPacket();
  // The sync code, and the colour space after it.
  expect([...data.subarray(1, 4), data[4] >> 5]).toEqual([0x49, 0x83, 0x42, 2]);
});

test("Firefox's H.264, with its late times and its doubled parameter bytes, is repaired", async () => {
  function imitateFirefox() {
    Object.defineProperty(navigator, 'userAgent', { value: 'Firefox' });
    const spoil = (description) => {
      const record = [...new Uint8Array(description)];
      const sps = record.slice(8, 8 + record[7]);
      const pps = record.slice(11 + sps.length, 11 + sps.length + record[10 + sps.length]);
      const doubled = (set) => [0, set.length + 1, set[0], ...set];
      return Uint8Array.of(...record.slice(0, 6), ...doubled(sps), 1, ...doubled(pps));
    };
    self.VideoEncoder = class extends VideoEncoder {
      constructor({ output, error }) {
        const late = (chunk, meta) => {
          const data = new Uint8Array(chunk.byteLength);
          chunk.copyTo(data);
          const { type, timestamp, duration } = chunk;
          if (meta.decoderConfig) meta.decoderConfig.description = spoil(meta.decoderConfig.description);
          output(new EncodedVideoChunk({ type, data, duration, timestamp: timestamp + duration }), meta);
        };
        super({ output: late, error });
      }
    };
  }
  const app = await playedCard(30);
  patchWorker(`(${imitateFirefox})()`);
  await expectWhole(await renderVideo(app, { sound: false }));
});
