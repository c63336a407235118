import { describe, expect, it } from 'vitest';
import { Camera, type Game, Transform, childOf } from 'tandem-engine';
import { renderTarget } from 'tandem-engine/effects';
import {
  FlyCamera,
  OrbitCamera,
  Orientation,
  cameraControls,
  euler,
  forward,
  lookAt,
  worldPosition,
} from 'tandem-engine/3d';
import type { SpawnPart } from '../../../src/ecs/lifecycle';
import { expectNear, space } from './support';

async function withCamera(parts: SpawnPart[], game: Game = {}) {
  const sim = await space({
    plugins: [cameraControls()],
    setup: (world) => world.spawn(...parts),
    ...game,
  });
  const { world } = sim;
  const camera = world.single(Camera);
  return {
    sim,
    world,
    camera,
    place: () => worldPosition(world, camera),
    gaze: () => forward(world, camera),
  };
}

const screen = (x: number, y: number) => ({ x, y, space: 'screen' }) as const;

describe('FlyCamera', () => {
  it.each([30, 60, 144])('flies and turns alike at %i ticks a second', async (tickRate) => {
    const { sim, place, gaze } = await withCamera([FlyCamera({ turnSpeed: 1 })], { tickRate });
    sim
      .look(Math.PI / 2 / 0.0025, 0)
      .hold('KeyW')
      .step(tickRate);
    expectNear(place(), [5, 0, 0], 1e-3);
    sim.release('KeyW').hold('ArrowUp').step(tickRate);
    expectNear(gaze(), [Math.cos(1), Math.sin(1), 0], 1e-3);
  });

  it('is no faster on a diagonal, and sprints', async () => {
    const { sim, place } = await withCamera([FlyCamera()]);
    sim.hold('KeyW', 'KeyD', 'KeyE', 'ShiftLeft').step(60);
    expect(Math.hypot(...place())).toBeCloseTo(15, 3);
    expect(place().map(Math.sign)).toEqual([1, 1, -1]);
  });

  it.each([1, -1])('holds the pitch within 89°, and keeps its heading there', async (sign) => {
    const { sim, gaze } = await withCamera([FlyCamera()]);
    for (let i = 0; i < 50; i++) sim.look(0, -sign * 5000).step();
    const limit = (89 * Math.PI) / 180;
    expectNear(gaze(), [0, sign * Math.sin(limit), -Math.cos(limit)], 1e-6);
  });

  it('goes on from where the game aimed it', async () => {
    const { sim, world, camera, place } = await withCamera([FlyCamera()]);
    lookAt(world, camera, [-3, 4, 0]);
    sim.gamepad('LeftY', 1).step(60);
    expectNear(place(), [-3, 4, 0], 1e-3);
  });

  it('moves by a thumb on the left while a finger on the right looks', async () => {
    const { sim, place, gaze } = await withCamera([FlyCamera()]);
    sim.touch(screen(-200, 0), 0).touch(screen(200, 0), 1).step();
    sim.touch(screen(-200, 30), 0).touch(screen(300, 0), 1).step(60);
    expectNear(gaze(), [Math.sin(0.5), 0, -Math.cos(0.5)]);
    expectNear(
      place(),
      gaze().map((n) => n * 2.5),
      1e-3,
    );
  });

  it("takes the game's own bindings", async () => {
    const actions = { moveForward: { positive: ['KeyI'] } } as const;
    const { sim, place } = await withCamera([FlyCamera()], { actions });
    sim.hold('KeyW').step(60).hold('KeyI').step(60);
    expectNear(place(), [0, 0, -5], 1e-3);
  });

  it('asks for the pointer only while enabled, and lets a menu free it', async () => {
    const { sim, world, camera, place } = await withCamera([FlyCamera()]);
    expect(world.input.wantsPointerLock).toBe(true);
    world.set(camera, FlyCamera, { enabled: false });
    expect(sim.hold('KeyW').step().world.input.wantsPointerLock).toBe(false);
    expect(place()).toEqual([0, 0, 0]);
    world.set(camera, FlyCamera, { enabled: true });
    expect(sim.step().world.input.wantsPointerLock).toBe(true);
    world.input.wantsPointerLock = false;
    expect(sim.step().world.input.wantsPointerLock).toBe(false);
  });
});

