import {
  Collider,
  Rectangle,
  Transform,
  Velocity,
  Visibility,
  childOf,
  collisions,
  contactsStarted,
  defineGame,
  event,
  fileAsset,
  tag,
} from 'tandem-engine';
import { Emitter, countParticles, particles } from 'tandem-engine/particles';
import {
  Persistent,
  currentScene,
  goToScene,
  inScene,
  loadingProgress,
  openScenes,
  popScene,
  pushScene,
  sceneData,
  sceneOf,
  scenes,
} from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const [Menu, Hero, Shot] = ['Menu', 'Hero', 'Shot'].map((name) => tag(name));
const file = (source = new Uint8Array(1)) =>
  fileAsset('file', source, { lazy: true }, async (bytes) => bytes);
const play = (list, options = {}, more = {}) =>
  simulate(defineGame({ capacity: 256, ...more, plugins: [scenes(list, options), ...(more.plugins ?? [])] }));

test('a scene takes its entities and their particles with it, but not those of setup or persistent ones', async () => {
  const log = [];
  const sim = await play(
    {
      title: {
        enter(world) {
          world.spawn(Menu, Emitter({ burst: 5 }));
          world.spawn(childOf(world.spawn(Hero, Persistent)));
        },
        exit: (world) => log.push(`exit with ${world.query(Menu).length}`),
        systems: [(world) => world.spawn(Shot)],
      },
      level: { enter: (_, data) => log.push(`enter ${data.number}`) },
    },
    {},
    { setup: (world) => world.spawn(Transform), plugins: [particles()] },
  );
  const { world } = sim;
  expect(sceneOf(world, world.single(Menu))).toBe('title');
  expect(goToScene(sim.step(3).world, 'level', { data: { number: 2 } })).toBe(true);
  expect(goToScene(world, 'title')).toBe(false);
  sim.step(3);
  expect(log).toEqual(['exit with 1', 'enter 2']);
  expect([world.entityCount, countParticles(world), sceneData(world, 'level')]).toEqual([
    3,
    0,
    { number: 2 },
  ]);
  expect(sceneOf(world, world.single(Hero))).toBe(null);
});

test('a pause stops the scene below, which misses no contact and goes on at its own speed', async () => {
  let [hits, turns] = [0, 0];
  const sim = await play(
    {
      level: {
        enter(world) {
          world.spawn(Hero, Velocity({ x: 120 }), Collider({ radius: 1 }));
          world.spawn(Transform({ x: 2.5 }), Collider({ radius: 1, sensor: true }));
          world.timeScale = 0.5;
        },
        systems: [(world) => (hits += [...contactsStarted(world, Hero)].length)],
      },
      pause: { enter: (world) => world.spawn(Menu) },
    },
    {},
    { plugins: [collisions()], systems: [{ run: () => turns++, when: inScene('level') }] },
  );
  const { world } = sim;
  const x = () => world.get(world.single(Hero), Transform).x;
  pushScene(world, 'pause');
  sim.step(30);
  expect([openScenes(world), x(), hits, turns]).toEqual([['level', 'pause'], 1, 1, 2]);
  popScene(world);
  sim.step(11);
  expect([currentScene(world), x(), world.query(Menu).length, popScene(world)]).toEqual([
    'level',
    11,
    0,
    false,
  ]);
});

test('under a scene that does not pause, each keeps what it spawns', async () => {
  const sim = await play({
    level: { systems: [(world) => world.spawn(Shot)] },
    hud: { pauses: false, systems: [(world) => world.spawn(Menu)] },
  });
  pushScene(sim.world, 'hud');
  expect(sim.step(5).world.query(Menu)).toHaveLength(4);
  popScene(sim.world);
  expect([sim.step().world.query(Menu).length, sim.world.query(Shot).length]).toEqual([0, 6]);
});

test("a scene's timers end with it", async () => {
  const Beat = event('Beat');
  const beat = (name) => (world) => world.timers.every(1 / 60, Beat, name);
  const list = { level: { enter: beat('level') }, hud: { enter: beat('hud'), pauses: false } };
  const sim = await play(list, {}, { setup: beat('game') });
  const after = (change, name) => (change(sim.world, name), sim.step(2).world.events(Beat).toSorted());
  expect(after(pushScene, 'hud')).toEqual(['game', 'hud', 'level']);
  expect(after(popScene)).toEqual(['game', 'level']);
  expect(after(goToScene, 'level')).toEqual(['game', 'level']);
});

test('a fade covers the change, and leaves nothing behind', async () => {
  const sim = await play({ a: {}, b: {} }, { fade: 4 / 60 });
  const { world } = sim;
  goToScene(world, 'b');
  const cover = () => world.query(Visibility).map((e) => world.get(e, Visibility).opacity)[0] ?? 0;
  const frames = Array.from({ length: 8 }, () => `${currentScene(sim.step().world)} ${cover()}`);
  expect(frames).toEqual(['a 0.25', 'a 0.5', 'a 0.75', 'b 1', 'b 0.75', 'b 0.5', 'b 0.25', 'b 0']);
  expect(world.entityCount).toBe(0);
});

