import { data, defineGame, event, every, onRemoved, pixels, resource, tag } from 'tandem-engine';
import {
  SceneEntered,
  SceneExited,
  goToScene,
  inScene,
  popScene,
  pushScene,
  scenes,
} from 'tandem-engine/scenes';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import { describe, expect, test } from 'vitest';

const [Ping, Rare] = [event('Ping'), event('Rare')];
const Heard = resource('Heard', { all: data([]) });
const emitTick = (world) => world.emit(Ping, world.tick);
const listener = (who = '') =>
  function listen(world) {
    world.resource(Heard).all.push(...world.events(Ping).map((ping) => (who ? `${who} ${ping}` : ping)));
  };
const heard = (sim) => sim.world.resource(Heard).all;
const upTo = (last) => Array.from({ length: last }, (_, i) => i + 1);
const gameOf = (game) => defineGame({ capacity: 16, ...game });

describe('a system that runs now and then', () => {
  const paced = { run: listener(), when: every(0.5) };

  test.each([
    ['after the emitter', { systems: [emitTick, paced] }, 600],
    ['before it', { systems: [paced, emitTick] }, 599],
    ['in a scene', { plugins: [scenes({ level: { systems: [emitTick, paced] } })] }, 600],
    [
      'in a stage with a pace',
      {
        stages: [{ name: 'slow', after: 'update', when: every(0.5) }],
        systems: [emitTick, { run: listener(), stage: 'slow' }],
      },
      600,
    ],
    [
      'with a pace of its own',
      { systems: [emitTick, { run: listener(), when: ({ tick }) => tick % 30 === 0, keepsEvents: true }] },
      600,
    ],
  ])('hears every event once, %s', async (_, game, count) => {
    expect(heard((await simulate(gameOf(game))).step(600))).toEqual(upTo(count));
  });

  test('also across a save, and a restore at any tick', async () => {
    const game = gameOf({ systems: [emitTick, paced] });
    const sim = await (await simulate(game)).load(await (await simulate(game)).step(45).save());
    expect(heard(sim.step(15))).toEqual(upTo(60));
    await checkDeterminism(game, { ticks: 70 });
  });

  test('hears nothing of the time in which another condition had it switched off', async () => {
    const isOn = ({ tick }) => tick > 30;
    for (const when of [
      [isOn, every(0.5)],
      [every(0.5), isOn],
    ]) {
      const sim = await simulate(gameOf({ systems: [emitTick, { run: listener(), when }] }));
      expect(heard(sim.step(60))).toEqual(upTo(60).slice(30));
    }
  });

  test('keeps few events of a type that it does not read, and says so if it then does', async () => {
    const flood = (world) => upTo(100).forEach(() => world.emit(Rare));
    const fickle = {
      name: 'fickle',
      run: (world) => world.tick > 60 && world.events(Rare),
      when: every(0.5),
    };
    const sim = (await simulate(gameOf({ systems: [flood, fickle] }))).step(89);
    expect(
      JSON.stringify(sim.snapshot().resources, (_, v) => (v instanceof Map ? [...v] : v)).length,
    ).toBeLessThan(2000);
    expect(() => sim.step()).toThrow(/"fickle" threw .*More Rare events .* Read them in every turn/);
  });
});

describe("the page's message to a paused scene", () => {
  const late = { run: listener('late'), stage: 'late' };
  const start = async (pause = {}, more = {}) => {
    const level = { systems: [listener('update'), late] };
    const sim = await simulate(gameOf({ plugins: [scenes({ level, pause })], ...more }));
    pushScene(sim.world, 'pause');
    return sim;
  };

  test.each([0, 1, 2, 3, 4, 5, 6])(
    'reaches each of its systems once, when it is sent after %i ticks',
    async (tick) => {
      const sim = await start();
      for (let i = 0; i < 9; i++) {
        if (i === tick) sim.send(Ping, 'hello');
        if (i === 4) popScene(sim.world);
        sim.step();
      }
      expect(heard(sim).toSorted()).toEqual(['late hello', 'update hello']);
    },
  );

  test('waits for a system that is inScene() too, but the events of the pause do not', async () => {
    const systems = [{ run: listener('own'), when: inScene('level') }];
    const sim = (
      await start({ systems: [(world) => world.tick === 4 && emitTick(world)] }, { systems })
    ).step(3);
    popScene(sim.send(Ping, 'hello').step(3).world);
    expect(heard(sim.step(3)).toSorted()).toEqual(['late hello', 'own hello', 'update hello']);
  });

  test('does not wait if the pause screen has dealt with it', async () => {
    const sim = (await start({ systems: [listener('pause')] })).step(3);
    popScene(sim.send(Ping, 'toggle').step(3).world);
    expect(heard(sim.step(3))).toEqual(['pause toggle']);
  });

  test('ends with the scene', async () => {
    const sim = (await start()).step(3);
    goToScene(sim.send(Ping, 'hello').step().world, 'level');
    expect(heard(sim.step(3))).toEqual([]);
  });

  test('waits for a scene that is loading', async () => {
    const assets = { dot: pixels({ width: 1, height: 1, data: new Uint8Array(4) }, { lazy: true }) };
    const plugins = [scenes({ level: { assets: ['dot'], systems: [listener()] } })];
    const sim = (await simulate(gameOf({ assets, plugins }))).send(Ping, 'hello').step(3);
    await sim.loadAssets();
    expect(heard(sim.step(3))).toEqual(['hello']);
  });
});

test.each([goToScene, pushScene])('a new scene hears only what follows its entry', async (change) => {
  const Doomed = tag('Doomed');
  const names = [];
  const old = {
    enter: (world) => world.spawn(Doomed),
    exit: (world) => world.emit(Ping, 'exit'),
    systems: [{ run: (world) => world.emit(Ping, 'old'), stage: 'physics' }],
  };
  const note = (world) => names.push(...[SceneExited, SceneEntered].flatMap((type) => world.events(type)));
  const next = {
    enter: (world) => world.emit(Ping, 'enter'),
    systems: [listener('update'), { run: listener('late'), stage: 'late' }, note],
  };
  const hooks = [onRemoved(Doomed, (world) => world.emit(Ping, 'hook'))];
  const sim = (await simulate(gameOf({ hooks, plugins: [scenes({ old, next })] }))).step(3);
  change(sim.world, 'next');
  expect(heard(sim.step(5))).toEqual(['late enter', 'update enter']);
  expect(names.map(({ name }) => name)).toEqual(change === goToScene ? ['old', 'next'] : ['next']);
});

test("the first scene hears the game's setup", async () => {
  const plugins = [scenes({ level: { systems: [listener()] } })];
  expect(heard((await simulate(gameOf({ plugins, setup: emitTick }))).step(2))).toEqual([0]);
});
