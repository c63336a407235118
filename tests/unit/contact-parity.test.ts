// The same situations under the built-in collision and under physics, with one expected answer.
import {
  Collider,
  ContactEnded,
  ContactStarted,
  Transform,
  Velocity,
  childOf,
  collisions,
  contactsEnded,
  contactsOf,
  contactsStarted,
  defineGame,
  tag,
} from 'tandem-engine';
import {
  BodyContactEnded,
  BodyContactStarted,
  BodyShape,
  Character,
  RigidBody,
  bodyContactsEnded,
  bodyContactsOf,
  bodyContactsStarted,
  physics,
} from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { MapCollider, MapSolid, spawnMap, tilemaps } from 'tandem-engine/tiled';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import { describe, expect, it } from 'vitest';
import { CLASSES, terrain } from './physics/terrain';

const Hero = tag('Hero');
const Thing = tag('Thing');
const GRAVITY = -1000;
const layers = ['red', 'blue'];

const builtIn = {
  name: 'built-in collision',
  plugin: () => collisions({ layers }),
  Shape: Collider,
  MapShapes: MapCollider,
  mapPlugins: [],
  shape: (fields) => [Collider(fields)],
  body: (fields) => [Velocity, Collider({ response: 'push', ...fields })],
  platform: (fields) => [Velocity, Collider(fields)],
  drive: (world, entity, x, y) => world.set(entity, Velocity, { x, y }),
  pull(world) {
    for (const hero of world.query(Hero, Velocity)) world.columns(Velocity).y[hero] += GRAVITY * world.dt;
  },
  calls: [contactsStarted, contactsEnded, contactsOf],
  events: [ContactStarted, ContactEnded],
};

const rigidBodies = {
  name: 'rigid bodies',
  plugin: (y) => physics({ scale: 32, gravity: { y }, layers }),
  Shape: BodyShape,
  MapShapes: MapBody,
  mapPlugins: [mapBodies()],
  shape: (fields) => [BodyShape({ friction: 0, ...fields })],
  body: (fields) => [RigidBody({ lockRotation: true, continuous: true }), ...rigidBodies.shape(fields)],
  platform: (fields) => [RigidBody({ type: 'kinematic' }), ...rigidBodies.shape(fields)],
  drive: (world, entity, vx, vy) =>
    world.set(entity, world.has(entity, Character) ? Character : RigidBody, { vx, vy }),
  calls: [bodyContactsStarted, bodyContactsEnded, bodyContactsOf],
  events: [BodyContactStarted, BodyContactEnded],
};

const characters = {
  ...rigidBodies,
  name: 'characters',
  body: (fields) => [Character, ...rigidBodies.shape(fields)],
};

const SQUARE = { width: 16, height: 16 };
/** Its top is at y = 0. */
const FLOOR = { y: -10, width: 400, height: 20 };
const within = (value, margin) => expect.toSatisfy((got) => Math.abs(got - value) <= margin);
const facing = (x, y) => ({ normalX: within(x, 0.02), normalY: within(y, 0.02) });

