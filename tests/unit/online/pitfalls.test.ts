import * as T from 'tandem-engine';
import { BodyShape, RigidBody, physics, raycastBodies } from 'tandem-engine/physics';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { expect, test, vi } from 'vitest';
import { Aim, Bullet, Duel, Rematch, Seen, Ship, Won, duel, shipOf, verdicts } from '../../support/duel';

const { Transform } = T;
const IN_STEP = ['in step', 'in step'];
const shipValue = (world, index, field) => world.get(shipOf(world, index), Ship)[field];

/** Has every client send something that the others cannot predict, in each tick. */
async function fidget(match, ticks, also = () => {}) {
  for (let i = 0; i < ticks; i++) {
    for (const { local } of match.clients)
      local.localPlayers[0].set(Aim, { x: local.random.next() + i, y: 0 });
    also(i);
    await match.step();
  }
}

test('a wrong prediction in every tick, at a 300 ms round trip, is no desync', async () => {
  const match = await simulateMatch(duel(), { roundTrip: 300, jitter: 20 });
  await fidget(match, 240);
  for (const { net } of match.clients) expect(net.rollbacks).toBeGreaterThan(150);
  expect(await verdicts(match)).toEqual(IN_STEP);
});

test('a client that is stalled at its limit still applies every correction', async () => {
  const match = await simulateMatch(duel({ players: { max: 3 } }), { players: 3, roundTrip: 100 });
  const [slow] = match.clients;
  slow.stall(2);
  await fidget(match, 100, (i) => match.clients[1 + (i % 2)].press('Space'));
  expect(slow.world.tick - slow.net.confirmedTick).toBe(36);
  await fidget(match, 60);
  expect(await verdicts(match)).toEqual([...IN_STEP, 'in step']);
});

test('following the server’s clock never changes the confirmed state', async () => {
  const match = await simulateMatch(duel(), { roundTrip: 20 });
  const [client] = match.clients;
  const leads = [];
  for (const roundTrip of [300, 0, 160]) {
    client.network.roundTrip = roundTrip;
    await fidget(match, 360, (i) => i % 7 || client.press('Space'));
    leads.push([client.net.inputDelay, client.world.tick - match.world.tick]);
  }
  // Half the round trip, less the input delay, and up to two ticks to be safe.
  [
    [2, 7],
    [0, 0],
    [2, 3],
  ].forEach(([delay, lead], i) => {
    expect(leads[i][0]).toBe(delay);
    expect(leads[i][1] - lead).toBeOneOf([0, 1, 2]);
  });
  expect(await verdicts(match)).toEqual(IN_STEP);
});

test('a bullet that was predicted to hit and did not is back, with its id, body, children and timer', async () => {
  const arm = (world, bullet) =>
    world.add(bullet, RigidBody({ type: 'kinematic' }), BodyShape({ radius: 1 }));
  const dress = (world, bullet) => world.spawn(T.childOf(bullet), T.Circle);
  const game = duel({
    plugins: [physics()],
    hooks: [T.onAdded(Bullet, arm)],
    local: { hooks: [T.onAdded(Bullet, dress)] },
  });
  const match = await simulateMatch(game, { roundTrip: 300 });
  const [shooter, target] = (await match.step(60)).clients;
  target.hold('KeyW');
  shooter.press('Space');
  await match.stepUntil(() => shooter.world.query(Bullet).length);
  const { world, local } = shooter;
  const bullet = world.single(Bullet);
  const [ref, children] = [world.ref(bullet), world.children(bullet)];
  await match.stepUntil(() => !world.isAlive(bullet), 15);
  expect([shipValue(world, 1, 'hits'), local.query(T.Circle)]).toEqual([1, []]);

  await match.stepUntil(() => world.query(Bullet).length, 30);
  expect([world.deref(ref), world.children(bullet), shipValue(world, 1, 'hits')]).toEqual([
    bullet,
    children,
    0,
  ]);
  expect(world.timers.remaining(world.get(bullet, Bullet).timer)).toBeGreaterThan(0.3);
  const { x } = world.get(bullet, Transform);
  expect(raycastBodies(world, { x, y: 50, directionX: 0, directionY: -1 }).entity).toBe(bullet);
  expect(local.parent(local.single(T.Circle))).toBe(bullet);
});

test('under constant rollbacks, each hit sounds once and is heard of once', async () => {
  const match = await simulateMatch(duel(), { roundTrip: 200, jitter: 40 });
  // The ships wobble within each other's reach, so every shot hits, and never quite where it was predicted to.
  await fidget(match, 400, (i) =>
    match.clients.forEach((client, side) => {
      client.gamepad('LeftY', i % 2 ? 0.3 : -0.3);
      if (i < 340 && i % 23 === side * 5) client.press('Space');
    }),
  );
  const hits = shipValue(match.world, 0, 'hits') + shipValue(match.world, 1, 'hits');
  expect(hits).toBe(30);
  for (const { sounds, local, net } of match.clients) {
    expect([sounds.length, local.resource(Seen).hits, net.rollbacks > 200]).toEqual([hits, hits, true]);
  }
});

