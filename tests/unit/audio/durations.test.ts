// Each fixture is a tone of 0.3 s, which ffmpeg has encoded.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineGame } from 'tandem-engine';
import { audioFile } from 'tandem-engine/audio';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { readSoundHeader } from '../../../src/assets/audio/read-header';
import { wav } from '../../browser/page/wav';

const fixture = (name) =>
  new Uint8Array(readFileSync(join(import.meta.dirname, '../../fixtures/sounds', name)));
const joined = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));
const open = async (file, options) =>
  (await simulate(defineGame({ assets: { tone: audioFile(file, options) } }))).world.assets.get('tone');

const EXACT = ['cbr.mp3', 'vbr-mono.mp3', 'looped.ogg', 'tone.opus', 'tone.flac', 'tone.m4a', 'deep.wav'];
/** These do not say how much their encoder added. */
const PADDED = ['no-notes.mp3', 'tone.webm', 'adpcm.wav'];

test.each(EXACT)('%s lasts as long as what was encoded', (name) => {
  expect(readSoundHeader(fixture(name)).duration).toBeCloseTo(0.3, 6);
});

test.each(PADDED)('%s lasts as long as what was encoded, with its padding', (name) => {
  const { duration } = readSoundHeader(fixture(name));
  expect(duration).toBeGreaterThanOrEqual(0.3);
  expect(duration).toBeLessThan(name === 'adpcm.wav' ? 0.52 : 0.35);
});

const guitar = join(process.env.TANDEM_SAMPLES ?? '', 'audio/Mysterious acoustic guitar.ogg');
test.skipIf(!existsSync(guitar))('a real piece of music has the samples that ffmpeg decodes', () => {
  expect(readSoundHeader(readFileSync(guitar)).duration).toBe(1592348 / 192000);
});

test('tags, padding and junk around an MP3 change nothing', () => {
  const tag = joined('ID3', [3, 0, 0, 0, 0, 1, 0], new Uint8Array(128).fill(0xff));
  const file = joined(tag, fixture('cbr.mp3'), 'APETAGEX', new Uint8Array(300).fill(0xff));
  expect(readSoundHeader(file).duration).toBeCloseTo(0.3, 6);
});

test('a WAV file whose recorder left no size, or a wrong one, has the samples that are there', () => {
  for (const size of [0, 0xffffffff]) {
    const file = wav(0.5);
    new DataView(file.buffer).setUint32(40, size, true);
    expect(readSoundHeader(file).duration).toBe(0.5);
  }
});

test('loop points come from the options, or else from the file', async () => {
  const loop = new Uint32Array(16);
  loop.set([60]);
  loop.set([1, 0, 0, 0, 12_000, 35_999], 8);
  expect((await open(joined(wav(1), 'smpl', new Uint8Array(loop.buffer)))).points).toEqual([0.25, 0.75]);
  expect((await open(fixture('looped.ogg'))).points).toEqual([0.1, 0.25]);
  expect((await open(fixture('tone.flac'))).points).toEqual([0.05, 0.25]);
  expect((await open(fixture('looped.ogg'), { loopStart: 0.2 })).points).toEqual([0.2, 0.3]);
  expect((await open(wav(1))).points).toEqual([0, 1]);
});

test('a file or a loop that cannot be used is refused with its name and the cause', async () => {
  await expect(open(joined('not a sound'))).rejects.toThrow(/"tone".*not a WAV, MP3.*`duration`/);
  await expect(open(fixture('tone.m4a').subarray(0, 200))).rejects.toThrow(/"tone".*cut short/);
  await expect(open(wav(1), { loopStart: 44_100 })).rejects.toThrow(/lasts 1.000 s.*in seconds/);
  expect(() => audioFile('a.mp3', { loopEnd: NaN })).toThrow('`loopEnd` is NaN');
  expect((await open(joined('not a sound'), { duration: 2 })).duration).toBe(2);
});

test('a stream with a duration is not fetched by the game', async () => {
  expect((await open('no-such-file.mp3', { stream: true, duration: 90 })).duration).toBe(90);
  await expect(open('no-such-file.mp3', { stream: true })).rejects.toThrow('there is no file');
});

test.each([...EXACT, ...PADDED])('%s, cut or damaged, gives a duration or a message', (name) => {
  const whole = fixture(name);
  for (let at = 0; at < whole.length; at += at < 100 ? 1 : 37) {
    for (const file of [whole.subarray(0, at), whole.with(at, 0), whole.with(at, 255)]) {
      let outcome;
      try {
        outcome = readSoundHeader(file).duration > 0 && 'Export';
      } catch (error) {
        outcome = error.message;
      }
      if (!outcome.includes('Export')) expect.fail(`At byte ${at}: ${outcome}`);
    }
  }
});
