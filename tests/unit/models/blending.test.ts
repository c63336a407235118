// three.js reads the same file with its own loader, and its AnimationMixer says where every node should be.
import { readFileSync } from 'node:fs';
import { Transform } from 'tandem-engine';
import {
  Orientation,
  animationState,
  blendWeights,
  findNode,
  playAnimation,
  stopAnimation,
} from 'tandem-engine/3d';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it, vi } from 'vitest';
import { robotFile } from '../../../sandbox/examples/animation/robot';
import { gltf } from '../../support/model-files';
import { expectNear, spawnedRig } from './support';

vi.stubGlobal('ProgressEvent', Event);
vi.stubGlobal('self', globalThis);

const robot = robotFile();
/** Clips of different lengths and kinds of keys, each of which leaves some nodes alone. */
const tangle = gltf(({ list }) => {
  let seed = 1;
  const next = () => (seed = (seed * 16807) % 2147483647) / 2 ** 30 - 1;
  const key = (path) => {
    const value = [next(), next(), next()];
    return path === 'rotation' ? new THREE.Quaternion(...value, next()).normalize().toArray() : value;
  };
  const clip = (name, seconds, interpolation, nodes) => {
    const targets = nodes.flatMap((node) =>
      ['translation', 'rotation', 'scale'].map((path) => ({ node, path })),
    );
    const keys = (path) =>
      Array.from({ length: interpolation === 'CUBICSPLINE' ? 9 : 3 }, () => key(path)).flat();
    return {
      name,
      channels: targets.map((target, sampler) => ({ sampler, target })),
      samplers: targets.map(({ path }) => ({
        input: list(1, [0, seconds * (0.5 + next() / 4), seconds]),
        output: list(path === 'rotation' ? 4 : 3, keys(path)),
        interpolation,
      })),
    };
  };
  return {
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'A', children: [1] },
      { name: 'B', children: [2], rotation: key('rotation') },
      { name: 'C', translation: [1, 2, 3] },
    ],
    animations: [
      clip('one', 1.01, 'LINEAR', [0, 1, 2]),
      clip('two', 0.73, 'LINEAR', [0, 1]),
      clip('curve', 1.31, 'CUBICSPLINE', [1, 2]),
    ],
  };
});

