import { Camera, Transform } from 'tandem-engine';
import { ldtk, mapLayer, setTile, spawnMap, tiledWorld, tilemaps } from 'tandem-engine/ldtk';
import { expect, it } from 'vitest';
import {
  WALL_RULES,
  autoLayer,
  entities,
  entity,
  intGrid,
  level,
  project,
  rule,
  tile,
  tiles,
} from '../support/ldtk-projects';
import { expectColor, launch, look, painted } from '../support/stage';
import { mapJson, objectLayer, utf8 } from '../support/tiled-maps';

const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const crisp = { filter: 'nearest' };
const coded = (x, y) => [x * 16, y * 16, 99];
/** Red, green, blue, and a tile whose colours tell its texels apart. */
const image = painted(64, 16, (x, y) => [RED, GREEN, BLUE][x >> 4] ?? coded(x - 48, y), crisp);

/** Shows 64×64 pixels. `at` counts from their top left, as LDtk does. */
async function showAsset(rooms, { camera, systems, hasLocalPart } = {}) {
  const spawnCamera = (world) => world.spawn(Camera, Transform({ x: 32, y: -32, ...camera }));
  const local = hasLocalPart ? { setup: spawnCamera } : undefined;
  const setup = (world) => {
    for (const level of world.assets.get(rooms).levels) spawnMap(world, rooms, { level });
    if (!local) spawnCamera(world);
  };
  const app = await launch(
    { assets: { rooms }, plugins: [tilemaps()], setup, systems, local },
    { width: 64, height: 64 },
  );
  const see = () => {
    const { pixel } = look(app);
    return (x, y) => pixel(x, 63 - y);
  };
  return { app, see, at: see() };
}

function show(layers, { own, defs, intGridColors, ...more } = {}) {
  const file = utf8(project([level('Hall', layers, own)], { defs }));
  return showAsset(
    ldtk(file, { intGridColors, files: { 'tiles.png': image, 'sky.png': painted(16, 16, coded, crisp) } }),
    more,
  );
}

const expectAll = (at, points) => points.forEach(([x, y, color]) => expectColor(at(x, y), color));

it('draws stacked, faded, flipped and shifted tiles in the order of the file, across chunks', async () => {
  // The view is on columns 30 to 33.
  const stack = [
    tile(0, 480, 0),
    tile(2, 480, 0, { a: 0.5 }),
    tile(1, 512, 0),
    tile(0, 500, 4),
    tile(3, 480, 32, { f: 1 }),
    tile(3, 496, 32, { f: 2 }),
  ];
  const { at } = await show([tiles(stack, { __cWid: 40 })], { camera: { x: 512 } });
  expectAll(at, [
    [8, 8, [127, 0, 128]],
    [34, 2, GREEN],
    [34, 6, RED],
    [22, 18, RED],
    [22, 21, BLACK],
    [1, 34, coded(14, 2)],
    [17, 34, coded(1, 13)],
  ]);
});

it('runs the rules again around a changed cell, also in a layer that looks at it, and when it is put back', async () => {
  const autoLayerTiles = [tile(0, 0, 32, { d: [32, 8] }), tile(1, 0, 16, { d: [31, 4] })];
  const walls = intGrid(['....', '1...', '1...', '....'], {
    __tilesetDefUid: 1,
    def: WALL_RULES,
    autoLayerTiles,
  });
  const def = { autoSourceLayerDefUid: 10, autoRuleGroups: [{ uid: 40, rules: [rule(41, '...1!....', 2)] }] };
  const shade = autoLayer([tile(2, 16, 16, { d: [41, 5] }), tile(2, 16, 32, { d: [41, 9] })], { def });
  const dig = (world) => {
    setTile(world, mapLayer(world, 1, 'Walls'), 0, 1, world.tick === 2 ? null : 'wall');
    setTile(world, mapLayer(world, 1, 'Walls'), 2, 3, world.tick === 2 ? 'wall' : null);
  };
  const { app, at, see } = await show([walls, shade], { systems: [dig], hasLocalPart: true });
  const asInFile = [
    [8, 24, GREEN],
    [8, 40, RED],
    [24, 24, BLUE],
    [40, 56, BLACK],
  ];
  expectAll(at, asInFile);
  const seen = [];
  for (let i = 0; i < 4; i++) seen.push(await app.step().then(see));
  const dug = seen.filter((frame) => frame(40, 56)[1] > 200);
  expect(dug).toHaveLength(1);
  expectAll(dug[0], [
    [8, 24, BLACK],
    [8, 40, GREEN],
    [24, 24, BLACK],
    [24, 40, BLUE],
    [56, 56, BLUE],
  ]);
  expectAll(seen[3], asInFile);
});

