import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { Camera, Transform, math } from 'tandem-engine';
import { FlyCamera, Mesh, cameraControls, forward, lookAhead, meshes } from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { lookAhead as turnAhead } from '../../../src/render/3d/look-ahead';
import { connect } from './rig';

test('lookAhead changes no state, and refuses what cannot describe a turn', async () => {
  const sim = await simulate({ plugins: [meshes()], setup: (world) => world.spawn(Camera()) });
  const { world } = sim;
  const camera = world.single(Camera);
  const hash = sim.hash();
  lookAhead(world, camera, { sensitivity: 1 });
  expect(sim.hash()).toBe(hash);
  expect(() => lookAhead(world, world.spawn(), { sensitivity: 1 })).toThrow('has a Camera');
  for (const options of [{}, { sensitivity: 1, maxPitch: 80 }, { sensitivity: 1, up: [0, 0, 0] }])
    expect(() => lookAhead(world, camera, options)).toThrow('Give a finite sensitivity');
});

async function fly(furnish) {
  const setup = (world) => furnish(world, world.spawn(FlyCamera({ sensitivity: 0.01 })));
  const rig = await connect({ capacity: 1000, plugins: [cameraControls()], setup });
  rig.input.push({ type: 'pointerLock', locked: true });
  await rig.advance(1);
  return rig;
}

const pixels = fc.integer({ min: -24, max: 24 });

test('the page looks exactly where the next tick will, up to the poles and on a tilted parent', async () => {
  const { server, input, advance } = await fly((world, camera) =>
    world.setParent(camera, world.spawn(Transform({ angle: 0.7 }))),
  );
  const { world } = server.simulation;
  let { frame } = await advance(1);
  const moves = fc.sample(fc.tuple(pixels, pixels), { seed: 1, numRuns: 60 });
  for (const [x, y] of [...moves, ...Array(20).fill([3, -20]), ...moves]) {
    const motion = { type: 'motion', x, y };
    const { rotation: last } = turnAhead(frame.picture, 1, [[motion]]).cameras[0].pose;
    input.push(motion);
    ({ frame } = await advance(1));
    const drawn = vec3.transformQuat([], [0, 0, -1], last);
    expect(vec3.distance(drawn, forward(world, world.single(Camera)))).toBeLessThan(1e-4);
  }
});

test('a still view keeps what a small turn could show, and still culls the rest', async () => {
  const { advance, input } = await fly((world) => {
    for (let degrees = 0; degrees < 360; degrees++) {
      const angle = (degrees * Math.PI) / 180;
      world.spawn(Mesh(), Transform({ x: 1000 * math.sin(angle), z: -1000 * math.cos(angle) }));
    }
  });
  const kept = async () => {
    const { spans } = (await advance(1)).frame.picture.cameras[0];
    return spans.reduce((sum, span) => sum + (span.stage === 'opaque' ? span.count : 0), 0);
  };
  // The view is 75° wide, and a turn from rest may go 20° either way.
  expect(await kept()).toSatisfy((count) => count >= 115 && count < 130);
  input.push({ type: 'motion', x: 50, y: 0 });
  expect(await kept()).toBe(360);
  input.push({ type: 'pointerLock', locked: false });
  expect(await kept()).toBeLessThan(85);
});
