import { Transform, Visibility, worldPose } from 'tandem-engine';
import { FollowCamera, Orientation, quat, vec3, worldPosition } from 'tandem-engine/3d';
import { Chase3D, findPath3D } from 'tandem-engine/navigation';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { Bar, Label, TouchButton, TouchStick, widget } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from '../../sandbox/ruins/game';
import {
  Crate,
  Fighter,
  Gate,
  Guard,
  Hero,
  Level,
  Pillar,
  Plate,
  Quest,
  Sunstone,
  heroOf,
  isStanding,
} from '../../sandbox/ruins/state';

const flat = ([x, , z]) => [x, 0, z] as [number, number, number];

/** Sets a gamepad as a player would. The camera is never turned, so up on the stick is -z. */
function play(pad, world, seat = 0): void {
  const at = (entity) => flat(worldPosition(world, entity));
  const [level, here, plate] = [world.single(Level), at(heroOf(world, seat)), at(world.single(Plate))];
  const nearest = (entities, to) =>
    entities.map(at).sort((a, b) => vec3.distance(a, to) - vec3.distance(b, to))[0];
  const isOpen = world.get(world.single(Gate), Gate).open;
  const isThreat = (guard) =>
    isStanding(world, guard) && (isOpen || world.get(guard, Chase3D).state !== 'lost');
  const foe = nearest(world.query(Guard).filter(isThreat), here);

  let [goal, pace] = [foe ?? worldPosition(world, world.single(Sunstone)), 1];
  if (!foe && !isOpen) {
    const crate = nearest(world.query(Crate), plate);
    const back = vec3.normalize(vec3.subtract(crate, plate));
    const isBehind = vec3.angle(vec3.subtract(here, crate), back) < 0.4;
    [goal, pace] = isBehind ? [crate, 0.5] : [vec3.addScaled(crate, back, 1.5), 0.7];
  }
  // It waits for the last guard to crumble.
  if (!foe && isOpen && world.query(Guard).length) pace = 0;
  const path = findPath3D(world, level, worldPosition(world, heroOf(world, seat)), goal, { closest: true });
  const next = path?.points.map(flat).find((point) => vec3.distance(point, here) > 0.3) ?? flat(goal);
  const [x, , z] = vec3.scale(vec3.normalize(vec3.subtract(next, here)), pace);
  pad
    .gamepad('LeftX', x)
    .gamepad('LeftY', -z)
    .gamepad('PadX', foe && vec3.distance(foe, here) < 2.3 ? 1 : 0);
}

test('a bot opens the gate, defeats the guards, takes the sunstone and starts again', async () => {
  const sim = await simulate(game);
  const { world, local } = sim.step(2);
  const goals = new Set<string>();
  while (sim.view.outcome === 'playing' && world.tick < 2400) {
    goals.add(local.get(widget(local, 'goal'), Label).text.split(':')[0]);
    play(sim, world);
    sim.step(3);
  }
  expect(sim.view.outcome).toBe('won');
  expect([...goals]).toEqual(['Push a crate onto the blue plate', 'Defeat the guards', 'Take the sunstone']);
  const count = (name) => sim.sounds.filter(({ sound }) => sound === name).length;
  expect(['gate', 'crumble', 'clang', 'won', 'lost'].map(count)).toEqual([1, 5, 15, 1, 0]);
  expect(Math.min(count('step'), count('swing'))).toBeGreaterThan(10);

  sim.gamepad('LeftX', 0).gamepad('LeftY', 0).step(2).press('Enter').step(10);
  expect(sim.view.outcome).toBe('playing');
  expect(world.query(Guard)).toHaveLength(5);
  expect(world.get(world.single(Gate), Transform).y).toBe(0);
  expect(sim.warnings).toEqual([]);
});