test('a scene waits behind a bar for its assets, and only unused ones are released', async () => {
  const assets = { shared: file(), one: file(), two: file() };
  const level = { assets: (name = 'one') => [assets.shared, name] };
  const sim = await play({ level }, {}, { assets });
  const { world } = sim;
  expect([currentScene(world), loadingProgress(world)]).toEqual([null, 0]);
  await sim.loadAssets();
  goToScene(sim.step().world, 'level', { data: 'two' });
  const time = sim.step(2).world.time;
  const [, track, bar] = sim
    .step(5)
    .world.query(Rectangle)
    .map((e) => world.get(e, Rectangle).width);
  expect([bar / track, loadingProgress(world), world.time]).toEqual([0.5, 0.5, time]);
  await sim.loadAssets();
  sim.step();
  expect(Object.keys(assets).map((name) => world.assets.status(name))).toEqual([
    'ready',
    'unloaded',
    'ready',
  ]);
  expect([world.entityCount, world.timeScale]).toEqual([0, 1]);
});

test('assets that fail wait for a press to be tried again, or else reach the handler', async () => {
  const failures = [];
  for (const onLoadError of [undefined, (_, ...failure) => failures.push(failure)]) {
    const sim = await play(
      { title: {}, level: { assets: ['map'] } },
      { onLoadError },
      { assets: { map: file('missing.bin') } },
    );
    goToScene(sim.world, 'level');
    await sim.step(3).loadAssets();
    if (!onLoadError) {
      const seen = ({ world }) => [currentScene(world), world.timeScale, world.assets.status('map')];
      expect(seen(sim.step(20))).toEqual(['title', 0, 'failed']);
      expect(seen(sim.press('Enter').step())).toEqual(['title', 0, 'loading']);
    } else
      expect([currentScene(sim.step().world), sim.world.timeScale, failures]).toEqual([
        'title',
        1,
        [['level', ['map']]],
      ]);
  }
});

test('systems keep their order, and names are checked', async () => {
  const order = [];
  const first = () => order.push(1);
  const sim = await play({
    level: { systems: [{ run: () => order.push(2), after: first, atStart: true }, first] },
  });
  expect(sim.step() && order).toEqual([2, 1, 2]);
  expect(() => goToScene(sim.world, 'levle')).toThrow(/no scene named "levle". Use one of: level/);
  expect(() => scenes({ level: { update() {} } })).toThrow(/scene option named "update"/);
});

test('restoring at any tick and going on equals never stopping', async () => {
  const wander = (world) => {
    world.spawn(Velocity({ x: world.random.next() }));
    if (world.random.chance(0.2))
      world.random.pick([goToScene, pushScene])(world, world.random.pick(['a', 'b', 'c']));
    if (world.random.chance(0.1)) popScene(world);
  };
  const list = {
    a: { systems: [wander] },
    b: { systems: [wander] },
    c: { systems: [wander], pauses: false },
  };
  const [unbroken, ...relay] = await Promise.all([0, 1, 2].map(() => play(list, { fade: 0.05 })));
  for (let tick = 0; tick < 120; tick++) relay.reverse()[0].restore(relay[1].step().snapshot());
  expect(relay[0].hash()).toBe(unbroken.step(120).hash());
});

test.each([4, 5, 6])(
  'a pause at tick %i does not cost the exit that is reached at tick 5',
  async (pauseAt) => {
    const systems = [
      (world) => world.tick === pauseAt && pushScene(world, 'pause'),
      (world) => world.tick === 5 && goToScene(world, 'over'),
    ];
    const sim = await play({ level: { systems }, pause: {}, over: {} });
    expect([openScenes(sim.step(10).world), sim.world.timeScale]).toEqual([['over'], 1]);
  },
);

test.each([6, 9])('a hit-stop that ends at tick %i, under a pause, stays ended after it', async (endAt) => {
  const script = {
    3: (world) => (world.timeScale = 0),
    5: (world) => pushScene(world, 'pause'),
    [endAt]: (world) => (world.timeScale = 1),
    20: popScene,
  };
  const sim = await play({ level: {}, pause: {} }, {}, { systems: [(world) => script[world.tick]?.(world)] });
  expect(sim.step(19).world.time).toBe(3 / 60);
  expect([currentScene(sim.step(2).world), sim.world.timeScale]).toEqual(['level', 1]);
});

test('a persistent entity outlives a parent that ends with its scene, and stays where it was', async () => {
  const enter = (world) =>
    world.spawn(Hero, Persistent, Transform({ x: 2 }), childOf(world.spawn(Transform({ x: 30 }))));
  const sim = await play({ level: { enter, systems: [(world) => goToScene(world, 'next')] }, next: {} });
  const { world } = sim.step(2);
  const hero = world.single(Hero);
  expect([currentScene(world), world.parent(hero), world.get(hero, Transform).x]).toEqual(['next', null, 32]);
});
