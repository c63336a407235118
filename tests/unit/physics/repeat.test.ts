import { Transform, defineGame, resource } from 'tandem-engine';
import {
  BodyShape,
  Character,
  Joint,
  RigidBody,
  applyImpulse,
  bodyContactsStarted,
  physics,
  raycastBodies,
} from 'tandem-engine/physics';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import { expect, test, vi } from 'vitest';

const Seen = resource('Seen', { touches: 0, depth: 0 });

function churn(world) {
  const { random } = world;
  const bodies = world.query(RigidBody);
  if (world.tick % 5 === 0) {
    const shape = random.pick([
      { radius: 12 },
      { width: 30, height: 21 },
      {
        points: [
          [0, 0],
          [30, 0],
          [8, 8],
          [0, 30],
        ],
      },
    ]);
    const a = world.spawn(
      Transform({ x: random.range(-150, 150), y: 200 }),
      RigidBody({ continuous: random.chance(0.3) }),
      BodyShape(shape),
    );
    applyImpulse(world, a, { x: random.range(-20, 20), torque: 50 });
    if (bodies.length && random.chance(0.3))
      world.spawn(Joint({ type: 'spring', a, b: random.pick(bodies), length: 90, stiffness: 2 }));
  }
  if (world.tick % 17 === 0) world.despawn(random.pick(bodies));
  for (const e of world.query(Character)) {
    world.set(e, Character, {
      vx: random.range(-200, 300),
      vy: world.input.justPressed('jump') ? 400 : undefined,
    });
  }
  world.resource(Seen).touches += [...bodyContactsStarted(world, RigidBody)].length;
  world.resource(Seen).depth += raycastBodies(world, {
    x: random.range(-99, 99),
    y: 300,
    directionX: 0,
    directionY: -1,
  }).distance;
}

const game = defineGame({
  capacity: 256,
  actions: { jump: ['Space'] },
  plugins: [physics()],
  setup(world) {
    world.spawn(
      BodyShape({
        shape: 'polyline',
        points: [
          [-300, 300],
          [-200, 0],
          [200, 0],
          [300, 300],
        ],
      }),
    );
    world.spawn(Transform({ y: 90 }), BodyShape({ width: 100, height: 8, oneWay: true }));
    world.spawn(Transform({ y: 30 }), Character({ stepHeight: 5 }), BodyShape({ radius: 11, height: 43 }));
  },
  systems: [churn],
});

test('restoring and going on equals never stopping, and looking changes nothing', async () => {
  const [unbroken, broken, other] = await Promise.all([simulate(game), simulate(game), simulate(game)]);
  for (let leg = 0; leg < 20; leg++) {
    other.restore(structuredClone(broken.snapshot()));
    expect(other.hash()).toBe(broken.hash());
    broken.step(3).restore(other.step(13).snapshot());
  }
  expect(broken.hash()).toBe(unbroken.step(260).hash());
  expect(unbroken.world.resource(Seen).touches).toBeGreaterThan(50);
});

test('a save, a replay and a seek all lead to the same state', async () => {
  const sim = (await simulate(game)).step(50).press('Space').step(50);
  const loaded = await simulate(game);
  await loaded.load(await sim.save());
  const end = sim.step(60).hash();
  expect(loaded.step(60).hash()).toBe(end);
  const replayed = await simulate(game, { replay: await sim.saveReplay() });
  await replayed.play({ verify: true });
  expect(replayed.hash()).toBe(end);
  await sim.seek(70);
  expect(sim.step(90).hash()).toBe(end);
  await checkDeterminism(game, { ticks: 60 });
});

test("Rapier's world is serialised only for a look", async () => {
  const sim = await simulate(game);
  const { World } = await import('@dimforge/rapier2d-deterministic-compat');
  const spy = vi.spyOn(World.prototype, 'takeSnapshot');
  sim.step(20).hash();
  sim.snapshot();
  expect(spy).toHaveBeenCalledTimes(1);
  spy.mockRestore();
});

test('a state from another version of Rapier goes on from its components', async () => {
  const sim = (await simulate(game)).step(6);
  const snapshot = sim.snapshot();
  const [body] = sim.world.query(RigidBody);
  const { y } = sim.step(3).world.get(body, Transform);
  snapshot.resources['tandem:PhysicsState'].fields.version[0] = '0.0.1';
  const later = await simulate(game, { only: [] });
  later.restore(snapshot);
  expect(later.step(3).world.get(body, Transform).y).toBeCloseTo(y, 1);
});