test('the shut gate stops hero and guards, and a hero who does not fight falls', async () => {
  const sim = await simulate(game);
  const { world, local } = sim.step(2);
  const hero = world.single(Hero);
  world.teleport(hero, { x: 1, z: -8.5 });
  world.set(hero, Fighter, { health: 2 });
  sim.hold('KeyW').step(30).release('KeyW');
  expect(world.get(hero, Transform).z).toBeCloseTo(-9.55, 1);
  sim.stepUntil(() => world.resource(Quest).outcome === 'lost', 1200);
  expect(local.get(widget(local, 'health'), Bar).value).toBe(0);
  expect(world.query(Guard).filter((guard) => world.get(guard, Transform).z < -15)).toHaveLength(3);
});

test('a column behind the hero fades and still stops them, and the camera keeps its distance', async () => {
  const sim = await simulate(game);
  const { world, local } = sim.step(2);
  const hero = world.single(Hero);
  const faded = () =>
    local
      .query(Pillar)
      .filter((pillar) => local.get(pillar, Visibility).opacity < 1)
      .map((pillar) => worldPosition(local, pillar));
  world.teleport(hero, { x: 7, z: 2.5 });
  sim.hold('KeyS').step(40).release('KeyS');
  expect(world.get(hero, Transform).z).toBeLessThan(3.5);
  expect(local.get(local.single(FollowCamera), FollowCamera).reach).toBeCloseTo(6, 1);
  expect(faded()).toEqual([[7, 0, 4]]);
  sim.hold('KeyA').step(45);
  expect(faded()).toEqual([]);
});

test('the camera rises over a wall that the hero backs into', async () => {
  const sim = await simulate(game);
  const { world, local } = sim.step(2);
  const camera = () => local.get(local.single(FollowCamera), FollowCamera);
  world.teleport(world.single(Hero), { x: 7.5, z: -15 });
  sim.step(60).hold('KeyS');
  for (let tick = 0; tick < 90; tick++) expect((sim.step(), camera().reach)).toBeGreaterThan(5);
  expect(camera().pitch).toBeLessThan(-1);
});

test('fingers run, turn the camera, and strike a crate so that it tumbles', async () => {
  const sim = await simulate(game, { viewport: { width: 390, height: 720 } });
  const { world, local } = sim.step(2).touch({ x: 0, y: 0, space: 'screen' }).step().lift().step(2);
  const hero = world.single(Hero);
  const crate = world.query(Crate).find((crate) => world.get(crate, Transform).x > 3.5)!;
  world.teleport(hero, { x: 4, z: -0.3 });
  sim
    .touch(local.query(TouchButton).find((e) => local.get(e, TouchButton).action === 'strike')!)
    .step(2)
    .lift()
    .step(25);
  expect(quat.angle(quat.from(world.get(crate, Orientation)), quat.identity())).toBeGreaterThan(0.5);

  // A quarter turn to the right, with the other thumb on the stick, makes ahead +x.
  const { x, y } = worldPose(local, local.single(TouchStick));
  sim.touch({ x, y, space: 'screen' }).touch({ x: -98, y: 0, space: 'screen' }, 1).step();
  sim
    .touch({ x: 98, y: 0, space: 'screen' }, 1)
    .step(2)
    .touch({ x, y: y + 64, space: 'screen' })
    .step(30);
  expect(world.get(hero, Transform).x).toBeGreaterThan(5.5);
  expect(world.get(hero, Transform).z).toBeCloseTo(-0.3, 1);
});

test('a second player joins a fight, and both stay in step', async () => {
  const match = await simulateMatch(game, { players: 1, roundTrip: 80 });
  await match.step(10);
  await match.join();
  await match.stepUntil(() => match.clients.every(({ world }) => world.query(Hero).length === 2));
  for (const client of match.clients) client.hold('KeyW');
  await match.step(80);
  for (let turn = 0; turn < 10; turn++) {
    match.clients.forEach((client, seat) => play(client.release('KeyW'), client.world, seat));
    await match.step(8);
  }
  const health = match.world
    .query(Guard)
    .reduce((sum, guard) => sum + match.world.get(guard, Fighter).health, 0);
  expect(health).toBeLessThan(15);
  for (const { net, desyncs } of match.clients) {
    expect(net.rollbacks).toBeGreaterThan(0);
    expect(net.confirmedTick).toBeGreaterThan(150);
    expect(desyncs).toEqual([]);
  }
});
