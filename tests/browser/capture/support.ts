import coreURL from '@ffmpeg/core?url';
import wasmURL from '@ffmpeg/core/wasm?url';
import {
  ALL_FORMATS,
  AudioBufferSink,
  BlobSource,
  EncodedPacketSink,
  Input,
  VideoSampleSink,
} from 'mediabunny';
import { Camera, Rectangle, Transform, sound } from 'tandem-engine';
import { expect, onTestFinished, vi } from 'vitest';
import { expectColor, launch } from '../../support/stage';
import { wav } from '../page/wav';

export const ffmpeg = { coreURL, wasmURL };
export const ENCODERS = [
  ['WebCodecs', { encoder: 'webcodecs' }],
  ['ffmpeg', { encoder: 'ffmpeg', ffmpeg }],
];
export const CARD = { width: 128, height: 72 };
const PATCHES = [
  [255, 0, 0],
  [0, 200, 0],
  [0, 0, 255],
  [128, 128, 128],
];
const BITS = 16;

/** A test card: patches of colour along the top, the tick in binary along the bottom, and a beep at tick 60. */
export function cardGame(extraSystem = () => {}) {
  const bits = (world) => world.query(Rectangle).slice(PATCHES.length);
  return {
    assets: { beep: sound(wav(0.1)), hum: sound(wav(1, 220)) },
    setup(world) {
      world.spawn(Camera({ ...CARD, fit: 'letterbox', clearColor: 'black' }));
      PATCHES.forEach((rgb, i) =>
        world.spawn(
          Transform({ x: i * 32 - 48, y: 18 }),
          Rectangle({ width: 32, height: 36, color: `rgb(${rgb})` }),
        ),
      );
      for (let i = 0; i < BITS; i++)
        world.spawn(
          Transform({ x: i * 8 - 60, y: -18 }),
          Rectangle({ width: 8, height: 36, color: 'black' }),
        );
    },
    systems: [
      function count(world) {
        bits(world).forEach((e, i) =>
          world.set(e, Rectangle, { color: (world.tick >> i) & 1 ? 'white' : 'black' }),
        );
        if (world.tick === 60) world.playSound('beep');
        extraSystem(world);
      },
    ],
  };
}

export async function playedCard(ticks, { system, ...options } = {}) {
  const app = await launch(cardGame(system), { ...CARD, ...options });
  await app.step(ticks);
  return app;
}

export function pixelsOf(image, { width, height }) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  return (x, y) => [...context.getImageData(x, y, 1, 1).data.subarray(0, 3)];
}

/** By the formula of BT.709. Drawing the frame would not do: Chromium's 2D canvas takes a shortcut with blue. */
async function planesOf(sample) {
  expect(sample.format).toBe('I420');
  const bytes = new Uint8Array(sample.allocationSize());
  const planes = await sample.copyTo(bytes);
  return (x, y) => {
    const [luma, u, v] = planes.map(
      ({ offset, stride }, i) => bytes[offset + (i ? y >> 1 : y) * stride + (i ? x >> 1 : x)],
    );
    const [light, blue, red] = [(luma - 16) / 219, (u - 128) / 224, (v - 128) / 224];
    const rgb = [light + 1.5748 * red, light - 0.1873 * blue - 0.4681 * red, light + 1.8556 * blue];
    return rgb.map((level) => Math.round(255 * Math.max(0, Math.min(1, level))));
  };
}

/** `area` is where the card lies, as shares of the picture. */
export function readCard(pixel, { width, height }, area = { x: 0, y: 0, width: 1, height: 1 }) {
  const at = (u, v) =>
    pixel(Math.floor((area.x + u * area.width) * width), Math.floor((area.y + v * area.height) * height));
  let tick = 0;
  for (let i = 0; i < BITS; i++) if (at((i + 0.5) / BITS, 0.75)[1] > 127) tick += 1 << i;
  return { tick, pixel, patches: PATCHES.map((_, i) => at((i + 0.5) / PATCHES.length, 0.25)) };
}

export async function readImage(blob, area) {
  const image = await createImageBitmap(blob);
  const { width, height } = image;
  return { width, height, ...readCard(pixelsOf(image, image), image, area) };
}

/** The patches have their colours, in their order and at the top. */
export function expectCard({ patches }, tolerance = 4) {
  patches.forEach((rgb, i) => expectColor(rgb, PATCHES[i], tolerance));
}

/** Decodes a whole MP4 or WebM. `only` picks the frames whose pixels are read, from their index and number. */
export async function decode(blob, { area, only = () => true } = {}) {
  const input = new Input({ source: new BlobSource(blob), formats: ALL_FORMATS });
  const video = await input.getPrimaryVideoTrack();
  const audio = await input.getPrimaryAudioTrack();
  const size = { width: video.displayWidth, height: video.displayHeight };
  const { packetCount } = await video.computePacketStats();
  const frames = [];
  for await (const sample of new VideoSampleSink(video).samples()) {
    const card = only(frames.length, packetCount) && readCard(await planesOf(sample), size, area);
    frames.push({ time: sample.timestamp, ...card });
    sample.close();
  }
  const seconds = await input.computeDuration();
  const [left, right] = [0, 1].map(() => new Float32Array(Math.ceil((seconds + 1) * 48_000)));
  for await (const { buffer, timestamp } of audio ? new AudioBufferSink(audio).buffers() : [])
    [left, right].forEach((to, i) =>
      to.set(buffer.getChannelData(i), Math.max(0, Math.round(timestamp * 48_000))),
    );
  const lastSound = audio && (await new EncodedPacketSink(audio).getPacket(Infinity));
  return {
    ...{ ...size, frames, seconds, left, right },
    ticks: frames.map(({ tick }) => tick),
    codecs: [video.codec, audio?.codec],
    colorSpace: await video.getColorSpace(),
    soundStarts: left.findIndex((sample) => Math.abs(sample) > 0.1) / 48_000,
    soundEnds: lastSound && lastSound.timestamp + lastSound.duration,
  };
}

export function expectConstantRate({ frames }, fps) {
  expect(frames.map(({ time }) => Math.round(time * fps * 10) / 10)).toEqual(range(frames.length));
}

export const range = (length, first = 0, step = 1) => Array.from({ length }, (_, i) => first + i * step);

export function collector(onWrite = () => {}) {
  const sink = { chunks: [], state: 'open', blob: () => new Blob(sink.chunks) };
  sink.stream = new WritableStream({
    async write(chunk) {
      await onWrite(sink);
      sink.chunks.push(chunk);
    },
    close: () => void (sink.state = 'closed'),
    abort: () => void (sink.state = 'aborted'),
  });
  return sink;
}

/** Shows `change` each message to a worker before it is sent. Returns the workers in use that have not been ended. */
export function watchWorkers(change = () => {}) {
  const running = new Set();
  const ended = new WeakSet();
  const { postMessage, terminate } = Worker.prototype;
  Worker.prototype.postMessage = function (message, transfers) {
    if (!ended.has(this)) running.add(this);
    change(message);
    postMessage.call(this, message, transfers);
  };
  Worker.prototype.terminate = function () {
    running.delete(this);
    ended.add(this);
    terminate.call(this);
  };
  onTestFinished(() => Object.assign(Worker.prototype, { postMessage, terminate }) && undefined);
  return running;
}

export function watchFetches() {
  const spy = vi.spyOn(window, 'fetch');
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.filter(([url]) => String(url).includes('ffmpeg-core')).length;
}
