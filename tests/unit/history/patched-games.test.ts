import { Loaded, Sprite, Transform, component, defineGame, every, pixels, resource } from 'tandem-engine';
import { animate, motion, thenSet, tweenTo, wait, waitFor } from 'tandem-engine/motion';
import { BodyShape, RigidBody, physics } from 'tandem-engine/physics';
import { currentScene, popScene, pushScene, scenes } from 'tandem-engine/scenes';
import { SheetSprite, gridSheet, sheets } from 'tandem-engine/sheets';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, test } from 'vitest';

const art = (options) => pixels({ width: 64, height: 16, data: new Uint8Array(4096) }, options);
const Log = resource('Log', { ticks: 0, loads: 0 });
const count = (world) => world.resource(Log).ticks++;
const start = (parts) => simulate(defineGame({ capacity: 64, ...parts }));

async function saveOf(parts) {
  const sim = await start(parts);
  await sim.loadAssets();
  return sim.step(10).save();
}
const patch = async (before, after) => (await start(after)).load(await saveOf(before));

describe('a plugin that the save has never met', () => {
  test('sets itself up once, and those that it has met do not', async () => {
    const plugin = (name) => ({ name, setup: (world) => (world.resource(Log).loads += name.length) });
    const after = { plugins: [plugin('a'), plugin('bb')] };
    const sim = await patch({ plugins: [plugin('a')] }, after);
    expect(sim.world.resource(Log).loads).toBe(3);
    expect((await sim.load(await sim.save())).world.resource(Log).loads).toBe(3);
  });

  test('enters its first scene, if it is scenes()', async () => {
    const { world } = (await patch({}, { plugins: [scenes({ level: { systems: [count] } })] })).step(5);
    expect([currentScene(world), world.resource(Log).ticks > 0]).toEqual(['level', true]);
  });
});

test.each([[[]], [[physics({ gravity: { y: 500 } })]]])(
  "gravity is the running code's, not the save's",
  async (plugins) => {
    const sim = await patch({ plugins }, { plugins: [physics({ gravity: { y: -1000 } })] });
    const body = sim.world.spawn(RigidBody, BodyShape({ radius: 5 }));
    expect(sim.step(30).world.get(body, Transform).y).toBeCloseTo(-125, -1);
  },
);

test('an asset that an open scene has gained is ready in its next tick', async () => {
  const using = (names) => ({
    assets: Object.fromEntries(names.map((name) => [name, art({ lazy: true })])),
    plugins: [
      scenes({
        level: { assets: names, systems: [count, (world) => names.map((name) => world.assets.get(name))] },
      }),
    ],
  });
  const sim = await patch(using(['a']), using(['a', 'b']));
  const { ticks } = sim.world.resource(Log);
  expect(sim.step().world.resource(Log).ticks).toBe(ticks + 1);
});

describe('a save that uses what is gone', () => {
  const inScene = (name) => ({ plugins: [scenes({ [name]: { systems: [count] } })] });
  const playing = (clip) => ({
    plugins: [sheets()],
    assets: { sheet: gridSheet(art(), { width: 16, height: 16, clips: { [clip]: { from: 0, to: 2 } } }) },
    setup: (world) => world.spawn(SheetSprite({ sheet: 'sheet', clip })),
  });
  function tweening(field) {
    const Glow = component('Glow', { [field]: 0 });
    const tween = tweenTo(Glow, { [field]: 1 }, { seconds: 1 });
    return { plugins: [motion()], setup: (world) => animate(world, world.spawn(Glow), tween) };
  }

  const setting = (assets, part, steps) => ({
    plugins: [sheets(), motion()],
    assets,
    setup: (world) => animate(world, world.spawn(part), steps),
  });
  const sheetWith = (...clips) =>
    gridSheet(art(), {
      width: 16,
      height: 16,
      clips: Object.fromEntries(clips.map((clip) => [clip, { from: 0, to: 1 }])),
    });
  const idle = SheetSprite({ sheet: 'sheet', clip: 'idle' });
  const settingClip = (clip) =>
    setting(
      { sheet: sheetWith('idle', clip) },
      idle,
      [clip, 'idle'].map((clip) => [waitFor(Loaded), thenSet(SheetSprite, { clip })]),
    );
  const settingImage = (image) => setting({ [image]: art() }, Sprite, [wait(1), thenSet(Sprite, { image })]);

  test('is not one whose sequence will set a sheet and then its clip', async () => {
    const steps = [
      wait(0.5),
      thenSet(SheetSprite, { sheet: 'other' }),
      thenSet(SheetSprite, { clip: 'boom' }),
    ];
    const parts = setting({ sheet: sheetWith('idle'), other: sheetWith('boom') }, idle, steps);
    const { world } = (await patch(parts, parts)).step(30);
    expect(world.get(world.single(SheetSprite), SheetSprite).clip).toBe('boom');
  });

  test.each([
    ['a scene', inScene],
    ['a clip', playing],
    ['a tweened field', tweening],
    ['a clip that a sequence will set', settingClip],
    ['an image that a sequence will set', settingImage],
  ])('is refused by the name of %s, and the running game is untouched', async (_, make) => {
    const sim = (await start(make('fresh'))).step(3);
    const hash = sim.hash();
    await expect(sim.load(await saveOf(make('stale')))).rejects.toMatchObject({
      code: 'file',
      message: expect.stringMatching(/stale.*migrate/s),
    });
    expect(sim.hash()).toBe(hash);
  });

  test('loads once migrate has dealt with it', async () => {
    function migrate({ components, resources }) {
      for (const open of resources.Scenes?.stack ?? []) open.name = 'fresh';
      for (const sprite of components.SheetSprite?.values() ?? []) sprite.clip = 'fresh';
    }
    const saves = { version: 2, migrate };
    const level = await patch(inScene('stale'), { ...inScene('fresh'), saves });
    const { ticks } = level.world.resource(Log);
    expect(level.step(5).world.resource(Log).ticks).toBe(ticks + 5);
    const { world } = (await patch(playing('stale'), { ...playing('fresh'), saves })).step(5);
    expect(world.get(world.single(SheetSprite), SheetSprite).clip).toBe('fresh');
  });
});

describe('Loaded', () => {
  const hear = (world) => (world.resource(Log).loads += world.events(Loaded).length);

  test('is heard once after a load, also in the replay, and not after a restore', async () => {
    const sim = await patch({ systems: [hear] }, { systems: [hear] });
    const snapshot = sim.step(3).snapshot();
    const replay = await simulate(defineGame({ capacity: 64, systems: [hear] }), {
      replay: await sim.saveReplay(),
    });
    expect((await replay.play()).world.resource(Log).loads).toBe(1);
    expect(sim.restore(snapshot).step(3).world.resource(Log).loads).toBe(1);
  });

  test('waits for a paused scene and for a system under every(), and changes no hash meanwhile', async () => {
    const parts = {
      plugins: [scenes({ level: { systems: [hear] }, pause: {} })],
      systems: [{ name: 'slow', run: hear, when: every(1) }],
    };
    const old = await start(parts);
    pushScene(old.world, 'pause');
    const sim = await (await start(parts)).load(await old.step(5).save());
    expect(sim.step(5).hash()).toBe(old.step(5).hash());
    popScene(sim.world);
    expect(sim.step(200).world.resource(Log).loads).toBe(2);
  });
});
