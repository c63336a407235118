import { describe, expect, it } from 'vitest';
import { Camera, type Game, Transform, childOf } from 'tandem-engine';
import {
  FirstPersonCamera,
  FollowCamera,
  Mesh,
  Orientation,
  Walker,
  cameraControls,
  euler,
  forward,
  walking,
  worldPosition,
} from 'tandem-engine/3d';
import { expectNear, space } from './support';

async function onFloor(game: Game = {}) {
  const sim = await space({ plugins: [cameraControls(), walking()], ...game });
  sim.world.spawn(Mesh({ geometry: 'plane' }), Transform({ scaleX: 200, scaleZ: 200 }));
  return { sim, world: sim.world, body: sim.world.spawn(Walker()) };
}

describe('FirstPersonCamera', () => {
  async function player(game?: Game) {
    const { sim, world, body } = await onFloor(game);
    const camera = world.spawn(FirstPersonCamera({ body }));
    return { sim: sim.step(), world, body, camera, eyes: () => worldPosition(world, camera) };
  }

  it.each([30, 120])('walks level where it looks, at %i ticks a second', async (tickRate) => {
    const { sim, world, body, eyes } = await player({ tickRate });
    sim
      .look(Math.PI / 2 / 0.0025, -400)
      .hold('KeyW')
      .step(tickRate);
    expectNear(eyes(), [4, 1.65, 0], 1e-3);
    expectNear(forward(world, body), [1, 0, 0]);
  });

  it('jumps by key and by tap, but not by a drag', async () => {
    const { sim, eyes } = await player();
    const at = (y: number) => ({ x: 200, y, space: 'screen' }) as const;
    expect((sim.press('Space').step(19), eyes()[1])).toBeCloseTo(2.65, 2);
    expect((sim.step(60).touch(at(0)).step(3).lift().step(19), eyes()[1])).toBeCloseTo(2.65, 2);
    expect((sim.step(60).touch(at(0)).step().touch(at(50)).lift().step(19), eyes()[1])).toBeCloseTo(1.65, 2);
  });

  it('glides up a step that its body takes at once', async () => {
    const { sim, world, eyes } = await player();
    world.spawn(Mesh(), Transform({ y: 0.15, z: -6, scaleY: 0.3, scaleZ: 10 }));
    sim.hold('KeyW');
    const heights = Array.from({ length: 60 }, () => (sim.step(), eyes()[1]));
    expect(Math.max(...heights.slice(1).map((y, i) => Math.abs(y - heights[i])))).toBeLessThan(0.05);
    expect(heights.at(-1)).toBeCloseTo(1.95, 3);
  });

  it('stops its body when it is switched off, and leaves it to the game', async () => {
    const { sim, world, body, camera, eyes } = await player();
    sim.hold('KeyD').step(15);
    world.set(camera, FirstPersonCamera, { enabled: false });
    sim.step(15);
    world.set(body, Walker, { vz: 2 });
    sim.step(30);
    expectNear(eyes(), [1, 1.65, 1]);
  });

  it('glides without a body, and refuses one that cannot walk', async () => {
    const { sim, world } = await onFloor();
    const camera = world.spawn(FirstPersonCamera(), Transform({ y: 3 }));
    sim.look(0, 300).hold('KeyS').step(60);
    expectNear(worldPosition(world, camera), [0, 3, 4]);
    world.set(camera, FirstPersonCamera, { body: world.spawn(Transform()) });
    expect(() => sim.step()).toThrow('a body without a Walker');
  });

  it('repeats a run from a snapshot, in a world that has seen nothing of it', async () => {
    const [{ sim, world }, { sim: copy }] = [await player(), await player()];
    world.spawn(Mesh({ geometry: 'sphere' }), Transform({ z: -5, y: -1, scaleX: 9, scaleY: 4, scaleZ: 9 }));
    copy.restore(sim.hold('KeyW').look(30, 5).step(40).snapshot());
    for (const each of [sim, copy]) each.press('Space').step(80);
    expect(copy.hash()).toBe(sim.hash());
  });
});

describe('FollowCamera', () => {
  async function chase(game?: Game) {
    const { sim, world, body } = await onFloor(game);
    world.spawn(Mesh(), Transform({ y: 1, z: 1 }), childOf(body));
    const camera = world.spawn(FollowCamera({ target: body, pitch: 0 }));
    return { sim: sim.step(), world, body, camera, place: () => worldPosition(world, camera) };
  }

  it('starts behind its target, in perspective', async () => {
    const { world, camera, place } = await chase();
    expectNear(place(), [0, 1, 6]);
    expect(world.get(camera, Camera).projection).toBe('perspective');
  });

  it.each([20, 120])('closes a gap alike at %i ticks a second', async (tickRate) => {
    const { sim, world, body, place } = await chase({ tickRate });
    world.set(body, Transform, { x: 10 });
    sim.step(tickRate / 4);
    expectNear(place(), [10 * (1 - Math.exp(-2)), 1, 6], 1e-3);
  });

  it('swings round the short way, and snaps when told', async () => {
    const { sim, world, body, camera, place } = await chase();
    world.add(body, Orientation(euler({ yaw: 3 })));
    world.set(camera, FollowCamera, { snap: true });
    sim.step();
    expectNear(place(), [6 * Math.sin(3), 1, 6 * Math.cos(3)]);
    world.add(body, Orientation(euler({ yaw: -3 })));
    for (let tick = 0; tick < 90; tick++) expect((sim.step(), place()[2])).toBeLessThan(-5.9);
    expect(place()[0]).toBeCloseTo(6 * Math.sin(-3), 3);
  });

  it('comes in front of a wall at once, and backs off gently', async () => {
    const { sim, world, place } = await chase();
    const wall = world.spawn(Mesh(), Transform({ z: 3.5, scaleX: 9, scaleY: 9 }));
    expect((sim.step(), place()[2])).toBeCloseTo(2.8, 3);
    world.despawn(wall);
    expect((sim.step(), place()[2])).toBeCloseTo(3.2, 1);
    expect((sim.step(90), place()[2])).toBeCloseTo(6, 3);
  });

  it('stays where it is once its target is gone', async () => {
    const { sim, world, body, place } = await chase();
    world.despawn(body);
    expectNear((sim.step(5), place()), [0, 1, 6]);
  });
});
