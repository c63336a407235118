import {
  Camera,
  Circle,
  Rectangle,
  Sprite,
  Text,
  Transform,
  Velocity,
  Visibility,
  childOf,
} from 'tandem-engine';
import {
  Billboard,
  DirectionalLight,
  DynamicGeometry,
  Environment,
  Mesh,
  Orientation,
  euler,
  geometry,
  lookAt,
  meshes,
  setMaterial,
  unlit,
} from 'tandem-engine/3d';
import { Bar, ui } from 'tandem-engine/ui';
import { describe, expect, it } from 'vitest';
import { cycleContext, expectColor, expectSamePixels, look, painted, solid } from '../../support/stage';
import { draw3d, launch3d, wall } from '../../support/stage-3d';

const flat = unlit();
const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const scaled = (size) => ({ scaleX: size, scaleY: size, scaleZ: size });

function inkOf(picture) {
  let ink = 0;
  picture.each(([red]) => (ink += red / 255));
  return ink;
}

it.each([
  ['box', 1, 1],
  ['sphere', Math.PI / 4, Math.PI / 4],
  ['plane', 0, 1],
  ['cylinder', 1, Math.PI / 4],
  ['cone', 1 / 2, Math.PI / 4],
  ['torus', 0.75 * 0.25 + Math.PI / 64, Math.PI * (0.25 - 0.0625)],
])('a %s has its true outline from the front and from above', async (name, front, above) => {
  for (const [pitch, area] of [
    [0, front],
    [Math.PI / 2, above],
  ]) {
    const setup = (world) =>
      world.spawn(
        Mesh({ geometry: name, material: flat }),
        Transform(scaled(80)),
        Orientation(euler({ pitch })),
      );
    expect(inkOf(await draw3d(setup, { assets: { flat } })) / 6400).toBeCloseTo(area, 1.7);
  }
});

it('an unlit map is upright, and gives back its sRGB values', async () => {
  const colorMap = painted(2, 2, (x, y) => [RED, GREEN, BLUE, [128, 128, 128]][x + 2 * y], {
    filter: 'nearest',
  });
  const material = unlit({ colorMap });
  const { at } = await draw3d((world) => world.spawn(Mesh({ material }), Transform(scaled(40))), {
    assets: { colorMap, material },
  });
  expect([at(-5, 5), at(5, 5), at(-5, -5), at(5, -5)]).toEqual([RED, GREEN, BLUE, [128, 128, 128]]);
});

it('back faces are culled unless the material is double-sided, and mirroring turns nothing inside out', async () => {
  const assets = { flat, both: unlit({ doubleSided: true }) };
  const setup = (world) => {
    const away = Orientation(euler({ pitch: -Math.PI / 2 }));
    world.spawn(...wall({ material: flat }, { x: -30 }, 10), away);
    world.spawn(...wall({ material: 'both' }, { x: -10 }, 10), away);
    world.spawn(...wall({ material: flat }, { x: 10, scaleX: -10 }, 10));
    world.spawn(childOf(world.spawn(Transform({ x: 30, scaleY: -1 }))), ...wall({ material: flat }, {}, 10));
  };
  const { at } = await draw3d(setup, { assets });
  expect([-30, -10, 10, 30].map((x) => at(x, 0))).toEqual([BLACK, WHITE, WHITE, WHITE]);
});

it('lines, points and vertex colours come from arrays', async () => {
  const assets = {
    line: geometry({ mode: 'lines', positions: [-20, 10.5, 0, 20, 10.5, 0], colors: [1, 0, 0, 1, 0, 0] }),
    points: geometry({
      mode: 'points',
      positions: [0.5, -9.5, 0, 9, 9, 9],
      indices: [0],
      colors: [0.5, 0.5, 0.5, 1, 0, 0, 0, 1],
    }),
  };
  const picture = await draw3d(
    (world) => Object.keys(assets).forEach((name) => world.spawn(Mesh({ geometry: name }))),
    { assets },
  );
  expect(picture.at(0, 10)).toEqual(RED);
  expectColor(picture.at(1, -11), [128, 128, 128]);
  expect(inkOf(picture)).toBeCloseTo(40 + 9 / 2, 0);
});

it('geometry and materials can change in every tick, and go back with a snapshot', async () => {
  const app = await launch3d({
    assets: { flat },
    setup: (world) =>
      world.spawn(
        Mesh({ material: flat }),
        DynamicGeometry({ arrays: { positions: [0, -40, 0, 10, -40, 0, 0, 40, 0] } }),
      ),
    systems: [
      (world) => {
        world.get(world.single(Mesh), DynamicGeometry).arrays.positions[3] += 10;
        if (world.tick === 2) setMaterial(world, flat, { color: '#800000' });
      },
    ],
  });
  const start = await app.snapshot();
  const inks = [];
  for (const next of [() => {}, app.step, app.step, () => app.restore(start)]) {
    await next();
    inks.push(Math.round(inkOf(look(app)) / 20) * 20);
  }
  expect(inks).toEqual([400, 800, 600, 400]);
});

it('meshes that share geometry and material are one draw, and those out of view are not sent', async () => {
  const scene = (spread) => (world) => {
    for (let i = 0; i < 3000; i++)
      world.spawn(Mesh({ color: i * 5000 }), Transform({ x: (i % 50) * spread, y: (i / 60) * spread }));
  };
  const { app: near } = await draw3d(scene(1));
  const { app: far } = await draw3d(scene(100));
  expect([near.stats.drawCalls, far.stats.drawCalls]).toEqual([1, 1]);
  expect(near.stats.uploadedBytes).toBeGreaterThan(3000 * 128);
  expect(far.stats.uploadedBytes).toBe(32_768);
});

