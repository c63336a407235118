import {
  Camera,
  Circle,
  ClipRect,
  Layer,
  Rectangle,
  SortGroup,
  Sprite,
  Static,
  Transform,
  Velocity,
  Visibility,
  childOf,
} from 'tandem-engine';
import { animate, motion, thenSet, tweenBy } from 'tandem-engine/motion';
import { expect, it } from 'vitest';
import { cycleContext, expectSamePixels, launch, look, lookBetween, solid } from '../support/stage';

const COUNT = 4500;
const SIZE = { width: 64, height: 64 };
const PLACE_BYTES = 16;

/**
 * Overlapping sprites and shapes, of which most are in view and some far to the right, with a few movers among them
 * in the drawing order. `script` has a function for each tick.
 */
function town(mark, script, { layers, movers = 2, camera } = {}) {
  const made = { still: [], movers: [] };
  return {
    capacity: COUNT + 2000,
    layers,
    plugins: [motion()],
    assets: {
      red: solid([255, 0, 0]),
      green: solid([0, 255, 0, 160]),
      late: solid([0, 0, 255], { lazy: true }),
    },
    setup(world) {
      const { random } = world;
      made.camera = world.spawn(Camera(camera?.lens), Transform(camera?.place));
      for (let i = 0; i < COUNT; i++) {
        const place = Transform({ x: random.range(-30, i % 9 ? 30 : 400), y: random.range(-30, 30) });
        const color = random.int(0, 0xffffff);
        const sprite = Sprite({ image: i % 50 ? (i % 2 ? 'red' : 'green') : 'late' });
        const shape = i % 2 ? Circle({ radius: 1, color }) : Rectangle({ width: 2, height: 1, color });
        made.still.push(world.spawn(place, i % 7 ? sprite : shape, ...mark));
        if (i % (COUNT / movers) === 0)
          made.movers.push(world.spawn(Velocity({ x: 60, y: 30 }), Rectangle({ width: 9, height: 9 })));
      }
      script[0]?.(world, made, mark);
    },
    systems: [(world) => script[world.tick]?.(world, made, mark)],
  };
}

/** Plays a script with the tag and without, and compares the pictures at and between all ticks. */
async function compare(script, options) {
  const tagged = await launch(town([Static], script, options), SIZE);
  const plain = await launch(town([], script, options), SIZE);
  const expectSame = () => {
    expectSamePixels(look(tagged), look(plain));
    expectSamePixels(lookBetween(tagged, 0.5), lookBetween(plain, 0.5));
  };
  const step = async (ticks) => {
    await Promise.all([tagged.step(ticks), plain.step(ticks)]);
    expectSame();
  };
  for (let tick = 1; tick <= script.length; tick++) await step(1);
  return { tagged, plain, step, expectSame };
}

const BIG = { width: 12, height: 12 };

it('static entities are drawn like others however they are changed through the world', async () => {
  const last = (made, back = 0) => made.still[COUNT - 2 - back];
  await compare([
    (world, made, mark) => {
      made.root = world.spawn(Transform({ x: -15, z: 1 }), SortGroup, ...mark);
      made.leaf = world.spawn(childOf(made.root), Rectangle({ ...BIG, color: 'blue' }), ...mark);
      world.spawn(childOf(made.root), Transform({ z: -1 }), Velocity({ y: 60 }), Circle({ radius: 9 }));
      world.spawn(
        childOf(made.movers[0]),
        Transform({ z: 2 }),
        Circle({ radius: 3, color: 'gold' }),
        ...mark,
      );
    },
    (world, made) => {
      world.set(last(made), Transform, { x: 20, y: 20, scaleX: 5, scaleY: 5 });
      world.set(last(made, 1), Sprite, { ...BIG, tint: 'grey' });
      world.add(last(made, 2), Rectangle({ ...BIG, color: 'cyan' }));
      animate(world, last(made, 3), tweenBy(Transform, { scaleX: 90 }, { seconds: 0.1 }));
      animate(world, last(made, 4), thenSet(Transform, { x: 0, z: 5, scaleY: 9 }));
    },
    (world, made) => {
      world.set(made.root, Transform, { y: -15 });
      for (let i = 0; i < 8; i++) world.despawn(last(made, 10 + i));
      for (let i = 0; i < 8; i++) world.remove(last(made, 20 + i), Sprite);
      for (let i = 0; i < 8; i++) world.add(last(made, 30 + i), Visibility({ opacity: 0.3 }));
      for (let i = 0; i < 8; i++) world.setParent(last(made, 40 + i), made.movers[1]);
      world.add(made.still[2000], Layer({ name: 'ui' }), Sprite(BIG));
    },
    (world, made, mark) => {
      world.spawn(Transform({ x: 20, y: -20 }), Rectangle({ ...BIG, color: 'pink' }), ...mark);
      world.add(made.root, ClipRect({ width: 5, height: 5 }));
      world.teleport(last(made, 50), { x: -25, y: 25, scaleX: 4 });
      world.remove(last(made, 51), Static);
      world.columns(Transform).scaleY[last(made, 51)] = 9;
    },
  ]);
});

it('static entities keep their order among movers on a layer that sorts by y, as the camera roams', async () => {
  const move = (to) => (world, made) => world.set(made.camera, Transform, to);
  await compare([undefined, move({ x: 10 }), move({ x: 200, angle: 1 }), move({ x: 0 })], {
    layers: { world: { sort: 'y' } },
  });
});

it('static entities are drawn like others in perspective, and among very many movers', async () => {
  const camera = { lens: { projection: 'perspective' }, place: { z: 60 } };
  await compare([undefined, (world, made) => world.set(made.camera, Transform, { x: 300 })], { camera });
  await compare([undefined, undefined], { movers: 900 });
});

it('static entities are sent once, and are right after an image arrives, a restore and a lost context', async () => {
  const script = [(world) => world.assets.load('late')];
  const { tagged, plain, step, expectSame } = await compare(script);
  const hasBlue = (app) => look(app).colors().includes('0,0,255');
  while (![tagged, plain].every(hasBlue)) await Promise.all([tagged.step(), plain.step()]);
  await step(1);
  await step(1);
  // The movers' row alone, though the first of them comes before all the rest.
  expect(tagged.stats.uploadedBytes).toBe(32_768);
  expect(tagged.stats.uploadedBytes).toBeLessThan((COUNT * PLACE_BYTES) / 2);

  const snapshots = [await tagged.snapshot(), await plain.snapshot()];
  script[tagged.stats.tick + 1] = (world, { still }) => still.slice(2000).forEach((e) => world.despawn(e));
  await step(1);
  // Long enough for the rest to settle anew.
  await step(130);
  await Promise.all([tagged.restore(snapshots[0]), plain.restore(snapshots[1])]);
  expectSame();
  await cycleContext(tagged);
  expectSame();
});

it('writes through columns show within half a second', async () => {
  const write = (world, made) => {
    world.columns(Transform).scaleY[made.still.at(-1)] = 9;
    world.columns(Rectangle).width[made.still.findLast((entity) => world.has(entity, Rectangle))] = 30;
  };
  const [tagged, plain] = await Promise.all(
    [[Static], []].map((mark) => launch(town(mark, [undefined, undefined, write]), SIZE)),
  );
  for (let tick = 0; tick < 2 + 28; tick++) await Promise.all([tagged.step(), plain.step()]);
  expectSamePixels(look(tagged), look(plain));
});
