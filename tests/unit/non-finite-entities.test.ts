import {
  Camera,
  Circle,
  Collider,
  Polygon,
  Rectangle,
  Transform,
  Velocity,
  childOf,
  collisions,
  worldPose,
} from 'tandem-engine';
import { CameraRig, animate, motion, shake, tweenBy } from 'tandem-engine/motion';
import {
  BodyShape,
  Character,
  Joint,
  RigidBody,
  applyImpulse,
  bodyShapesAt,
  physics,
  raycastBodies,
} from 'tandem-engine/physics';
import { Pointable, pointableAt, pointing } from 'tandem-engine/pointing';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { smallSim } from './ecs/small-world';

beforeEach(() => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  return () => warn.mockRestore();
});

/** Each number field of the components, as `[component, key]`. */
const floatsOf = (...components) =>
  components.flatMap((component) =>
    Object.entries(component.fields).flatMap(([key, { type }]) => (type === 'f32' ? [[component, key]] : [])),
  );

const isSound = (world, e, ...components) =>
  floatsOf(...components).every(([component, key]) => Math.abs(world.columns(component)[key][e]) < 1e5);

describe.each([NaN, Infinity, -Infinity])('%s in one entity', (bad) => {
  /** Spoils each field of the victim in turn, from the same state. Returns the fields after which `holds` fails. */
  function failures(sim, victim, components, holds, ticks = 3) {
    const start = sim.snapshot();
    return floatsOf(...components).flatMap(([component, key]) => {
      sim.restore(start).world.columns(component)[key][victim] = bad;
      sim.step(ticks);
      return holds() ? [] : `${component.name}.${key}`;
    });
  }

  test.each(['push', 'bounce'])("leaves the '%s' colliders that touch it sound", async (response) => {
    const sim = await smallSim({ plugins: [collisions()] });
    const { world } = sim;
    const [victim, ...others] = [0, -9, 9, 18].map((x) =>
      world.spawn(Transform({ x }), Velocity({ x: -x }), Collider({ radius: 5, response })),
    );
    world.spawn(childOf(victim), Transform({ y: 3 }), Collider({ width: 30, height: 2 }));
    const holds = () => others.every((e) => isSound(world, e, Transform, Velocity));
    expect(failures(sim.step(), victim, [Transform, Velocity, Collider], holds)).toEqual([]);
  });

  test.each([RigidBody, Character])(
    'leaves sound the bodies on, under and joined to it: %#',
    async (kind) => {
      const sim = await smallSim({ plugins: [physics()] });
      const { world } = sim;
      const box = (y, ...parts) =>
        world.spawn(Transform({ y }), BodyShape({ width: 50, height: 50 }), ...parts);
      box(0);
      const [under, victim, over] = [box(50, RigidBody), box(100, kind), box(150, RigidBody)];
      box(10, childOf(victim));
      const joint = world.spawn(Joint({ type: 'hinge', a: over, b: victim, anchorAY: -25, anchorBY: 25 }));
      const holds = () => [under, over].every((e) => isSound(world, e, Transform, RigidBody));
      const start = sim.step(2).snapshot();
      expect(failures(sim, victim, [Transform, kind, BodyShape], holds)).toEqual([]);
      expect(failures(sim.restore(start), joint, [Joint], holds)).toEqual([]);
    },
  );

  test('takes its body out of physics until it is mended', async () => {
    const sim = await smallSim({ plugins: [physics({ gravity: { y: 0 } })] });
    const { world } = sim;
    const ball = world.spawn(RigidBody, BodyShape({ radius: 10 }));
    const found = () => sim.step() && bodyShapesAt(world, { x: 0, y: 0 });
    expect(found()).toEqual([ball]);
    applyImpulse(world, ball, { x: bad });
    expect([found(), raycastBodies(world, { x: bad, y: 0, directionX: 1, directionY: 0 })]).toEqual([
      [],
      null,
    ]);
    world.set(ball, RigidBody, { vx: 60 });
    expect([found(), world.get(ball, Transform).x]).toEqual([[ball], expect.closeTo(1)]);
  });

  test('does not keep a pointer from its neighbours', async () => {
    const sim = await smallSim({ plugins: [pointing()] });
    const { world } = sim;
    const square = Rectangle({ width: 20, height: 20 });
    const victim = world.spawn(square, Circle({ radius: 10 }), Pointable);
    const over = world.spawn(Transform({ z: 1 }), square, Pointable);
    const beside = world.spawn(Transform({ x: 100, z: -1 }), square, Pointable);
    const triangle = world.spawn(
      Polygon({
        points: [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
      }),
      Pointable,
    );
    world.get(triangle, Polygon).points[2][0] = bad;
    const at = (x) => pointableAt(world, { canvasX: 400 + x, canvasY: 301 });
    const holds = () => at(0) === over && at(100) === beside;
    expect(failures(sim, victim, [Transform, Rectangle, Circle], holds, 1)).toEqual([]);
  });

  test('spoils neither its parent, its sibling nor the camera that follows it', async () => {
    const sim = await smallSim({ plugins: [motion()] });
    const { world } = sim;
    const parent = world.spawn(Transform({ x: 1 }));
    const [victim, sibling] = [0, 0].map(() => world.spawn(childOf(parent), Velocity));
    for (const e of [victim, sibling])
      animate(world, e, tweenBy(Transform, { x: 60 }, { seconds: 1, ease: 'linear' }));
    shake(world, victim);
    const camera = world.spawn(Camera, CameraRig({ target: victim }));
    const holds = () => isSound(world, camera, Transform) && Math.abs(worldPose(world, sibling).x - 5) < 1e-4;
    expect(failures(sim.step(), victim, [Transform, Velocity], holds)).toEqual([]);
  });
});
