import { describe, expect, it } from 'vitest';
import { Camera, LoopingSound, Transform, childOf, sound } from 'tandem-engine';
import {
  Listener,
  Orientation,
  PlacedSound,
  euler,
  meshes,
  placedSounds,
  playSoundAt,
} from 'tandem-engine/3d';
import { wav } from '../../browser/page/wav';
import { expectNear, space } from './support';

const hum = sound(wav(0.1));

async function scene() {
  const sim = await space({ plugins: [meshes(), placedSounds()], assets: { hum } });
  const { world } = sim;
  const camera = world.spawn(Camera());
  const source = world.spawn(LoopingSound({ sound: hum, volume: 0.8 }), PlacedSound({ near: 2, far: 1e6 }));
  const heardAt = (x: number, z: number) => {
    world.set(source, Transform, { x, z });
    return [sim.loops[0].volume, sim.loops[0].pan];
  };
  return { sim, world, camera, source, heardAt };
}

describe('placed sounds', () => {
  it('halves a loop for each doubling of the distance, and pans it to its side', async () => {
    const { heardAt } = await scene();
    expectNear(heardAt(0, 0), [0.8, 0]);
    expectNear(heardAt(1, 0), [0.8, 0.5]);
    expectNear(heardAt(-4, 0), [0.4, -1]);
    expectNear(heardAt(4.8, -6.4), [0.2, 0.6]);
  });

  it('fades a loop out by `far`, and keeps it playing beyond', async () => {
    const { world, source, heardAt } = await scene();
    world.set(source, PlacedSound, { far: 10 });
    expect(heardAt(9.99, 0)[0]).toBeLessThan(0.001);
    expect(heardAt(50, 0)[0]).toBe(0);
  });

  it('hears from the turned camera, or from a Listener', async () => {
    const { world, camera, heardAt } = await scene();
    world.add(camera, childOf(world.spawn(Transform({ x: 3 }), Orientation(euler({ yaw: Math.PI / 2 })))));
    expectNear(heardAt(3, -4), [0.4, 1]);
    world.spawn(Listener, Transform({ x: 11, z: -4 }));
    expectNear(heardAt(3, -4), [0.2, -1]);
  });

  it('leaves a loop without a place as it is', async () => {
    const { sim, world } = await scene();
    world.spawn(LoopingSound({ sound: hum, pan: -0.5 }), Transform({ x: 40 }));
    expect(sim.loops[1]).toMatchObject({ volume: 1, pan: -0.5 });
  });

  it("plays one-shots at a point or with an entity's reach, and none out of earshot", async () => {
    const { sim, world, source } = await scene();
    world.set(source, Transform, { x: 200 });
    playSoundAt(world, source, hum, { pitch: 2 });
    playSoundAt(world, [-1, 0, 0], hum, { volume: 0.5 });
    playSoundAt(world, [200, 0, 0], hum);
    expectNear(
      sim.sounds.flatMap(({ volume, pan, pitch }) => [volume, pan, pitch]),
      [0.01, 1, 2, 0.5, -0.5, 1],
    );
    expect(() => playSoundAt(world, [200, 0, 0], 'hmm')).toThrow('no sound named "hmm"');
    expect(() => playSoundAt(world, source, hum, { near: 5, far: 3 })).toThrow('0 < near < far');
  });
});