describe('translucent things blend back to front', () => {
  const assets = { flat, glass: unlit({ opacity: 0.5 }), dot: solid([255, 255, 255, 128]) };
  const KINDS = {
    mesh: (color, z) => wall({ material: 'glass', color }, { z }),
    faded: (color, z) => [...wall({ material: flat, color }, { z }), Visibility({ opacity: 0.5 })],
    sprite: (tint, z) => [Sprite({ image: 'dot', tint, width: 50 }), Transform({ z })],
  };
  const orders = [
    ['red', 1, 'blue', 2, [64, 0, 128]],
    ['red', 2, 'blue', 1, [128, 0, 64]],
    ['blue', 1, 'red', 2, [128, 0, 64]],
    ['blue', 2, 'red', 1, [64, 0, 128]],
    ['blue', 1, 'red', 1, [128, 0, 64]],
  ];

  it.each([
    ['mesh', 'mesh'],
    ['mesh', 'sprite'],
    ['sprite', 'faded'],
  ])('a %s and a %s, in every order', async (first, second) => {
    const spawnPair = (world) => {
      world.query(Transform).forEach((e) => world.despawn(e));
      const [firstColor, firstZ, secondColor, secondZ] = orders[world.tick - 1];
      world.spawn(...KINDS[first](firstColor, firstZ));
      world.spawn(...KINDS[second](secondColor, secondZ));
    };
    const app = await launch3d({ assets, systems: [spawnPair] });
    for (const order of orders) {
      await app.step();
      expectColor(look(app).at(0, 0), order[4]);
    }
  });

  it('as the camera sees them, and hide behind opaque meshes', async () => {
    const setup = (world) => {
      lookAt(world, world.spawn(Camera({ projection: 'perspective' }), Transform({ z: -50 })), [0, 0, 0]);
      world.spawn(...KINDS.sprite('red', 1));
      world.spawn(...KINDS.sprite('blue', 2));
      world.spawn(Mesh({ material: flat, color: 'lime' }), Transform({ x: -10, z: -10, ...scaled(5) }));
    };
    const { at } = await draw3d(setup, { assets });
    expectColor(at(0, 0), [128, 0, 64]);
    expect(at(22, 0)).toEqual(GREEN);
  });
});

it.each([
  ['blend factors', { blend: ['one', 'one'] }, 1, [255, 0, 255]],
  ['multiplying', { blend: 'multiply' }, 1, BLACK],
  ['the usual depth test', {}, -1, BLUE],
  ['no depth test', { depthTest: 'always' }, -1, RED],
  ['a reversed depth test', { depthTest: 'greater' }, 1, BLUE],
  ['a depth bias', { depthBias: -4 }, 0, BLUE],
  ['no depth write', { depthWrite: false }, 1, GREEN],
  ['a mask', { alphaMode: 'mask', opacity: 0.4 }, 1, BLUE],
])('a material can ask for %s', async (name, options, z, expected) => {
  const assets = { flat, tested: unlit({ color: 'red', ...options }) };
  const setup = (world) => {
    world.spawn(...wall({ material: flat, color: 'blue' }));
    world.spawn(...wall({ material: 'tested' }, { z }));
    if (name === 'no depth write') world.spawn(Rectangle({ color: 'lime' }), Transform({ z: 0.5 }));
  };
  expect((await draw3d(setup, { assets })).at(0, 0)).toEqual(expected);
});

it('a flat thing turns in space with its parent, and a billboard faces the camera', async () => {
  const area = async (...parts) => {
    const setup = (world) => {
      lookAt(world, world.spawn(Camera(), Transform({ y: 30, z: 40 })), [0, 0, 0]);
      world.spawn(
        childOf(world.spawn(Orientation(euler({ yaw: Math.PI / 3 })))),
        Rectangle({ width: 40, height: 40 }),
        ...parts,
      );
    };
    return inkOf(await draw3d(setup)) / 1600;
  };
  expect(await area()).toBeCloseTo(0.5 * 0.8);
  expect(await area(Billboard({ upright: true }))).toBeCloseTo(0.8);
  expect(await area(Billboard())).toBeCloseTo(1);
});

it('a frame with sprites, text, a lit mesh, a sky and shadows is the same after each of three lost contexts', async () => {
  const app = await launch3d({
    assets: { dot: solid([255, 128, 0]) },
    setup(world) {
      world.spawn(Environment(), DirectionalLight({ shadows: true }), Orientation(euler({ yaw: 0.6 })));
      world.spawn(...wall({}, { z: -30 }, 80));
      world.spawn(
        Mesh({ geometry: 'torus', color: 'teal' }),
        Transform({ z: -10, ...scaled(30) }),
        Velocity({ spin: 9 }),
      );
      world.spawn(Sprite({ image: 'dot', width: 9 }), Circle({ radius: 9 }), Transform({ y: 30 }));
      world.spawn(Text({ text: 'Again', size: 20 }), Transform({ y: -30 }));
    },
  });
  await app.step(3);
  const before = look(app);
  expect(before.at(0, 30)).toEqual([255, 128, 0]);
  expect(before.colors().length).toBeGreaterThan(100);
  for (let cycle = 0; cycle < 3; cycle++) {
    await cycleContext(app);
    expectSamePixels(look(app), before);
  }
});

it.each([-0.3, 0.3])(
  'a half-full bar under an entity with a yaw of %f shows its fill over its track',
  async (yaw) => {
    const picture = await draw3d(
      (world) => {
        const owner = world.spawn(Orientation(euler({ yaw })));
        world.spawn(childOf(owner), Bar({ value: 1, max: 2, color: 'red' }));
      },
      { plugins: [meshes(), ui()] },
    );
    expectColor(picture.at(-20, 0), RED);
    expectColor(picture.at(20, 0), [0x11, 0x16, 0x2a]);
  },
);
