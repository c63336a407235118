import * as T from 'tandem-engine';
import * as A from 'tandem-engine/audio';
import { goToScene, scenes } from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { needsNewVoice } from '../../../src/frame/playhead';
import { currentMix } from '../../../src/systems/core/audio/looping-sound';
import { wav } from '../../browser/page/wav';

const assets = {
  shot: A.audioFile(wav(0.5)),
  town: A.audioFile(wav(1), { loopStart: 0.25, loopEnd: 0.75 }),
  cave: A.audioFile(wav(1), { stream: true }),
  late: A.audioFile(wav(0.5), { lazy: true }),
  plain: T.sound(wav(0.1)),
};
const start = (more) => simulate(T.defineGame({ assets, plugins: [A.audio()], ...more }));
const volumes = (sim) => Object.fromEntries(sim.loops.map(({ sound, volume }) => [sound, volume]));
const near = (value) => expect.closeTo(value, 4);

test('a sound ends after its duration over its pitch, whatever the time scale, and then goes', async () => {
  const sim = await start();
  const { world } = sim;
  world.timeScale = 0;
  const entity = A.startSound(world, 'shot', { pitch: 2 });
  expect([A.soundDuration(world, 'shot'), A.isPlaying(sim.step(14).world, entity)]).toEqual([0.5, true]);
  expect(sim.step().world.events(A.SoundEnded)).toEqual([{ entity, sound: 'shot' }]);
  expect([A.isPlaying(world, entity), sim.loops.length]).toEqual([false, 1]);
  expect([sim.step(16).loops, world.entityCount]).toEqual([[], 0]);
  for (const gone of [entity, null]) A.stopSound(world, gone, { fade: 1 });
});

test('a Sound on an entity of the game leaves that entity, and waits for its asset or a pause', async () => {
  const sim = await start();
  const door = sim.world.spawn(A.Sound({ sound: 'late' }));
  sim.world.assets.load('late');
  await sim.step(60).loadAssets();
  sim.step(6).world.set(door, A.Sound, { paused: true });
  expect(sim.step(60).loops).toMatchObject([{ time: near(0.1), paused: true }]);
  A.stopSound(sim.world, door, { fade: 0.1 });
  expect([sim.step(6).loops, sim.world.isAlive(door)]).toEqual([[], true]);
  sim.world.add(door, A.Sound({ sound: 'shot' }));
  expect(volumes(sim.step())).toEqual({ shot: 1 });
});

test('a loop plays its intro once, and can be let run out', async () => {
  const sim = await start();
  const tune = A.startSound(sim.world, 'town', { loop: true });
  expect(sim.step(51).loops).toMatchObject([{ time: near(0.35), points: [0.25, 0.75], once: false }]);
  sim.world.set(tune, A.Sound, { loop: false });
  expect(sim.stepUntil((world) => world.events(A.SoundEnded).length).world.tick).toBe(90);
});

test('a fade reaches its volume in its time, under the group volumes', async () => {
  const sim = await start();
  sim.world.resource(T.Volumes).effects = 0.5;
  A.fadeSound(sim.world, A.startSound(sim.world, 'town', { loop: true }), 0.2, 1);
  expect([volumes(sim.step(30)), volumes(sim.step(30))]).toEqual([{ town: near(0.3) }, { town: near(0.1) }]);
});

test('a crossfade keeps the power constant, and takes over the group and the loop', async () => {
  const sim = await start();
  A.crossfade(sim.world, A.startSound(sim.world, 'town', { loop: true, group: 'ambience' }), 'cave');
  expect(volumes(sim.step(20))).toEqual({ town: near(Math.sqrt(0.75)), cave: near(0.5) });
  expect(sim.step(40).loops).toMatchObject([{ sound: 'cave', volume: 1, group: 'ambience', once: false }]);
});

