import fc from 'fast-check';
import { Transform, childOf, defineGame, resource } from 'tandem-engine';
import {
  BodyShape,
  Character,
  Gravity,
  Joint,
  RigidBody,
  applyImpulse,
  bodyContactsEnded,
  bodyContactsOf,
  bodyContactsStarted,
  physics,
  raycastBodies,
} from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { MapSolid, setTile, spawnMap, tilemaps } from 'tandem-engine/tiled';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import { expect, test } from 'vitest';
import { CLASSES, gidOf, terrain } from './terrain';

const level = terrain([
  '#..............#',
  '#...--==_......#',
  '#..............#',
  '#~~......./#\\..#',
  '#~~~^..../###\\.#',
  '###iioonn#######',
]);
const Seen = resource('Seen', { starts: 0, ends: 0, sum: 0 });

// prettier-ignore
const SHAPES = [
  { radius: 6 },
  { radius: 5, height: 20 },
  { width: 14, height: 12 },
  { width: 50, height: 4 },
  { points: [[0, 0], [24, 0], [24, 18], [12, 6], [0, 18]] },
  { points: [[0, 0], [20, 0], [5, 5], [0, 20]] },
];

const place = ({ random }) => ({ x: random.range(20, 230), y: random.range(-70, 10) });
const shape = ({ random }) =>
  BodyShape({
    ...random.pick(SHAPES),
    sensor: random.chance(0.15),
    oneWay: random.chance(0.1),
    restitution: random.pick([0, 0, 0.7]),
  });
const speed = ({ random }) => random.pick([0, 60, 300, 2500]) * random.range(-1, 1);
const ownShapes = (world) => world.query(BodyShape).filter((e) => !world.has(e, MapSolid));
const bodies = (world) => [...world.query(RigidBody), ...world.query(Character)];

/** An edit of one of the entities, if there is any. */
const toOneOf = (list, edit) => (world) => {
  const entities = list(world);
  if (entities.length) edit(world, world.random.pick(entities));
};
const having = (component) => (world) => world.query(component);
const types = ['dynamic', 'dynamic', 'dynamic', 'kinematic', 'fixed'];

function spawnBody(world) {
  const { random } = world;
  const body = RigidBody({ type: random.pick(types), continuous: random.chance(0.3), vx: speed(world) });
  world.spawn(Transform(place(world)), body, shape(world));
}

const EDITS = [
  spawnBody,
  spawnBody,
  (world) => world.spawn(Transform(place(world)), shape(world)),
  (world) => world.spawn(Transform(place(world)), Character({ stepHeight: 3 }), shape(world)),
  toOneOf(bodies, (world, e) => world.spawn(childOf(e), Transform({ x: 9 }), shape(world))),
  toOneOf(bodies, (world, a) => {
    const { random } = world;
    const b = random.pick([null, ...bodies(world).filter((e) => e !== a)]);
    const type = random.pick(['hinge', 'weld', 'slider', 'rope', 'spring']);
    const anchor = b ? {} : { anchorBX: 120, anchorBY: -20 };
    world.spawn(Joint({ type, a, b, length: 30, collide: random.chance(0.5), ...anchor }));
  }),
  toOneOf(having(Joint), (world, e) => world.despawn(e)),
  toOneOf(having(Joint), (world, e) => world.set(e, Joint, { length: world.random.range(10, 60) })),
  toOneOf(having(Joint), (world, e) => world.set(e, Joint, { motorSpeed: 3, motorForce: 5000 })),
  toOneOf(ownShapes, (world, e) => world.despawn(e)),
  toOneOf(ownShapes, (world, e) => world.teleport(e, place(world))),
  toOneOf(ownShapes, (world, e) => world.set(e, Transform, { scaleX: world.random.pick([-1, 1.5]) })),
  toOneOf(ownShapes, (world, e) => world.set(e, BodyShape, { sensor: world.random.chance(0.5) })),
  toOneOf(having(RigidBody), (world, e) => world.set(e, RigidBody, { type: world.random.pick(types) })),
  toOneOf(having(RigidBody), (world, e) => world.set(e, RigidBody, { vy: speed(world), spin: 4 })),
  toOneOf(having(RigidBody), (world, e) => applyImpulse(world, e, { x: speed(world) / 9, torque: 20 })),
  toOneOf(having(Character), (world, e) => world.set(e, Character, { vx: speed(world), vy: 200 })),
  toOneOf(having(MapBody), (world, e) => {
    const { random } = world;
    const [column, row] = [random.range(1, 15), random.range(2, 6)].map(Math.floor);
    setTile(world, e, column, row, gidOf(random.pick([...'.#i/-~'])) || null);
  }),
  (world) => (world.resource(Gravity).y = world.random.pick([-900, -900, -300, 0])),
  (world) => (world.timeScale = world.random.pick([0, 0, 1, 1, 0.5])),
];

function observe(world) {
  const seen = world.resource(Seen);
  const add = ({ x, normalY }) => (seen.sum += Math.min(Math.abs(x), 1000) + normalY);
  for (const contact of bodyContactsStarted(world, BodyShape)) {
    seen.starts++;
    add(contact);
  }
  seen.ends += [...bodyContactsEnded(world, BodyShape)].length;
  for (const e of world.query(Character)) bodyContactsOf(world, e).forEach(add);
  seen.sum += raycastBodies(world, { ...place(world), directionX: 1, directionY: -1 })?.distance ?? 0;
}

const game = defineGame({
  capacity: 512,
  assets: { level },
  plugins: [physics({ scale: 32, gravity: { y: -900 } }), tilemaps(), mapBodies()],
  setup(world) {
    spawnMap(world, level, { layers: { Ground: [MapBody({ classes: CLASSES })] } });
    for (const edit of EDITS.slice(0, 6)) edit(world);
  },
  systems: [observe],
});

/** Edits between two ticks, a break before or after them, and then some ticks. */
const leg = fc.record({
  edits: fc.array(fc.nat(EDITS.length - 1), { maxLength: 4 }),
  through: fc.constantFrom('restore', 'load'),
  breaksFirst: fc.boolean(),
  ticks: fc.constantFrom(1, 1, 1, 2, 5, 12, 40),
});

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const extent = seconds ? { numRuns: 1e9, interruptAfterTimeLimit: seconds * 1000 } : { numRuns: 5 };

test(
  'a game that is restored or loaded at any tick equals the unbroken one',
  async () => {
    const legs = fc.array(leg, { minLength: 25, maxLength: 40 });
    const property = fc.asyncProperty(fc.nat(), legs, async (seed, legs) => {
      const [unbroken, broken] = [await simulate(game, { seed }), await simulate(game, { seed })];
      const interrupt = async (through) =>
        through === 'load' ? broken.load(await broken.save()) : broken.restore(broken.snapshot());
      for (const { edits, through, breaksFirst, ticks } of legs) {
        if (breaksFirst) await interrupt(through);
        for (const sim of [unbroken, broken]) for (const edit of edits) EDITS[edit](sim.world);
        if (!breaksFirst) await interrupt(through);
        expect(broken.step(ticks).hash()).toBe(unbroken.step(ticks).hash());
      }
    });
    await fc.assert(property, { ...extent, endOnFailure: true });
  },
  (seconds + 60) * 1000,
);
