import { Transform, childOf, resource } from 'tandem-engine';
import * as D from 'tandem-engine/3d';
import { BodyShape3D, Character3D, physics3D } from 'tandem-engine/3d/physics';
import { simulateMatch } from 'tandem-engine/testing';
import { expect, it } from 'vitest';
import { duel, verdicts } from '../../support/duel';
import { gltf } from '../../support/model-files';
import { expectNear, spawnedRig } from './support';

const H = Math.SQRT1_2;
// As from Blender or Mixamo, the armature is z-up and in centimetres: the hips' (x, y, z) is the model's (x, z, -y) / 100.
const file = gltf(({ list }) => {
  const clip = (name, times, places, turns?) => ({
    name,
    samplers: [
      { input: list(1, times), output: list(3, places) },
      { input: list(1, times), output: list(4, turns ?? times.flatMap(() => [0, 0, 0, 1])) },
    ],
    channels: ['translation', 'rotation'].map((path, sampler) => ({ sampler, target: { node: 1, path } })),
  });
  return {
    nodes: [
      { name: 'Armature', rotation: [-H, 0, 0, H], scale: [0.01, 0.01, 0.01], children: [1] },
      { name: 'Hips', translation: [0, 0, 100], children: [2] },
      { name: 'Hand', translation: [30, 0, 0] },
    ],
    animations: [
      clip('idle', [0, 3], [0, 0, 100, 0, 0, 100]),
      clip('walk', [0, 0.5, 1], [0, 0, 100, 0, 100, 110, 0, 200, 100]),
      clip('run', [0, 0.5], [0, 0, 100, 0, 300, 100]),
      clip('climb', [0, 1], [10, 20, 100, -90, 120, 200], [0, 0, 0, 1, 0, 0, H, H]),
    ],
  };
});

const RIG = {
  clips: {
    idle: { sync: false },
    walk: { rootMotion: true, events: { start: 0, step: [0.25, 0.75] } },
    run: { rootMotion: true, events: { step: [0.125, 0.375] } },
    climb: { rootMotion: { vertical: true, turn: true }, events: { grip: 0, top: 1 } },
  },
  layers: { body: {}, hand: { mask: 'Hand' } },
};

async function rig(options = RIG, more = {}) {
  const { sim, world, root } = await spawnedRig(file, options, more);
  /** Steps, and lists the events with the number of the step. */
  const heard = (ticks, eachTick = () => {}) =>
    Array.from({ length: ticks }, (_, tick) => {
      eachTick(tick);
      return sim
        .step()
        .world.events(D.AnimationEvent)
        .map(({ name }) => `${name} ${tick}`);
    }).flat();
  const place = (name?) => D.worldPosition(world, name ? D.findNode(world, root, name) : root);
  return { sim, world, root, heard, place, play: (...args) => D.playAnimation(world, root, ...args) };
}

it('emits each event once a round, forwards, backwards and at any speed', async () => {
  const { world, root, play, heard } = await rig();
  play('walk');
  expect(heard(80)).toEqual(['start 0', 'step 15', 'step 45', 'start 60', 'step 75']);
  play('walk', { speed: -1, time: 0.8 });
  expect(heard(70)).toEqual(['step 3', 'step 33', 'start 48', 'step 63']);
  play('walk', { speed: 120, time: 0, layer: 'hand' });
  play('walk', { speed: 0 });
  expect(heard(1).join()).toBe('start 0,step 0,step 0,start 0,step 0,step 0');
  expect(world.events(D.AnimationEvent)[0]).toEqual({
    entity: root,
    animation: 'walk',
    name: 'start',
    layer: 'hand',
  });
});

it.each([undefined, 'body'])(
  'plays a clip once on layer %s while it is asked for in every tick',
  async (layer) => {
    const { play, heard, place } = await rig();
    expect(heard(200, () => play('climb', { layer, fadeOut: 0.1 }))).toEqual(['grip 0', 'top 59']);
    expect(place()[1]).toBeCloseTo(1);
  },
);

it('steps once for a blend, and not at all for a clip that is fading out', async () => {
  const { play, heard } = await rig();
  // Both weights give a cycle of about 0.75 s, and the lead changes in every tick.
  const steps = heard(90, (tick) => play({ walk: 1, run: tick % 2 ? 1.001 : 0.999 }));
  expect(steps.filter((name) => name.startsWith('step'))).toEqual([
    'step 11',
    'step 33',
    'step 56',
    'step 78',
  ]);
  play('idle', { fade: 5 });
  expect(heard(60)).toEqual([]);
});

it('moves the entity in place of the hips, across loops, as it is turned and scaled', async () => {
  const { sim, world, root, play, place } = await rig();
  play('walk');
  sim.step(150);
  expectNear(
    [place(), place('Hips')],
    [
      [0, 0, -5],
      [0, 1.1, -5],
    ],
  );
  world.set(root, D.Orientation, D.euler({ yaw: Math.PI / 2 }));
  world.set(root, Transform, { scaleX: 2, scaleY: 2, scaleZ: 2 });
  play('walk', { speed: -1.7 });
  sim.step(60);
  expectNear(place(), [6.8, 0, -5]);
  world.set(root, D.RootMotion, { apply: false });
  sim.step(10);
  expectNear([place()[0], world.get(root, D.RootMotion).vx], [6.8, 6.8]);
});

