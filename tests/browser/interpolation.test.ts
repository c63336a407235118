import { Camera, Circle, Rectangle, Transform, childOf } from 'tandem-engine';
import { Mesh, Orientation, PointLight, euler, phong, unlit } from 'tandem-engine/3d';
import { expect, it } from 'vitest';
import { expectColor, launch, look, lookBetween } from '../support/stage';
import { darkroom, grey, launch3d, wall } from '../support/stage-3d';

/** The area, centre and direction of the red in a picture. */
function measure({ each }) {
  const ink = [];
  each(([red], x, y) => red && ink.push({ weight: red / 255, x, y }));
  const area = ink.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (value) => ink.reduce((sum, pixel) => sum + pixel.weight * value(pixel), 0) / area;
  const [x, y] = [mean((p) => p.x), mean((p) => p.y)];
  const angle =
    Math.atan2(
      2 * mean((p) => (p.x - x) * (p.y - y)),
      mean((p) => (p.x - x) ** 2 - (p.y - y) ** 2),
    ) / 2;
  return { area, x, y, angle };
}

async function afterOneTick(setup, change, start = launch, assets = {}) {
  const app = await start({ assets, setup, systems: [change] });
  await app.step();
  return app;
}

const from = { x: -20, y: 8, angle: Math.PI - 0.4 };
const to = { x: 20, y: 0, angle: 0.8 - Math.PI, scaleX: 3 };

function expectQuarterWay(app) {
  const { area, x, y, angle } = measure(lookBetween(app, 0.25));
  expect(area / (20 * 1.5 * 6)).toBeCloseTo(1, 1);
  expect(x).toBeCloseTo(-10, 0);
  expect(y).toBeCloseTo(6, 0);
  // The short way round, through π.
  expect(angle).toBeCloseTo(-0.1, 1);
}

it("a quad's place, size and angle are blended between ticks", async () => {
  const setup = (world) => world.spawn(Transform(from), Rectangle({ width: 20, height: 6 }));
  expectQuarterWay(await afterOneTick(setup, (world) => world.set(world.single(Rectangle), Transform, to)));
});

it("so are a mesh's", async () => {
  const flat = unlit();
  const setup = (world) =>
    world.spawn(Transform({ ...from, scaleX: 20, scaleY: 6 }), Mesh({ material: flat }));
  const change = (world) => world.set(world.single(Mesh), Transform, { ...to, scaleX: 60 });
  expectQuarterWay(await afterOneTick(setup, change, launch3d, { flat }));
});

it("so is a quad's turn in space", async () => {
  const setup = (world) => world.spawn(Orientation, Rectangle({ width: 40, height: 40 }));
  const change = (world) => world.set(world.single(Rectangle), Orientation, euler({ yaw: 2 }));
  const app = await afterOneTick(setup, change, launch3d);
  expect(measure(lookBetween(app, 0.5)).area / 1600).toBeCloseTo(Math.cos(1));
});

it("so are a camera's place and zoom, and what crosses the view within the tick is drawn", async () => {
  const setup = (world) => {
    world.spawn(Camera(), Transform({ x: -500 }));
    world.spawn(Circle({ radius: 10 }));
  };
  const change = (world) => world.add(world.single(Camera), Transform({ x: 510 }), Camera({ zoom: 3 }));
  const { area, x } = measure(lookBetween(await afterOneTick(setup, change), 0.5));
  expect(area / (Math.PI * 400)).toBeCloseTo(1);
  expect(x).toBeCloseTo(-10, 1);
});

it("so is a light's place", async () => {
  const matt = phong({ specular: 'black' });
  const setup = (world) => {
    darkroom(world);
    world.spawn(...wall({ material: matt }));
    world.spawn(PointLight({ constant: 0, intensity: 100 }), Transform({ x: 0.5, y: 0.5, z: 10 }));
  };
  const change = (world) => world.set(world.single(PointLight), Transform, { z: 30 });
  expectColor(
    lookBetween(await afterOneTick(setup, change, launch3d, { matt }), 0.5).at(0, 0),
    grey(100 / 400),
  );
});

it("a teleported entity's children jump with it", async () => {
  const setup = (world) => world.spawn(childOf(world.spawn(Transform({ x: -30 }))), Circle({ radius: 5 }));
  const change = (world) => world.teleport(world.parent(world.single(Circle)), { x: 30 });
  expect(measure(lookBetween(await afterOneTick(setup, change), 0.25)).x).toBeCloseTo(30);
});

it('an entity with a reused id does not glide from where the old one was', async () => {
  const app = await launch({
    capacity: 1,
    setup: (world) => world.spawn(Transform({ x: -30 }), Circle({ radius: 5 })),
    systems: [
      (world) => world.tick === 1 && world.despawn(world.single(Circle)),
      (world) => world.tick === 2 && world.spawn(Transform({ x: 30 }), Circle({ radius: 5 })),
    ],
  });
  // Both ticks go into one frame, so no frame shows the id as free.
  await app.step(2);
  expect(measure(lookBetween(app, 0.25)).x).toBeCloseTo(30);
});

it('one drawable can give way to another on another entity', async () => {
  const setup = (world) => {
    world.spawn(Transform({ x: -30 }), Circle({ radius: 5 }));
    world.spawn(Transform({ x: 30 }));
  };
  const change = (world) => {
    const [left, right] = world.query(Transform);
    world.remove(left, Circle);
    world.add(right, Rectangle({ width: 10, height: 10 }));
  };
  expect(measure(look(await afterOneTick(setup, change)))).toMatchObject({ area: 100, x: 30 });
});