describe.each([builtIn, rigidBodies, characters])('$name', (engine) => {
  const [started, ended, touching] = engine.calls;

  /** `log` has what a late system hears of each `Hero` and `Thing`; `raw` has the events behind that. */
  async function stage({ falls = false } = {}) {
    const log = [];
    const raw = [];
    const listen = (world) => {
      for (const contact of started(world, Hero, Thing)) log.push({ is: 'start', ...contact });
      for (const contact of ended(world, Hero, Thing)) log.push({ is: 'end', ...contact });
      for (const type of engine.events) raw.push(...world.events(type));
    };
    const systems = [{ run: listen, stage: 'late' }, ...(falls && engine.pull ? [engine.pull] : [])];
    const sim = await simulate(defineGame({ plugins: [engine.plugin(falls ? GRAVITY : 0)], systems }));
    const { world } = sim;
    const spawner =
      (role, parts) =>
      ({ x = 0, y = 0, vx = 0, vy = 0, ...fields }, ...more) => {
        const entity = world.spawn(role, Transform({ x, y }), ...parts(fields), ...more);
        if (vx || vy) engine.drive(world, entity, vx, vy);
        return entity;
      };
    return {
      sim,
      world,
      log,
      raw,
      hero: spawner(Hero, engine.body),
      heroPart: spawner(Hero, engine.shape),
      thing: spawner(Thing, engine.shape),
      platform: spawner(Thing, engine.platform),
      drive: (entity, x, y) => engine.drive(world, entity, x, y),
      story: () => log.map(({ is }) => is),
      others: (entity, filter) => touching(world, entity, filter).map(({ other }) => other),
    };
  }

  /** A hero that has landed on a floor. */
  async function standing(fields = {}) {
    const scene = await stage({ falls: true });
    const floor = scene.thing({ ...FLOOR, ...fields });
    const body = scene.hero({ x: 30, y: 20, ...SQUARE });
    scene.sim.step(30);
    return { ...scene, floor, body };
  }

  describe('solids', () => {
    it('start once on landing, at the surface, with the normal towards the asker', async () => {
      const { log, body, floor } = await standing();
      expect(log).toMatchObject([
        { is: 'start', entity: body, other: floor, x: within(30, 8.5), y: within(0, 1), ...facing(0, 1) },
      ]);
    });

    it('stay in contact while at rest, however long', async () => {
      const { sim, story, others, body, floor } = await standing();
      sim.step(300);
      expect(story()).toEqual(['start']);
      expect(others(body)).toEqual([floor]);
    });

    it('stay in contact while sliding', async () => {
      const { sim, story, drive, body } = await standing();
      drive(body, 100, 0);
      sim.step(60);
      expect(story()).toEqual(['start']);
    });

    it('stay in contact when nothing presses them together', async () => {
      const { sim, hero, thing, story, others } = await stage();
      const wall = thing({ x: 50, width: 20, height: 200 });
      const body = hero({ ...SQUARE, vx: 100 });
      sim.step(120);
      expect(story()).toEqual(['start']);
      expect(others(body)).toEqual([wall]);
    });

    it('give the point and normal of a standing contact, from either side', async () => {
      const { world, body, floor } = await standing();
      const point = { x: within(30, 8.5), y: within(0, 1) };
      expect(touching(world, body)).toMatchObject([
        { entity: body, other: floor, ...point, ...facing(0, 1) },
      ]);
      expect(touching(world, floor)).toMatchObject([
        { entity: floor, other: body, ...point, ...facing(0, -1) },
      ]);
    });

    it('end on a jump, and start again on landing', async () => {
      const { sim, story, others, drive, body } = await standing();
      drive(body, 0, 300);
      sim.step(3);
      expect([story(), others(body)]).toEqual([['start', 'end'], []]);
      sim.step(60);
      expect(story()).toEqual(['start', 'end', 'start']);
    });

    it('do not touch across a gap of one unit', async () => {
      const { sim, hero, thing, story } = await stage();
      thing(FLOOR);
      hero({ x: -100, y: 9, ...SQUARE, vx: 100 });
      sim.step(60);
      expect(story()).toEqual([]);
    });

    it('list a floor and a wall by ascending id, and filter them by entity or component', async () => {
      const { sim, world, thing, others, drive, body, floor } = await standing();
      const Wall = tag('Wall');
      const wall = thing({ x: 70, y: 51, width: 20, height: 100 }, Wall);
      for (let i = 0; i < 30; i++) {
        drive(body, 100, 0);
        sim.step();
      }
      expect(touching(world, body)).toMatchObject([
        { other: floor, ...facing(0, 1) },
        { other: wall, ...facing(-1, 0) },
      ]);
      expect([others(body, Wall), others(body, floor), others(body, Hero)]).toEqual([[wall], [floor], []]);
    });

    it('start when a moving platform runs into a body at rest', async () => {
      const { sim, hero, platform, log } = await stage();
      const body = hero(SQUARE);
      const other = platform({ x: -40, width: 20, height: 100, vx: 60 });
      sim.step(40);
      expect(log[0]).toMatchObject({ is: 'start', entity: body, other, ...facing(1, 0) });
    });

    it('start when a fast body meets a thin wall, which stops it', async () => {
      const { sim, world, hero, thing, log } = await stage();
      thing({ x: 130, width: 2, height: 200 });
      const body = hero({ ...SQUARE, vx: 3000 });
      sim.step(10);
      expect(log[0]).toMatchObject({ is: 'start', ...facing(-1, 0) });
      expect(world.get(body, Transform).x).toBeLessThan(122);
    });
  });

  describe('sensors', () => {
    it('start in the tick of entry, stay while inside, end on leaving, and stop nothing', async () => {
      const { sim, world, hero, thing, story, others } = await stage();
      const zone = thing({ x: 63, width: 40, height: 100, sensor: true });
      // Ten units a tick: its front passes x = 43 in the fourth, and its back passes x = 83 in the tenth.
      const body = hero({ ...SQUARE, vx: 600 });
      const inside = Array.from({ length: 12 }, () => (sim.step(), others(body).includes(zone) ? '#' : '.'));
      expect(inside.join('')).toBe('...######...');
      expect(story()).toEqual(['start', 'end']);
      expect(world.get(body, Transform).x).toBeCloseTo(120, 1);
    });

    it('give a normal that points back at what entered', async () => {
      const { sim, hero, thing, log } = await stage();
      thing({ x: 63, width: 40, height: 100, sensor: true });
      hero({ ...SQUARE, vx: 120 });
      sim.step(25);
      expect(log).toMatchObject([{ is: 'start', x: within(43, 2.5), ...facing(-1, 0) }]);
    });

    it('notice in its first tick a body that is spawned inside, and keep it while it rests', async () => {
      const { sim, hero, thing, story, others } = await stage();
      const zone = thing({ width: 100, height: 100, sensor: true });
      const body = hero(SQUARE);
      sim.step();
      expect(story()).toEqual(['start']);
      sim.step(300);
      expect([story(), others(body)]).toEqual([['start'], [zone]]);
    });

    it('notice a resting body over which they are spawned', async () => {
      const { sim, thing, others, body, floor } = await standing();
      sim.step(300);
      const zone = thing({ x: 30, y: 12, radius: 6, sensor: true });
      sim.step();
      expect(others(body)).toEqual([floor, zone]);
    });

    it('start and end for a body that crosses within a tick, earliest first', async () => {
      const { sim, hero, thing, log, others } = await stage();
      const [far, close] = [70, 30].map((x) => thing({ x, width: 2, height: 100, sensor: true }));
      const body = hero({ ...SQUARE, vx: 6000 });
      sim.step();
      const all = (kind) => log.filter(({ is }) => is === kind).map(({ other }) => other);
      expect(all('start')).toEqual([close, far]);
      expect(all('end').sort()).toEqual([far, close].sort());
      expect(others(body)).toEqual([]);
    });

    it('notice scenery and other sensors when carried by a body', async () => {
      const { sim, world, heroPart, thing, log, drive } = await stage();
      const wall = thing({ x: 50, y: 40, ...SQUARE });
      const zone = thing({ x: 100, y: 40, ...SQUARE, sensor: true });
      const body = world.spawn(...engine.body(SQUARE));
      const entity = heroPart({ y: 40, radius: 4, sensor: true }, childOf(body));
      drive(body, 200, 0);
      sim.step(60);
      expect(log).toMatchObject([
        { is: 'start', entity, other: wall },
        { is: 'end', entity, other: wall },
        { is: 'start', entity, other: zone },
        { is: 'end', entity, other: zone },
      ]);
    });

    it('do not notice the body that carries them', async () => {
      const { sim, hero, thing, raw } = await stage();
      thing({ radius: 20, sensor: true }, childOf(hero({ ...SQUARE, vx: 50 })));
      sim.step(5);
      expect(raw).toEqual([]);
    });

    it('notice scenery on which they are placed by their Transform', async () => {
      const { sim, world, thing, story } = await stage();
      thing(FLOOR);
      const cursor = world.spawn(Hero, ...engine.platform({ radius: 5, sensor: true }));
      sim.step(2);
      expect(story()).toEqual(['start']);
      world.set(cursor, Transform, { y: 50 });
      sim.step();
      expect(story()).toEqual(['start', 'end']);
    });

    // The one difference. Under physics a shape without a body is scenery, as a pressure plate in a floor is.
    it('without a body, notice scenery only under the built-in collision', async () => {
      const { sim, heroPart, thing, story } = await stage();
      thing(FLOOR);
      heroPart({ radius: 5, sensor: true });
      sim.step(2);
      expect(story()).toEqual(engine === builtIn ? ['start'] : []);
    });

    it('are found while time stands still', async () => {
      const { sim, world, hero, thing, story } = await stage();
      thing({ x: 100, ...SQUARE, sensor: true });
      const body = hero(SQUARE);
      world.timeScale = 0;
      for (const x of [100, 0]) {
        sim.step(2).world.teleport(body, { x });
      }
      sim.step();
      expect(story()).toEqual(['start', 'end']);
    });

    it('notice a fast body that comes the other way', async () => {
      const { sim, hero, platform, story } = await stage();
      platform({ x: 130, width: 2, height: 100, sensor: true, vx: -3000 });
      hero({ ...SQUARE, vx: 3000 });
      sim.step(4);
      expect(story()).toEqual(['start', 'end']);
    });

    it('are what a solid turns into when its flag is set', async () => {
      const { sim, world, story, floor } = await standing({ height: 40, y: -20 });
      world.set(floor, engine.Shape, { sensor: true });
      sim.step(8);
      expect(story().at(-1)).toBe('start');
      sim.step(30);
      expect(story().at(-1)).toBe('end');
    });
  });

  describe('maps', () => {
    /** A hero that crosses a map to the right. Each start or end is told by the class of its piece. */
    async function cross(rows, y, falls) {
      const level = terrain(rows);
      const plugins = [engine.plugin(falls ? GRAVITY : 0), tilemaps(), ...engine.mapPlugins];
      const systems = falls && engine.pull ? [engine.pull] : [];
      const sim = await simulate(defineGame({ plugins, systems, assets: { level } }));
      const { world } = sim;
      spawnMap(world, level, { layers: { Ground: [engine.MapShapes({ classes: CLASSES })] } });
      const body = world.spawn(Hero, Transform({ x: 10, y }), ...engine.body(SQUARE));
      const story = [];
      let most = 0;
      for (let tick = 0; tick < 70; tick++) {
        if (tick >= 10) engine.drive(world, body, 100, 0);
        sim.step();
        for (const { other } of started(world, body)) story.push(`+${world.get(other, MapSolid).class}`);
        for (const { other } of ended(world, body)) story.push(`-${world.get(other, MapSolid).class}`);
        most = Math.max(most, touching(world, body).length);
      }
      return { story, most };
    }

    it.each([
      ['a floor of many pieces', ['#o#oo#o#o'], 9, ['+'], 1],
      ['a floor that turns to ice', ['#o#oiiiii'], 9, ['+', '+ice', '-'], 2],
      ['a ledge of many pieces', ['---------', '.-..-.-..'], 9, ['+ledge'], 1],
      ['a ledge of boxes and lines', ['-__-_--__'], 9, ['+ledge'], 1],
      ['a pool of many pieces', ['..~.~....', '..~~~....'], -16, ['+water', '-water'], 1],
    ])('give one contact for each surface of %s', async (_, rows, y, story, most) => {
      expect(await cross(rows, y, y > 0)).toEqual({ story, most });
    });
  });

  describe.each([
    ['a floor', () => standing()],
    [
      'a sensor',
      async () => {
        const scene = await stage();
        const floor = scene.thing({ width: 100, height: 100, sensor: true });
        const body = scene.hero(SQUARE);
        scene.sim.step(5);
        return { ...scene, floor, body };
      },
    ],
  ])('a contact with %s', (_, begin) => {
    it.each([
      ['the other is despawned', ({ world, floor }) => world.despawn(floor)],
      ['the asker is despawned', ({ world, body }) => world.despawn(body)],
      ['the other loses its shape', ({ world, floor }) => world.remove(floor, engine.Shape)],
      ['the asker is teleported', ({ world, body }) => world.teleport(body, { y: 500 })],
      ['the other is teleported', ({ world, floor }) => world.teleport(floor, { y: -500 })],
      ['their layers part', ({ world, floor }) => world.set(floor, engine.Shape, { hits: 'red' })],
    ])('ends once, in the next tick, when %s', async (_, change) => {
      const scene = await begin();
      const { sim, log, story, others, body, floor } = scene;
      change(scene);
      sim.step();
      expect(log.slice(1)).toEqual([{ is: 'end', entity: body, other: floor }]);
      expect([others(body), others(floor)]).toEqual([[], []]);
      sim.step(3);
      expect(story()).toEqual(['start', 'end']);
    });

    it('is not listed from the moment that the other is despawned or loses its shape', async () => {
      for (const change of [(world, e) => world.despawn(e), (world, e) => world.remove(e, engine.Shape)]) {
        const { world, others, body, floor } = await begin();
        change(world, floor);
        expect(others(body)).toEqual([]);
      }
    });

    it('goes on when a shape is resized and still touches', async () => {
      const { sim, world, story, floor } = await begin();
      world.set(floor, engine.Shape, { width: 300 });
      sim.step(5);
      expect(story()).toEqual(['start']);
    });

    it('goes on over a restore and a load', async () => {
      const { sim, story, others, body, floor } = await begin();
      sim.restore(sim.snapshot());
      sim.step(2);
      await sim.load(await sim.save());
      expect(others(body)).toEqual([floor]);
      sim.step(2);
      expect(story()).toEqual(['start']);
    });
  });

  describe('teleports', () => {
    it('touch nothing on the way, and start at the new place in the next tick', async () => {
      const { sim, world, hero, thing, log } = await stage();
      thing({ x: 100, ...SQUARE, sensor: true });
      thing({ x: 200, ...SQUARE });
      const goal = thing({ x: 300, width: 50, height: 50, sensor: true });
      const body = hero(SQUARE);
      sim.step(2);
      world.teleport(body, { x: 300 });
      sim.step();
      expect(log).toMatchObject([{ is: 'start', other: goal }]);
    });

    it('within a sensor neither end nor start', async () => {
      const { sim, world, hero, thing, story } = await stage();
      thing({ width: 400, height: 100, sensor: true });
      const body = hero(SQUARE);
      sim.step(2);
      world.teleport(body, { x: 150 });
      sim.step(3);
      expect(story()).toEqual(['start']);
    });
  });

  describe('one-way shapes', () => {
    const LEDGE = { y: -2, width: 100, height: 4, oneWay: true };

    it('hold what lands on them', async () => {
      const { sim, log, others, body, floor } = await standing(LEDGE);
      sim.step(120);
      expect(log).toMatchObject([{ is: 'start', ...facing(0, 1) }]);
      expect(others(body)).toEqual([floor]);
    });

    it('make no contact with what jumps through from below, until it lands', async () => {
      const { sim, world, hero, thing, log } = await stage({ falls: true });
      thing(LEDGE);
      const body = hero({ y: -30, ...SQUARE, vy: 400 });
      sim.step(24);
      expect(log).toEqual([]);
      sim.step(60);
      expect(log).toMatchObject([{ is: 'start', ...facing(0, 1) }]);
      expect(world.get(body, Transform).y).toEqual(within(8, 0.5));
    });

    it('make no contact with what passes from the side', async () => {
      const { sim, world, hero, thing, story } = await stage();
      thing(LEDGE);
      const body = hero({ x: -100, ...SQUARE, vx: 200 });
      sim.step(60);
      expect(story()).toEqual([]);
      expect(world.get(body, Transform)).toMatchObject({ x: within(100, 0.5), y: within(0, 0.5) });
    });

    it('are noticed by a sensor from any side', async () => {
      const { sim, world, heroPart, thing, story, drive } = await stage();
      thing(LEDGE);
      const body = world.spawn(Transform({ x: 200, y: -30 }), ...engine.body(SQUARE));
      heroPart({ x: -200, ...SQUARE, sensor: true }, childOf(body));
      drive(body, 0, 120);
      sim.step(30);
      expect(story()).toEqual(['start', 'end']);
    });
  });

  describe('layers', () => {
    it.each([
      ['blue', 'red', ['start']],
      ['default', 'red', []],
      ['blue', 'default', []],
    ])('red that hits %s and blue that hits %s give %j', async (redHits, blueHits, expected) => {
      for (const sensor of [false, true]) {
        const { sim, hero, thing, story } = await stage();
        thing({ x: 70, width: 100, height: 100, layer: 'blue', hits: blueHits, sensor });
        hero({ ...SQUARE, layer: 'red', hits: redHits, vx: 100 });
        sim.step(20);
        expect(story()).toEqual(expected);
      }
    });
  });

  describe('pairs', () => {
    it.each([true, false])('have the lower id as `a`, and the normal towards it (%s)', async (heroFirst) => {
      const { sim, world, hero, thing, raw } = await stage({ falls: true });
      const spawns = [() => hero({ y: 20, ...SQUARE }), () => thing(FLOOR)];
      const [a, b] = (heroFirst ? spawns : spawns.reverse()).map((spawn) => spawn());
      sim.step(30);
      world.teleport(heroFirst ? a : b, { y: 500 });
      sim.step();
      expect(raw).toMatchObject([
        { a, b, ...facing(0, heroFirst ? 1 : -1) },
        { a, b },
      ]);
    });

    it('come once for each side that fits, and once when one entity is asked for', async () => {
      const { sim, world, hero } = await stage();
      const [left, right] = [hero({ x: -20, ...SQUARE, vx: 60 }), hero({ x: 20, ...SQUARE, vx: -60 })];
      for (let i = 0; i < 30 && ![...started(world, Hero)].length; i++) sim.step();
      const ofLeft = { entity: left, other: right, ...facing(-1, 0) };
      const ofRight = { entity: right, other: left, ...facing(1, 0) };
      expect([...started(world, Hero, Hero)]).toMatchObject([ofLeft, ofRight]);
      expect([...started(world, right)]).toMatchObject([ofRight]);
      expect([...started(world, Hero, right)]).toMatchObject([ofLeft]);
    });

    it('pass over an entity that the loop has despawned', async () => {
      const { sim, world, hero, thing } = await stage();
      for (const x of [-5, 5]) thing({ x, radius: 10, sensor: true });
      hero(SQUARE);
      sim.step();
      let hits = 0;
      for (const { entity } of started(world, Hero, Thing)) {
        world.despawn(entity);
        hits++;
      }
      expect(hits).toBe(1);
    });
  });
});