test('Math.random() in the rules is reported within two seconds, by component, and repaired', async () => {
  const Luck = T.component('DuelLuck', { roll: 0 });
  const roll = (world) => world.tick === 70 && world.spawn(Luck({ roll: Math.random() }));
  vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
  const game = duel({ systems: [roll] });
  const match = await simulateMatch(game, { roundTrip: 150 });
  const [client] = match.clients;
  await match.stepUntil(() => client.desyncs.length, 300);
  expect(match.world.tick).toBeLessThan(70 + 120);
  expect(client.desyncs[0].error.message).toMatch(
    /By tick 120 .* the server's, in the component DuelLuck\. /,
  );
  expect(match.warnings[0]).toContain('"roll" called Math.random()');

  await match.stepUntil(() => client.net.checked.tick > 120, 300);
  expect(client.world.get(client.world.single(Luck), Luck)).toEqual(
    match.world.get(match.world.single(Luck), Luck),
  );
  expect(client.net.desyncs).toBe(1);
  vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
  const replay = await simulate(game, { replay: await client.desyncs[0].replay() });
  await expect(replay.play()).rejects.toThrow('diverged between ticks 60 and 120, in the component DuelLuck');
});

test('a win that is rolled back is never announced, and a rematch starts in step', async () => {
  const match = await simulateMatch(duel({ hitsToWin: 1 }), { roundTrip: 300 });
  const [shooter, target] = (await match.step(60)).clients;
  const announced = () => [
    ...match.clients.map((client) => [client.local.resource(Seen).wins, client.messages(Won)]),
    match.results.length,
  ];
  target.hold('KeyW');
  shooter.press('Space');
  await match.stepUntil(() => shooter.world.resource(Duel).winner === 0, 30);
  target.release('KeyW');
  await match.step(90);
  expect([shooter.world.resource(Duel).winner, announced()]).toEqual([-1, [[[], []], [[], []], 0]]);

  target.hold('KeyS');
  await match.stepUntil(() => target.world.get(shipOf(target.world, 1), Transform).y <= 10);
  target.release('KeyS');
  await match.step(40);
  shooter.press('Space');
  await match.step(60);
  expect(announced()).toEqual([[[0], [0]], [[0], [0]], 1]);
  for (const { local } of match.clients) local.localPlayers[0].send(Rematch);
  expect(await verdicts(await match.step(30))).toEqual(IN_STEP);
  expect(target.world.resource(Duel).round).toBe(2);
});

test('each tap is pressed in exactly one confirmed tick, however late it arrives', async () => {
  const match = await simulateMatch(duel(), { roundTrip: 120, jitter: 150, seed: 5 });
  const [client] = match.clients;
  for (let tap = 0; tap < 60; tap++) {
    if (tap % 20 === 3) client.stall(0.7);
    client.press('KeyT');
    await match.step(3);
  }
  expect(await verdicts(await match.step(90))).toEqual(IN_STEP);
  expect([match, ...match.clients].map(({ world }) => shipValue(world, 0, 'taps'))).toEqual([60, 60, 60]);
});

test.each([
  [2, 'catches up'],
  [4.5, 'takes a snapshot'],
])('a tab that freezes for %f s holds nobody up, and then %s', async (seconds, how) => {
  const match = await simulateMatch(duel(), { roundTrip: 60 });
  const [frozen, other] = (await match.step(60)).clients;
  const from = other.world.tick;
  frozen.freeze(seconds);
  other.hold('KeyW');
  await match.step(seconds * 60);
  expect(other.world.tick - from).toBeGreaterThanOrEqual(seconds * 60 - 1);
  await match.step(20);
  expect(Math.abs(frozen.world.tick - other.world.tick)).toBeLessThan(4);
  expect(frozen.client.rollback.recording.start > from).toBe(how === 'takes a snapshot');
  expect(await verdicts(match)).toEqual(IN_STEP);
});

test.each([
  ['a system', { systems: [function extra() {}] }],
  ['source code', { build: 'later' }],
  ['an asset', { assets: { bang: T.pixels({ width: 1, height: 1, data: new Uint8Array([1, 2, 3, 4]) }) } }],
])('a client that differs in %s is refused before it joins, and told to reload', async (_, changes) => {
  const match = await simulateMatch(duel(), { players: 1 });
  const { net } = await match.join({ game: duel(changes) });
  expect(net).toMatchObject({ status: 'ended', problem: expect.stringContaining('Reload the page') });
  expect([(await match.step(30)).world.tick, match.host.seating.members.size]).toEqual([0, 1]);
});