it('puts every bone where the clip alone would, when it also takes the rise and the turn', async () => {
  const [moved, plain] = [await rig(), await rig({})];
  for (const { play } of [moved, plain]) play('climb');
  for (let i = 0; i < 5; i++) {
    for (const { sim } of [moved, plain]) sim.step(11);
    expectNear(moved.place('Hand'), plain.place('Hand'));
  }
  // Four rounds make a square, a metre higher each.
  moved.sim.step(185);
  expectNear(
    [moved.place(), D.forward(moved.world, moved.root)],
    [
      [0, 4, 0],
      [0, 0, -1],
    ],
    3,
  );
});

it('blends root motion by weights, fades and layers', async () => {
  const { sim, world, root, play } = await rig();
  const speedAfter = (ticks, ...args) => (play(...args), -sim.step(ticks).world.get(root, D.RootMotion).vz);
  expect(speedAfter(1, { walk: 0.5, run: 0.5 })).toBeCloseTo(2.5 / 0.75);
  expect(speedAfter(1, { idle: 0.75, walk: 0.25 })).toBeCloseTo(0.5);
  play('walk');
  expect(speedAfter(15, 'run', { fade: 1 })).toBeCloseTo(3);
  expect(speedAfter(60, 'idle', { layer: 'hand' })).toBeCloseTo(6);
  expect(speedAfter(1, 'idle', { layer: 'body', weight: 0.5 })).toBeCloseTo(3);
  world.timeScale = 0;
  expect(speedAfter(1, 'run')).toBeCloseTo(0);
});

it.each([
  ['walker', D.walking, D.Walker],
  ['character', physics3D, Character3D],
])('drives the %s above it, which a wall stops', async (_, plugin, kind) => {
  const { sim, world, root, play, place } = await rig(RIG, { plugins: [D.meshes(), plugin()] });
  const solid = kind === D.Walker ? D.Mesh : BodyShape3D({ width: 1, height: 1, depth: 1 });
  world.spawn(solid, Transform({ y: -0.5, scaleX: 40, scaleZ: 40 }));
  world.spawn(solid, Transform({ z: -2.5, scaleX: 9, scaleY: 9 }));
  const walker = world.spawn(
    kind,
    ...(kind === D.Walker ? [] : [BodyShape3D({ radius: 0.3, height: 1.8 })]),
    Transform({ y: 1 }),
  );
  world.add(root, childOf(walker));
  play('walk');
  sim.step(30);
  expect(place()[2]).toBeCloseTo(-1, 1);
  sim.step(60);
  expect(place()[2]).toBeCloseTo(-1.7, 1);
  play('idle');
  expect(sim.step().world.get(walker, kind).vz).toBeCloseTo(0);
});

it('goes on exactly from a save, and drops a layer that a patch has removed', async () => {
  const { sim, play } = await rig();
  play({ idle: 0.2, walk: 0.3, run: 0.5 });
  play('run', { layer: 'hand' });
  sim.step(10);
  play('climb', { layer: 'body', fade: 0.5, fadeOut: 0.2 });
  const save = await sim.step(10).save();
  const [same, patched] = [await rig(), await rig({ ...RIG, layers: { hand: {} } })];
  await same.sim.load(save);
  expect(same.sim.hash()).toBe(sim.hash());
  expect(same.sim.step(70).hash()).toBe(sim.step(70).hash());
  await patched.sim.load(save);
  const { vx, vz, turn } = patched.sim.step(5).world.get(1, D.RootMotion);
  expectNear([Math.hypot(vx, vz), turn], [6, 0]);
});

it('stays in step online, beside a model that only the local part has', async () => {
  const Heard = resource('RigsHeard', { own: 0, shared: 0 }, { side: 'local' });
  function act(world) {
    const hero = world.single(D.Model);
    D.playAnimation(world, hero, D.blendWeights(world.tick, { walk: 0, run: 200 }));
    if (world.players.some(({ input }) => input.justPressed('tap')))
      D.playAnimation(world, hero, 'climb', { layer: 'body', fade: 0.1, fadeOut: 0.1, time: 0.8 });
  }
  function listen(world) {
    for (const { entity } of world.events(D.AnimationEvent))
      world.resource(Heard)[world.isShared(entity) ? 'shared' : 'own']++;
  }
  const game = duel({
    plugins: [D.meshes()],
    assets: { thing: D.rigged(D.model(file), RIG) },
    setup: (world) => D.spawnModel(world, 'thing'),
    systems: [act],
    local: {
      setup: (world) => D.playAnimation(world, D.spawnModel(world, 'thing'), 'run'),
      systems: [listen],
    },
  });
  const match = await simulateMatch(game, { roundTrip: 150 });
  for (let i = 0; i < 4; i++) {
    match.clients[i % 2].press('KeyT');
    await match.step(25);
  }
  expect(await verdicts(match)).toEqual(['in step', 'in step']);
  for (const { net, local } of match.clients) {
    const [hero, own] = local.query(D.Model);
    expect(D.animationState(local, hero, 'body')).toEqual(D.animationState(local.shared, hero, 'body'));
    expect(
      [
        net.rollbacks,
        local.get(hero, Transform).y,
        -local.get(own, Transform).z,
        ...Object.values(local.resource(Heard)),
      ].map(Math.sign),
    ).toEqual([1, 1, 1, 1, 1]);
    expect(() => D.playAnimation(local, hero, 'idle')).toThrow('is shared');
  }
});
