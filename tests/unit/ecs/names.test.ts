import { Collider, Transform, collisions, component, defineGame, event, resource, tag } from 'tandem-engine';
import { animate, motion, tweenTo } from 'tandem-engine/motion';
import { goToScene, scenes } from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { Changed, Toggle, ui } from 'tandem-engine/ui';
import { afterEach, expect, test } from 'vitest';
import { definitions } from '../../../src/ecs/schema';

// Unit tests share a process, and the games of other files must not find these.
const declared = definitions.length;
afterEach(() => void definitions.splice(declared));

test("a game's tag is not the engine's of the same name", async () => {
  const Persistent = tag('Persistent');
  const first = { enter: (world) => world.spawn(Persistent) };
  const sim = await simulate(defineGame({ plugins: [scenes({ first, second: {} })] }));
  goToScene(sim.world, 'second');
  expect(sim.step().world.query(Persistent)).toEqual([]);
});

test("a game's event is not the engine's of the same name", async () => {
  const [Own, UiChanged] = [event('Changed'), event('UiChanged')];
  const sim = await simulate(defineGame({ plugins: [ui()], setup: (world) => world.spawn(Toggle) }));
  const { world } = sim.step().click(sim.world.single(Toggle)).step();
  expect([Changed, Own, UiChanged].map((type) => world.events(type).length)).toEqual([1, 0, 0]);
});

test("a game's resource and component live beside the engine's, in tweens, saves and migrations", async () => {
  const Timers = resource('Timers', { fuse: 3 });
  const Own = component('Transform', { x: 0 });
  const Ring = event('Ring');
  const rules = {
    plugins: [motion(), collisions()],
    setup(world) {
      world.resource(Timers).fuse = 5;
      world.timers.after(9, Ring);
      const entity = world.spawn(Own, Collider({ radius: 1 }));
      animate(world, entity, [
        tweenTo(Own, { x: 1 }, { seconds: 1 }),
        tweenTo(Transform, { x: 2 }, { seconds: 1 }),
      ]);
    },
  };
  const migrate = ({ components }) => {
    for (const row of components.Collider.values()) row.radius = 4;
    for (const row of components['tandem:Transform'].values()) row.y = 7;
  };
  const save = await (await simulate(defineGame(rules))).step(30).save();
  const later = await simulate(defineGame({ ...rules, saves: { version: 2, migrate } }));
  const { world } = (await later.load(save)).step(90);
  const entity = world.single(Own);
  expect([world.resource(Timers).fuse, world.timers.remaining(1)]).toEqual([5, 7]);
  expect([world.get(entity, Own).x, world.get(entity, Collider).radius]).toEqual([1, 4]);
  expect(world.get(entity, Transform)).toMatchObject({ x: 2, y: 7 });
});

test('everything that the engine declares has its prefix', () => {
  const sources = import.meta.glob('../../../src/**/*.ts', { query: '?raw', import: 'default', eager: true });
  const declaration = /=\s+(?:\w+\(\s*)?(?:component|tag|resource|event)(?:<[^;]*?>)?\(\s*'([^']+)'/g;
  const names = Object.values(sources).flatMap((text) =>
    [...text.matchAll(declaration)].map((match) => match[1]),
  );
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name) => !name.startsWith('tandem:'))).toEqual([]);
});

const withLayers = (...layers) => collisions({ layers });
const bringing = (name, plugin) => ({ name, plugins: [plugin] });

test.each([
  ['listed twice', [withLayers('a'), withLayers('b')]],
  ['brought twice', [bringing('one', withLayers('a')), bringing('two', withLayers('b'))]],
])('a plugin that is %s with different options is refused', async (_, plugins) => {
  await expect(simulate(defineGame({ plugins }))).rejects.toThrow(
    'collisions() twice, with different options',
  );
});

test.each([
  ['after a bare copy', [collisions(), withLayers('a')]],
  ['twice', [withLayers('a'), withLayers('a')]],
  ['by another plugin', [collisions(), bringing('one', withLayers('a'))]],
  ["over another plugin's", [bringing('one', withLayers('b')), withLayers('a')]],
])('options count when they are given %s', async (_, plugins) => {
  const { world } = await simulate(defineGame({ plugins }));
  expect(world.get(world.spawn(Collider({ radius: 1, layer: 'a' })), Collider).layer).toBe('a');
});