it('puts a tile that is set in place of a whole stack', async () => {
  const systems = [(world) => setTile(world, mapLayer(world, 1, 'Floor'), 0, 0, { id: 1 })];
  const { app, see } = await show([tiles([tile(0, 0, 0), tile(2, 0, 0, { a: 0.5 }), tile(2, 16, 0)])], {
    systems,
  });
  await app.step();
  expectAll(see(), [
    [8, 8, GREEN],
    [24, 8, BLUE],
  ]);
});

it.each([true, false])('draws a bare IntGrid only if asked: %s', async (intGridColors) => {
  const { at } = await show([intGrid(['12'], { __gridSize: 8, __opacity: 0.5 })], { intGridColors });
  expectAll(at, [
    [7, 7, intGridColors ? [128, 0, 0] : BLACK],
    [8, 0, intGridColors ? [0, 0, 128] : BLACK],
    [4, 9, BLACK],
  ]);
});

it("fits an entity's tile into its box in each mode", async () => {
  // Where the tile is shrunk, a pixel lies between two texels, so null stands for any of them.
  const modes = {
    Stretch: [
      [1, 0, null],
      [31, 7, null],
      [20, 8, BLACK],
    ],
    FitInside: [
      [23, 4, BLACK],
      [25, 4, null],
    ],
    Cover: [
      [0, 0, coded(0, 12)],
      [31, 7, coded(15, 15)],
    ],
    FullSizeCropped: [
      [15, 4, BLACK],
      [16, 0, coded(0, 8)],
    ],
    Repeat: [
      [2, 3, coded(2, 3)],
      [18, 7, coded(2, 7)],
      [18, 8, BLACK],
    ],
    NineSlice: [
      [1, 1, coded(1, 1)],
      [31, 7, coded(15, 15)],
      [14, 2, coded(2, 2)],
    ],
  };
  const box = { width: 32, height: 8, __pivot: [1, 1], __tile: { tilesetUid: 1, x: 48, y: 0, w: 16, h: 16 } };
  const crates = Object.keys(modes).map((mode, i) =>
    entity('Crate', mode, 32, i * 10 + 8, { ...box, defUid: i }),
  );
  const kinds = Object.keys(modes).map((tileRenderMode, uid) => ({
    uid,
    tileRenderMode,
    nineSliceBorders: [2, 2, 2, 2],
  }));
  const { at } = await show([entities(crates)], { defs: { entities: kinds } });
  Object.values(modes).forEach((points, i) => {
    for (const [x, y, color] of points) {
      if (color) expectColor(at(x, i * 10 + y), color);
      else expect(at(x, i * 10 + y)[2]).toBe(99);
    }
  });
});

it('crops and scales a background image, or repeats it', async () => {
  const __bgPos = { topLeftPx: [8, 4], scale: [4, 2], cropRect: [2, 3, 10, 8] };
  const cropped = await show([], { own: { bgRelPath: 'sky.png', __bgPos } });
  expectAll(cropped.at, [
    [7, 8, BLACK],
    [8, 4, coded(2, 3)],
    [47, 19, coded(11, 10)],
    [48, 19, BLACK],
    [47, 20, BLACK],
  ]);
  const repeated = await show([], {
    own: { bgRelPath: 'sky.png', bgPos: 'Repeat', bgPivotX: 1, bgPivotY: 0, pxWid: 40 },
  });
  expectAll(repeated.at, [
    [0, 0, coded(8, 0)],
    [39, 50, coded(15, 2)],
    [40, 50, BLACK],
  ]);
});

it.each([
  // Shifted by half of the camera's 48 pixels from the corner, and half the size; or by half of its 16 from the centre.
  [
    true,
    [
      [15, 20, BLACK],
      [16, 16, RED],
      [23, 23, RED],
      [24, 20, BLACK],
    ],
  ],
  [
    false,
    [
      [7, 8, BLACK],
      [8, 0, RED],
      [23, 15, RED],
      [24, 8, BLACK],
    ],
  ],
])('follows parallax, with scaling: %s', async (parallaxScaling, points) => {
  const def = { parallaxFactorX: 0.5, parallaxFactorY: 0.5, parallaxScaling };
  expectAll((await show([tiles([tile(0, 16, 0)], { def })], { camera: { x: 48 } })).at, points);
});

it("draws each map of a Tiled world with its own tileset's tile objects", async () => {
  const mapOf = (name) =>
    utf8(
      mapJson([objectLayer([{ id: 1, gid: 1, x: 0, y: 16 }])], {
        tilesets: [{ image: name, tilewidth: 16, tileheight: 16 }],
      }),
    );
  const files = {
    'a.tmj': mapOf('a.png'),
    'b.tmj': mapOf('b.png'),
    'a.png': image,
    'b.png': painted(16, 16, () => BLUE, crisp),
  };
  const file = utf8({ maps: [{ fileName: 'a.tmj' }, { fileName: 'b.tmj', x: 32, y: 16 }] });
  expectAll((await showAsset(tiledWorld(file, { files }))).at, [
    [8, 8, RED],
    [40, 24, BLUE],
  ]);
});