async function pair(file, rig = {}) {
  const { sim, world, root } = await spawnedRig(file, rig);
  const loader = new GLTFLoader().register(() => ({ name: 'noTextures', loadTexture: async () => null }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(file).buffer, '');
  const mixer = new THREE.AnimationMixer(scene);
  const clip = (name) => THREE.AnimationClip.findByName(animations, name).clone();
  const names = new Set(animations.flatMap(({ tracks }) => tracks.map(({ name }) => name.split('.')[0])));
  function expectAlike(ticks, eachTick = () => {}) {
    let worst = 0;
    for (let tick = 0; tick < ticks; tick++) {
      eachTick(tick);
      sim.step();
      mixer.update(1 / 60);
      for (const name of names) {
        const [ours, theirs] = [findNode(world, root, name), scene.getObjectByName(name)];
        const { x, y, z, scaleX, scaleY, scaleZ } = world.get(ours, Transform);
        const turn = new THREE.Quaternion(...Object.values(world.get(ours, Orientation)));
        worst = Math.max(
          worst,
          theirs.position.distanceTo({ x, y, z }),
          theirs.scale.distanceTo({ x: scaleX, y: scaleY, z: scaleZ }),
          theirs.quaternion.clone().normalize().angleTo(turn.normalize()),
        );
      }
    }
    expect(worst).toBeLessThan(1e-4);
  }
  return {
    ...{ sim, world, root, clip, expectAlike },
    play: (...args) => playAnimation(world, root, ...args),
    act: (source, weight = 1) => mixer.clipAction(source).setEffectiveWeight(weight).play(),
  };
}

const FREE = { clips: { one: { sync: false }, two: { sync: false }, curve: { sync: false } } };

it.each([[{ one: 0.3, two: 0.7 }], [{ one: 0.2, two: 0.3, curve: 0.1 }], [{ curve: 2, one: 1, two: 1.5 }]])(
  'weighs %o as three.js does',
  async (weights) => {
    const { play, act, clip, expectAlike } = await pair(tangle, FREE);
    play(weights);
    for (const name in weights) act(clip(name), weights[name]);
    expectAlike(90);
  },
);

async function keepsInStep(file) {
  const { play, act, clip, expectAlike } = await pair(file, { clips: { Run: { phase: 0.25 } } });
  const [walk, run] = ['Walk', 'Run'].map((name) => act(clip(name)));
  const [slow, fast] = [walk, run].map((action) => action.getClip().duration);
  run.time = fast / 4;
  expectAlike(120, (tick) => {
    play(blendWeights(tick, { Walk: 10, Run: 110 }));
    run.weight = THREE.MathUtils.clamp((tick - 10) / 100, 0, 1);
    walk.weight = 1 - run.weight;
    for (const action of [walk, run]) action.setDuration(slow * walk.weight + fast * run.weight);
  });
}

it('keeps a walk and a run in step while the speed changes', () => keepsInStep(robot));
it.skipIf(!process.env.TANDEM_SAMPLES)('does so for the fox', () =>
  keepsInStep(readFileSync(`${process.env.TANDEM_SAMPLES}/gltf/khronos/Fox/glTF-Binary/Fox.glb`)),
);

it('cross-fades as three.js does', async () => {
  const { play, act, clip, expectAlike } = await pair(tangle);
  play('one');
  const old = act(clip('one'));
  expectAlike(20);
  play('two', { fade: 0.5 });
  old.crossFadeTo(act(clip('two')), 0.5);
  expectAlike(40);
});

it.each([undefined, { animation: 'one', time: 0.5 }])('adds a clip, counted from %o', async (reference) => {
  const { play, act, clip, expectAlike } = await pair(tangle, {
    clips: { two: { reference } },
    layers: { extra: { additive: true } },
  });
  play('curve');
  play('two', { layer: 'extra', weight: 0.6 });
  act(clip('curve'));
  act(
    THREE.AnimationUtils.makeClipAdditive(
      clip('two'),
      reference ? 15 : 0,
      clip(reference ? 'one' : 'two'),
      30,
    ),
    0.6,
  );
  expectAlike(60);
});

it('masks a layer, as three.js does with clips that are cut up by bone', async () => {
  const { play, act, clip, expectAlike } = await pair(tangle, {
    layers: { top: { mask: { B: 0.25, C: 1 } } },
  });
  play('curve', { layer: 'top', weight: 0.8 });
  play('one');
  const part = (name, node) =>
    new THREE.AnimationClip(
      '',
      -1,
      clip(name).tracks.filter((track) => track.name[0] === node),
    );
  for (const [node, weight] of Object.entries({ A: 0, B: 0.2, C: 0.8 })) {
    act(part('one', node), 1 - weight);
    if (weight) act(part('curve', node), weight);
  }
  expectAlike(90);
});

it('stacks layers as declared, and gives the nodes back when they fade out', async () => {
  const { sim, world, root, play, act, clip, expectAlike } = await pair(robot, {
    layers: { low: {}, high: { mask: 'Chest' } },
  });
  const turnOf = (name) => world.get(findNode(world, root, name), Orientation);
  play('Wave', { layer: 'high', fadeOut: 0.5, speed: 3 });
  play('Run', { layer: 'low' });
  expectNear([turnOf('ArmR').z, turnOf('ForearmL').x], [Math.sin(1.15), 0]);
  expect(turnOf('ThighL').x).toBeGreaterThan(0.1);
  stopAnimation(world, root, { layer: 'low' });
  sim.step(45);
  expectNear([turnOf('ArmR').z, turnOf('ThighL').x], [Math.sin(1.15 / 2), 0]);
  expect(animationState(world, root, 'high')).toEqual({
    weights: { Wave: 1 },
    time: 1.5,
    duration: 1.5,
    ended: true,
  });
  sim.step(15);
  expect(turnOf('ArmR').z).toBe(0);
  world.set(findNode(world, root, 'ArmR'), Orientation, { z: 1, w: 0 });
  sim.step();
  expect(turnOf('ArmR').z).toBe(1);
  play('Walk');
  act(clip('Walk'));
  expectAlike(10);
});

it('carries the phase into a blend that shares a clip, or when asked to', async () => {
  const { sim, world, root, play } = await pair(robot, { clips: { Run: { phase: 0.5 } } });
  const phaseAfter = (...args) => {
    play(...args);
    const { time, duration } = animationState(world, root);
    return time / duration;
  };
  play('Walk');
  sim.step(15);
  expectNear(
    [
      phaseAfter({ Walk: 1, Run: 1 }),
      phaseAfter({ Run: 3, Walk: 1 }),
      phaseAfter('Run'),
      phaseAfter('Walk', { sync: true }),
      phaseAfter('Run'),
    ],
    [0.25, 0.25, 0.75, 0.25, 0],
  );
});

it('turns one parameter or two into weights', () => {
  const line = { run: 4, idle: 0, walk: 1 };
  expect([-1, 0.25, 2.5, 9].map((speed) => Object.values(blendWeights(speed, line)))).toEqual([
    [0, 1, 0],
    [0, 0.75, 0.25],
    [0.5, 0, 0.5],
    [1, 0, 0],
  ]);
  const plane = { idle: [0, 0], left: [-1, 0], right: [1, 0], ahead: [0, 1] } as const;
  expect(blendWeights([0, 0.25], plane)).toEqual({ idle: 0.75, left: 0, right: 0, ahead: 0.25 });
  expect(blendWeights([1, 1], plane)).toEqual({ idle: 0, left: 0, right: 0.5, ahead: 0.5 });
  expect(() => blendWeights(NaN, line)).toThrow('NaN for the parameter');
  expect(() => blendWeights(1, { a: 1, b: 1 })).toThrow('one point for "a" and "b"');
});

it('names what is wrong with a rig or a request', async () => {
  const load = (rig) => expect(spawnedRig(tangle, rig)).rejects;
  await load({ clips: { One: {} } }).toThrow('no animation named "One". Use one of: one, two, curve');
  await load({ layers: { top: { mask: 'b' } } }).toThrow('no node named "b"');
  await load({ clips: { two: { events: { hit: 12 } } } }).toThrow(
    '"hit" of "two" is 12. Give a number from 0 to 0.73',
  );
  const { world, root } = await spawnedRig(tangle, { layers: { top: {} } });
  expect(() => playAnimation(world, root, 'one', { layer: 'Top' })).toThrow('Use one of: top');
  expect(() => playAnimation(world, root, { one: -1 })).toThrow('"one" got the weight -1');
  expect(() => playAnimation(world, root, 'one', { weight: 2 })).toThrow('from 0 to 1');
  expect(() => playAnimation(world, root, 'one', { fadeOut: 1, loop: true })).toThrow('no loop');
  expect(animationState(world, root).weights).toEqual({});
});
