import { LoopingSound } from 'tandem-engine';
import * as A from 'tandem-engine/audio';
import { expect, test } from 'vitest';
import { server } from 'vitest/browser';
import { launch } from '../support/stage';
import { CENTERED, listen } from './page/listen';
import { spy } from './page/support';
import { tones, wav } from './page/wav';

// WebKit on Linux refuses some streams from blobs at random, and gives Web Audio every stream at its own pitch.
const isWebKit = server.browser === 'webkit';

test.each(isWebKit ? [false] : [false, true])(
  'a handle fades, loops between points and follows a restore; streamed: %s',
  async (stream) => {
    const decoded = spy(BaseAudioContext.prototype, 'decodeAudioData');
    // An intro, the loop, and an ending that must not be reached.
    const tune = A.audioFile(tones([30, 1000], [0.5, 2000], [30, 3000]), {
      stream,
      loopStart: 30,
      loopEnd: 30.5,
    });
    const { app, order, expectToHear } = await listen({}, { assets: { tune }, plugins: [A.audio()] });
    expect(decoded).toHaveBeenCalledTimes(stream ? 2 : 3);
    const on = (change) => order((world) => change(world, world.single(A.Sound)));
    await order((world) => A.playMusic(world, 'tune', { fade: 0 }));
    await expectToHear({ right: CENTERED, kilohertz: 1 });
    const intro = await app.snapshot();
    await on((world, sound) => world.set(sound, A.Sound, { time: 30.3 }));
    await expectToHear({ kilohertz: 2 });
    await on((world, sound) => A.fadeSound(world, sound, 0.5, 0.4));
    await expectToHear({ right: CENTERED / 2, kilohertz: 2 });
    await app.restore(intro);
    await expectToHear({ right: CENTERED, kilohertz: 1 });
    await on((world, sound) => A.stopSound(world, sound));
    await expectToHear({ right: 0 });
    expect(app.stats.voices).toBe(0);
  },
);

test('a group is filtered, and ducks under another for as long as that sounds', async () => {
  const plugins = [A.audio({ ducking: [{ group: 'music', under: 'voice', volume: 0.2, release: 0.1 }] })];
  const { order, expectToHear } = await listen({}, { plugins });
  await order((world) => world.spawn(LoopingSound({ sound: 'blip', pan: -1 })));
  await order((world) => A.setLowPass(world, 'music', 1000, { fade: 0 }));
  await expectToHear({ left: CENTERED });
  await order((world) => world.spawn(LoopingSound({ sound: 'tone', group: 'voice', pan: 1 })));
  await expectToHear({ left: CENTERED * 0.2, right: 0.5 });
  await order((world) => world.despawn(world.query(LoopingSound)[1]));
  await order((world) => A.setLowPass(world, 'music', null, { fade: 0 }));
  await expectToHear({ left: 0.5, right: 0 });
});

test.skipIf(isWebKit)(
  'a stream plays from its URL, waits with a pause, and is named if it is missing',
  async () => {
    const played = spy(HTMLMediaElement.prototype, 'play');
    const from = (url) => ({ assets: { tune: A.audioFile(url, { stream: true, duration: 30 }) } });
    const { app, order, expectToHear } = await listen({}, from(URL.createObjectURL(new Blob([wav(30)]))));
    await order((world) => world.playSound('tune', { pitch: 2 }));
    await expectToHear({ right: CENTERED, kilohertz: 2 });
    const [element] = played.mock.contexts;
    await app.pause();
    await expect.poll(() => element.paused).toBe(true);
    app.resume();
    await expect.poll(() => element.paused).toBe(false);
    app.destroy();
    expect(element.getAttribute('src')).toBe(null);
    await expect(launch(from('/no-such-music.mp3'), { onError() {} })).rejects.toThrow(
      /"tune".*it is missing/,
    );
  },
);

test.runIf(isWebKit)('streamed music begins long after the last gesture', async () => {
  const played = spy(HTMLMediaElement.prototype, 'play');
  const tune = A.audioFile('/sandbox/dungeon/assets/halls.wav', { stream: true, duration: 16.8 });
  const { order } = await listen({}, { assets: { tune }, plugins: [A.audio()] });
  await expect.poll(() => navigator.userActivation.isActive).toBe(false);
  await order((world) => A.playMusic(world, 'tune', { fade: 0 }));
  await expect.poll(() => played.mock.contexts[0]?.currentTime).toBeGreaterThan(0.1);
});
