import * as T from 'tandem-engine';
import { CameraRig, animate, motion, tweenTo } from 'tandem-engine/motion';
import { Emitter, countParticles, particles } from 'tandem-engine/particles';
import { Clicked, Pointable, pointing } from 'tandem-engine/pointing';
import { goToScene, pushScene, scenes } from 'tandem-engine/scenes';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import { MapLayer, setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { ui } from 'tandem-engine/ui';
import { describe, expect, test } from 'vitest';
import { FrameMaker } from '../../../src/simulation/frame-maker';
import { BufferPool } from '../../../src/workers/buffer-pool';
import { blank, mapJson, tileLayer, tileset, utf8 } from '../../support/tiled-maps';

const { Transform, Velocity } = T;
const Hero = T.component('LocalHero', { bag: T.data([]) });
const Score = T.resource('LocalScore', { points: 0, list: T.data([]) });
const Zoom = T.resource('LocalZoom', { level: 1 }, { side: 'local' });
const Hit = T.event('LocalHit');

const game = (local, more = {}) =>
  T.defineGame({
    capacity: 64,
    actions: { fire: ['Space'] },
    setup: (world) => world.spawn(Hero, Velocity({ x: 60 })),
    ...more,
    local,
  });
const xOf = (world, entity = world.single(Hero)) => world.get(entity, Transform).x;

test('nothing local moves the shared hash or the shared ids', async () => {
  const systems = [
    (world) => world.spawn(Transform({ x: world.random.next() }), T.Lifetime({ seconds: 0.1 })),
  ];
  const busy = await simulate(game({ plugins: [ui()], systems }, { systems }), { viewport: { width: 333 } });
  const quiet = await simulate(game({}, { systems }));
  busy.hold('KeyQ').movePointer({ x: 5, y: 5 }).resize({ height: 77 }).step(30);
  expect(busy.hash()).toBe(quiet.step(30).hash());
  expect(busy.local.entityCount).toBe(2 * busy.world.entityCount - 1);
});

test('a shared entity moves once, and a local child and a camera follow it', async () => {
  const setup = (world) => {
    world.spawn(T.childOf(world.single(Hero)), T.Text({ text: 'Ada' }), Transform({ y: 9 }));
    world.spawn(CameraRig({ target: world.single(Hero), lag: 0 }));
  };
  const { local, world } = (await simulate(game({ plugins: [motion()], setup }))).step(60);
  expect(xOf(world)).toBeCloseTo(60, 3);
  expect(T.worldPose(local, local.single(T.Text))).toMatchObject({ x: xOf(world), y: 9 });
  expect(xOf(local, local.single(T.Camera))).toBe(xOf(world));
  expect(world.query(T.Text)).toEqual([]);
});

test('local hooks dress shared entities, and what they added goes and comes back with them', async () => {
  const dress = (world, hero) => {
    world.add(hero, T.Circle, Emitter({ rate: 60 }));
    world.spawn(T.childOf(hero), T.Rectangle);
  };
  const sim = await simulate(game({ plugins: [particles()], hooks: [T.onAdded(Hero, dress)] }));
  const counts = () => [T.Circle, T.Rectangle].map((kind) => sim.local.query(kind).length);
  const before = sim.step(10).snapshot();
  expect([counts(), countParticles(sim.local)]).toEqual([[1, 1], 10]);
  sim.world.despawn(sim.world.single(Hero));
  expect(counts(sim.step())).toEqual([0, 0]);
  expect(counts(sim.restore(before))).toEqual([1, 1]);
});

test('a local field never takes a later shared entity for the one that it named', async () => {
  const sim = await simulate(game({ plugins: [motion()] }));
  const start = sim.snapshot();
  const first = sim.world.spawn(Transform);
  const camera = sim.step().local.spawn(CameraRig({ target: first }));
  sim.restore(start).world.despawn(sim.world.spawn(Transform));
  sim.world.storage.restores = sim.simulation.local.knownRestores;
  for (let i = 0; i < 3; i++) sim.simulation.step([]);
  expect(sim.world.spawn(Transform)).toBe(first);
  expect(sim.step().local.get(camera, CameraRig).target).toBe(null);
});

test('each local system hears each shared event once, and sounds follow the local volumes', async () => {
  const beep = { kind: 'sound', origin: 'nowhere', load: async () => ({ media: 1 }) };
  const counts = { early: 0, late: 0 };
  const counter = (key, stage) => ({
    name: key,
    stage,
    run: (world) => (counts[key] += world.events(Hit).length),
  });
  const fire = (world) => {
    if (!world.players[0].input.justPressed('fire')) return;
    world.emit(Hit);
    world.send(Hit);
    world.playSound('beep', { group: 'voice', volume: 0.5 });
  };
  const local = {
    systems: [counter('early', 'input'), counter('late', 'late')],
    setup: (world) => (world.resource(T.Volumes).voice = 0.5),
  };
  const sim = await simulate(game(local, { systems: [fire], assets: { beep } }));
  sim.press('Space').step(3).press('Space').step(3);
  expect(counts).toEqual({ early: 2, late: 2 });
  expect(sim.messages(Hit)).toHaveLength(2);
  expect(sim.sounds.map(({ volume, tick }) => [volume, tick])).toEqual([
    [0.25, 1],
    [0.25, 4],
  ]);
});

test('a shared entity can be clicked, once it is pointable locally', async () => {
  const setup = (world) => world.add(world.single(Hero), T.Circle({ radius: 30 }), Pointable);
  const sim = await simulate(game({ plugins: [pointing()], setup }));
  sim.click(sim.world.single(Hero)).step();
  expect(sim.local.events(Clicked).map(({ entity }) => entity)).toEqual([sim.world.single(Hero)]);
});

test('local scenes own local entities, and their pause leaves the rules running', async () => {
  const list = {
    play: { enter: (world) => world.spawn(T.childOf(world.single(Hero)), Velocity({ y: 60 })) },
    pause: {},
    end: {},
  };
  const sim = await simulate(game({ plugins: [scenes(list)] }));
  const [child] = sim.step(30).local.children(sim.world.single(Hero));
  pushScene(sim.local, 'pause');
  sim.step(31);
  expect([sim.local.get(child, Transform).y, xOf(sim.world)].map(Math.round)).toEqual([31, 61]);
  goToScene(sim.local, 'end');
  sim.step(2);
  expect([sim.local.isAlive(child), sim.local.query(Hero).length]).toEqual([false, 1]);
});

test('local timers and particles go on as they were when the rules go back in time', async () => {
  let fired = 0;
  const sim = await simulate(
    game({ plugins: [particles()], systems: [(world) => (fired += world.events(Hit).length)] }),
  );
  sim.step(120).local.timers.after(0.5, Hit);
  sim.local.spawn(Emitter({ burst: 5, lifetime: 0.5 }));
  await sim.step(10).seek(5);
  expect(sim.local.time).toBe(sim.world.time);
  expect([fired, countParticles(sim.step(19).local), fired]).toEqual([0, 5, 0]);
  expect([countParticles(sim.step(3).local), fired]).toEqual([0, 1]);
});

test('a replay holds what the players did, so it plays with any local part, or none', async () => {
  const systems = [(world) => (world.resource(Score).points += world.players[0].input.axis('fire'))];
  const sim = await simulate(game({}, { systems }));
  const replay = await sim.step(3).hold('Space').step(4).release('Space').step(2).saveReplay();
  const other = game({ players: [{ actions: { fire: ['KeyX'] } }] }, { systems });
  const played = await (await simulate(other, { replay })).play();
  expect([played.hash(), played.local.resource(Score).points]).toEqual([sim.hash(), 4]);
});

test('frames count the shared ticks, and a static entity that the rules move is drawn anew', async () => {
  const setup = (world) =>
    Array.from({ length: 40 }, (_, x) => world.spawn(T.Static, T.Rectangle, Transform({ x })));
  const sim = await simulate(game({}, { setup }));
  const frames = new FrameMaker(sim.simulation, new BufferPool());
  const make = () => frames.make({ viewport: sim.local.input.viewport, textureSlots: 16 });
  for (let i = 0; i < 20; i++) make(sim.step());
  await sim.seek(10);
  expect(make()).toMatchObject({ previousTick: 10, tick: 10 });
  for (let i = 0; i < 4; i++) make(sim.step());
  sim.world.set(7, Transform, { y: 5 });
  expect(make(sim.step(2))).toMatchObject({ previousTick: 14, tick: 16 });
  expect(frames.extraction.graph.current.y[7]).toBe(5);
});

describe('a breach is an error that names the system', () => {
  const hero = (world) => world.single(Hero);
  test.each([
    [(world) => world.set(hero(world), Transform, { x: 1 }), 'The Transform of entity 1 is shared'],
    [(world) => world.add(hero(world), Velocity({ x: 1 })), 'The Velocity of entity 1 is shared'],
    [(world) => world.remove(hero(world), Velocity), 'The Velocity of entity 1 is shared'],
    [(world) => world.despawn(hero(world)), 'Entity 1 is shared'],
    [(world) => world.setParent(hero(world), world.spawn()), 'Entity 1 is shared'],
    [(world) => world.columns(Transform).y[hero(world)]++, 'It wrote to a Transform that is shared'],
    [(world) => world.get(hero(world), Hero).bag.push(1), 'It wrote to a LocalHero that is shared'],
    [(world) => world.resource(Score).points++, 'The resource LocalScore is shared'],
    [(world) => world.resource(Score).list.push(1), 'The resource LocalScore is shared'],
    [
      (world) => animate(world, null, tweenTo(Score, { points: 1 }, { seconds: 1 })),
      'The resource LocalScore is shared',
    ],
  ])('in local code: %#', async (run, message) => {
    const sim = await simulate(game({ plugins: [motion()], systems: [{ name: 'meddle', run }] }));
    expect(() => sim.step(2)).toThrow(new RegExp(`^"(meddle|advanceSequences)" threw at tick 1: ${message}`));
  });

  test.each([
    [(world) => world.input.isDown('fire'), 'The rules cannot read world.input'],
    [(world) => world.screen, 'The rules cannot read world.input or world.screen'],
    [(world) => world.resource(Zoom).level, 'The resource LocalZoom is local'],
  ])('in the rules: %#', async (run, message) => {
    const sim = await simulate(game({}, { systems: [{ name: 'peek', run }] }));
    expect(() => sim.step()).toThrow(`"peek" threw at tick 1: ${message}`);
  });

  test("local code cannot edit a shared map's tiles", async () => {
    const map = tilemap(utf8(mapJson([tileLayer(['11'])], { tilesets: [tileset()] })), {
      files: { 'tiles.png': blank(64, 64) },
    });
    const sim = await simulate(
      game({}, { plugins: [tilemaps()], assets: { map }, setup: (world) => spawnMap(world, 'map') }),
    );
    const before = sim.hash();
    expect(() => setTile(sim.local, sim.local.single(MapLayer), 0, 0, null)).toThrow(
      /MapLayer of entity \d+ is shared/,
    );
    expect(sim.hash()).toBe(before);
  });

  test('a plugin for one viewer is refused among the rules', async () => {
    await expect(simulate(game({}, { plugins: [ui()] }))).rejects.toThrow(/^ui\(\) works .* `local.plugins`/);
  });

  test('checkDeterminism finds local state that leaks through a variable', async () => {
    let zoom = 0;
    const local = { systems: [(world) => (zoom = ++world.resource(Zoom).level)] };
    const leak = (world) => (world.resource(Score).points = zoom);
    await checkDeterminism(game(local), { ticks: 5 });
    await expect(checkDeterminism(game(local, { systems: [leak] }), { ticks: 5 })).rejects.toThrow(
      /"leak" is not deterministic.*LocalScore.*only as a player/,
    );
  });
});