describe('OrbitCamera', () => {
  const level = () => withCamera([OrbitCamera({ pitch: 0, distance: 10 })]);

  it('is in place before the first tick', async () => {
    const { place, gaze } = await withCamera([OrbitCamera({ x: 1, yaw: Math.PI / 2, pitch: -0.5, spin: 1 })]);
    expectNear(place(), [1 + 5 * Math.cos(0.5), 5 * Math.sin(0.5), 0]);
    expectNear(gaze(), [-Math.cos(0.5), -Math.sin(0.5), 0]);
  });

  it('turns the scene with a drag, and not with a hover', async () => {
    const { sim, place } = await level();
    sim.movePointer(screen(-100, 0)).step().movePointer(screen(0, 0)).hold('MouseLeft').step();
    sim.movePointer(screen(100, 0)).release('MouseLeft').step().movePointer(screen(300, 0)).step();
    expectNear(place(), [-10 * Math.sin(0.6), 0, 10 * Math.cos(0.6)]);
  });

  it('zooms by wheel and pinch, within its limits', async () => {
    const { sim, world, camera, place } = await level();
    sim.touch(screen(-50, 0), 0).touch(screen(50, 0), 1).step();
    sim.touch(screen(-100, 0), 0).touch(screen(100, 0), 1).step().lift(0).step().lift(1).step();
    expectNear(place(), [0, 0, 5]);
    sim.scroll(0, 100).step();
    expect(place()[2]).toBeCloseTo(5 * Math.exp(0.15));
    world.set(camera, OrbitCamera, { minDistance: 2 });
    sim.scroll(0, -1e6).step();
    expect(place()[2]).toBe(2);
  });

  it.each(['perspective', 'orthographic'] as const)(
    'pans a %s scene with the pointer',
    async (projection) => {
      const { sim, world, camera } = await level();
      world.set(camera, Camera, { projection, zoom: 2, height: 6 });
      sim.movePointer({ x: 0, y: 0 }).hold('MouseRight').step().movePointer({ x: 1, y: 0.5 }).step(2);
      expectNear([world.input.pointer.x, world.input.pointer.y], [0, 0], 0.01);
      expect(world.get(camera, OrbitCamera).x).toBeCloseTo(-1, 1);
    },
  );

  it('circles a moving entity from under a turned parent', async () => {
    const { sim, world, camera, place, gaze } = await level();
    const rig = world.spawn(Transform({ x: 3, scaleX: -2 }), Orientation(euler({ yaw: 1, roll: 2 })));
    world.add(camera, childOf(rig), OrbitCamera({ target: world.spawn(Transform({ y: 7 })) }));
    sim.step();
    expectNear([...place(), ...gaze()], [0, 7, 10, 0, 0, -1]);
  });

  it('takes only the drags that begin in its area', async () => {
    const { sim, world, camera } = await level();
    world.set(camera, Camera, { area: { x: 0, y: 0, width: 0.5, height: 1 } });
    const other = world.spawn(Camera({ area: { x: 0.5, y: 0, width: 0.5, height: 1 } }), OrbitCamera());
    sim.touch(screen(150, 0)).step().touch(screen(250, 0)).step();
    expect(world.get(camera, OrbitCamera).yaw).toBeCloseTo(-0.6);
    expect(world.get(other, OrbitCamera).yaw).toBe(0);
  });

  it('only spins while it draws to a texture', async () => {
    const assets = { feed: renderTarget({ width: 8, height: 8 }) };
    const parts = [Camera({ target: 'feed' }), OrbitCamera({ spin: 1 })];
    const { sim, world, camera } = await withCamera(parts, { assets });
    sim.hold('MouseRight').step().movePointer(screen(90, 0)).step(59);
    expect(world.get(camera, OrbitCamera)).toMatchObject({ x: 0, yaw: expect.closeTo(1, 4) });
  });

  it('carries a drag through a snapshot', async () => {
    const [{ sim }, { sim: copy }] = [await level(), await level()];
    copy.restore(sim.touch(screen(0, 0)).step().snapshot());
    for (const each of [sim, copy]) each.touch(screen(40, 30)).step();
    expect(copy.hash()).toBe(sim.hash());
  });
});