test('music may be asked for in every tick, outlasts scenes, and turns back in mid-fade', async () => {
  const playing = (sound) => ({ systems: [(world) => A.playMusic(world, sound)] });
  const sim = await start({
    plugins: [A.audio(), scenes({ a: playing('town'), b: playing('cave'), c: {} })],
  });
  const [{ key }] = sim.step(90).loops;
  goToScene(sim.world, 'b');
  expect(volumes(sim.step(32))).toEqual({ town: near(Math.SQRT1_2), cave: near(Math.SQRT1_2) });
  goToScene(sim.world, 'a');
  goToScene(sim.step(40).world, 'c');
  expect(sim.step(5).loops).toMatchObject([{ key, volume: 1 }]);
  A.stopMusic(sim.world, { fade: 0.5 });
  expect(sim.step(30).loops).toEqual([]);
});

test('a restore and a load put a sound back at its place, in mid-fade', async () => {
  const sim = await start();
  A.playMusic(sim.world, 'town');
  const [loops, snapshot, save] = [sim.step(20).loops, sim.snapshot(), await sim.save()];
  A.stopMusic(sim.world);
  expect(sim.step(90).restore(snapshot).loops).toEqual(loops);
  expect((await sim.step(7).load(save)).loops).toEqual(loops);
});

test("the rules' sounds and filters reach a local part, which has its own too", async () => {
  const setup = (world) => (A.playMusic(world, 'town', { fade: 0 }), A.duck(world, 'music', 0.5));
  const sim = await start({ setup, local: { setup: (world) => A.playMusic(world, 'cave', { fade: 0 }) } });
  expect(sim.step(6).loops.map(({ time }) => time)).toEqual([near(0.1), near(0.1)]);
  A.duck(sim.local, 'master', 0.5, { fade: 2 });
  A.setLowPass(sim.local, 'music', 400);
  expect(currentMix(sim.local).groups).toMatchObject({
    music: { cutoff: [400, 0.3], volume: [0.25, 2] },
    voice: { cutoff: [Infinity, 0], volume: [0.5, 2] },
  });
  expect(A.groupEffects(sim.local, 'music')).toEqual({ lowPass: 400, volume: 1 });
  expect(() => A.stopSound(sim.local, sim.world.single(A.Sound))).toThrow('only they can stop');
});

test('mistakes are named', async () => {
  const { world } = await start();
  expect(() => A.startSound(world, 'plain')).toThrow(/"plain".*audioFile\(\)/);
  expect(() => A.soundDuration(world, 'late')).toThrow('is unloaded');
  expect(() => A.startSound(world, 'shot', { fade: -1 })).toThrow('`fade` is -1');
  expect(() => A.startSound(world, 'shot', { volume: NaN })).toThrow('NaN');
  expect(() => A.stopSound(world, world.spawn(T.LoopingSound))).toThrow('Sound({ loop: true })');
  expect(() => A.setLowPass(world, 'sfx', 500)).toThrow('master, music');
  expect(() => A.duck(world, 'music', 2)).toThrow('from 0 to 1');
  expect(() => A.audio({ ducking: [{ group: 'music', under: 'music' }] })).toThrow('under itself');
  const bare = (await start({ plugins: [] })).world;
  for (const use of [() => A.startSound(bare, 'shot'), () => A.duck(bare, 'music', 0)])
    expect(use).toThrow('audio()');
});

test.each([
  ['a slow game falls behind', 5, 5.02, 9, false, false],
  ['a slow game goes round the loop', 9.99, 2.01, 5, false, false],
  ['the game goes back', 5, 3, 5, false, true],
  ['the game jumps ahead', 5, 8, 5, false, true],
  ['the game catches up with what is heard', 5, 6, 14.05, false, false],
  ['an effect is started again', 0.1, 0, 0.1, true, true],
])('a voice is replaced or not when %s', (_, before, time, heard, once, expected) => {
  const loop = { media: 1, pitch: 1, points: [2, 10], once };
  expect(needsNewVoice({ ...loop, time: before }, { ...loop, time }, heard)).toBe(expected);
});
