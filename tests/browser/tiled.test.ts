import { Camera, Transform } from 'tandem-engine';
import { mapLayer, setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { expect, it } from 'vitest';
import { expectColor, launch, look, painted } from '../support/stage';
import { mapJson, objectLayer, tileLayer, tileset, tmx, utf8 } from '../support/tiled-maps';

const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const crisp = { filter: 'nearest' };
const stripes = painted(48, 16, (x) => [RED, GREEN, BLUE][x >> 4], crisp);
const coded = (x, y) => [x * 16, y * 16, 99];

function gameOf(file, image, { camera, files, parts, systems, after } = {}) {
  const level = tilemap(utf8(file), { files: { 'tiles.png': image, ...files } });
  const setup = (world) => {
    spawnMap(world, level, { with: parts });
    world.spawn(Camera, Transform({ x: 32, y: -32, ...camera }));
    after?.(world);
  };
  return { assets: { level }, plugins: [tilemaps()], setup, systems };
}

/** Shows the map's first 64×64 pixels. `at` counts from their top left, as Tiled does. */
async function show(file, image, options) {
  const app = await launch(gameOf(file, image, options), { width: 64, height: 64 });
  const see = () => {
    const { pixel } = look(app);
    return (x, y) => pixel(x, 63 - y);
  };
  return { app, see, at: see() };
}

it.each([1, 2])('draws all eight flips of a tile that is not square, stretched %i times', async (scaleY) => {
  const gids = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => bits * 0x20000000 + 1);
  const file = mapJson([tileLayer([gids.slice(0, 4), gids.slice(4)])], {
    tilesets: [tileset({ tileheight: 12 })],
  });
  const { at } = await show(file, painted(16, 12, coded, crisp), { parts: [Transform({ scaleY })] });
  gids.forEach((_, bits) => {
    const [width, height] = bits & 1 ? [12, 16] : [16, 12];
    for (const [x, y] of [
      [0, 0],
      [width - 1, 2],
      [3, height - 1],
    ]) {
      const [u, v] = [bits & 4 ? width - 1 - x : x, bits & 2 ? height - 1 - y : y];
      const shown = at((bits & 3) * 16 + x, ((bits >> 2) * 16 + 16 - height + y) * scaleY);
      expect(shown, `flips ${bits} at ${x}, ${y}`).toEqual(bits & 1 ? coded(v, u) : coded(u, v));
    }
  });
});

it.each([
  ['linear', 'expand'],
  ['nearest', 'expand'],
  ['nearest', 'pixel'],
])('shows neither neighbours nor cracks between %s tiles under fit %s', async (filter, fit) => {
  const isGreen = (x, y) => x >= 12 && x < 24 && y >= 12 && y < 24;
  const image = painted(36, 36, (x, y) => (isGreen(x, y) ? GREEN : [255, 0, 255]), { filter });
  const cells = Array.from({ length: 40 }, (_, row) =>
    Array.from({ length: 40 }, (_, column) => ((row * 3 + column) % 8) * 0x20000000 + 5),
  );
  const size = { tilewidth: 12, tileheight: 12 };
  const chunk = { ...tileLayer(cells), x: 900, y: 900 };
  const layer = { type: 'tilelayer', chunks: [chunk], offsetx: 0.3 };
  const file = mapJson([layer], {
    ...size,
    infinite: true,
    tilesets: [tileset({ ...size, tileoffset: { x: 5, y: 1 } })],
  });
  const roam = (world) => {
    const camera = world.single(Camera);
    const [x, y] = [11_040, -11_040].map((middle) => middle + world.random.range(-50, 50));
    world.set(camera, Camera, { fit, zoom: 0.5 + ((world.tick - 1) * 2.8) / 19 });
    world.teleport(camera, { x, y, angle: world.tick % 5 ? 0 : 0.3 });
  };
  const app = await launch(gameOf(file, image, { systems: [roam] }), { width: 101, height: 67 });
  for (let tick = 1; tick <= 20; tick++) {
    await app.step(1);
    expect(look(app).colors(), `tick ${tick}`).toEqual(['0,255,0']);
  }
});

it('keeps negative chunks in their place, and shows a changed tile', async () => {
  const chunks =
    '<chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="0" y="0" width="1" height="1">3</chunk>';
  const file = tmx(`<layer name="a"><data encoding="csv">${chunks}</data></layer>`, 'infinite="1"');
  const systems = [(world) => setTile(world, mapLayer(world, 1, 'a'), 1, -2, 2)];
  const { app, at, see } = await show(file, stripes, { camera: { x: 0, y: 0 }, systems });
  expect([at(0, 16), at(31, 31), at(32, 32), at(32, 31), at(48, 0)]).toEqual([
    RED,
    GREEN,
    BLUE,
    BLACK,
    BLACK,
  ]);
  await app.step(1);
  expect(see()(48, 0)).toEqual(GREEN);
});

it("applies groups' offsets, opacity and tint, and leaves out hidden layers", async () => {
  const inner = [tileLayer(['1'], { offsetx: 4, opacity: 0.5 }), tileLayer(['1'], { visible: false })];
  const group = {
    type: 'group',
    offsetx: 10,
    offsety: 20,
    opacity: 0.5,
    tintcolor: '#ff8000',
    layers: inner,
  };
  const { at } = await show(
    mapJson([group]),
    painted(16, 16, () => [255, 255, 255]),
  );
  expectColor(at(14, 20), [64, 32, 0]);
  expect([at(13, 20), at(14, 19), at(30, 35)]).toEqual([BLACK, BLACK, BLACK]);
});

it('scrolls layers and their objects by their parallax, and repeats an image layer', async () => {
  const sky = { type: 'imagelayer', image: 'sky.png', repeatx: true, offsety: 40, parallaxx: 0.25 };
  const layers = [
    tileLayer(['1'], { parallaxx: 0.5 }),
    objectLayer([{ gid: 2, x: 20, y: 32 }], { parallaxx: 0 }),
    sky,
  ];
  const files = { 'sky.png': painted(16, 4, coded, crisp) };
  const systems = [(world) => world.set(world.single(Camera), Transform, { x: 5008 })];
  const { app, at, see } = await show(mapJson(layers, { parallaxoriginx: -16 }), stripes, {
    files,
    systems,
    camera: { x: 24 },
  });
  // The camera is 8 past the origin, and the picture starts at -8.
  expect([at(11, 0), at(12, 0), at(35, 16), at(36, 16)]).toEqual([BLACK, RED, BLACK, GREEN]);
  expect([at(14, 41), at(13, 41), at(14, 44)]).toEqual([coded(0, 1), coded(15, 1), BLACK]);
  await app.step(1);
  expect([see()(12, 0), see()(36, 16), see()(0, 40), see()(63, 40)]).toEqual([
    BLACK,
    GREEN,
    coded(0, 0),
    coded(15, 0),
  ]);
});

it('shifts a layer by the centre of the view plus the parallax origin, as the editor does', async () => {
  const layers = [tileLayer(['1'], { parallaxx: 0.5, parallaxy: 0.75 })];
  const { at } = await show(mapJson(layers, { parallaxoriginx: 8, parallaxoriginy: 16 }), stripes);
  // By (32 + 8) / 2 to the right, and (32 + 16) / 4 down.
  expect([at(20, 12), at(35, 27), at(19, 12), at(20, 11)]).toEqual([RED, RED, BLACK, BLACK]);
});

it("blends each layer by its own mode, whatever its group's", async () => {
  const inner = [
    tileLayer(['2.']),
    tileLayer(['.2'], { mode: 'add' }),
    objectLayer([{ gid: 3, x: 32, y: 16 }]),
  ];
  const { at } = await show(
    mapJson([tileLayer(['111']), { type: 'group', mode: 'add', layers: inner }]),
    stripes,
  );
  expect([at(8, 8), at(24, 8), at(40, 8)]).toEqual([GREEN, [255, 255, 0], BLUE]);
});

it.each([
  // The top left corners of the pictures in cells 0,0 and 1,1 and 2,2, by Tiled's arithmetic.
  [{ tilewidth: 16, tileheight: 17, hexsidelength: 7 }, [0, 13], [24, 25], [32, 37]],
  [{ tilewidth: 15, tileheight: 16, hexsidelength: 7 }, [0, 11], [21, 22], [28, 33]],
  [{ tilewidth: 17, tileheight: 15, hexsidelength: 7, staggeraxis: 'x' }, [0, 10], [12, 31], [24, 38]],
  [{ tilewidth: 17, tileheight: 15, orientation: 'staggered' }, [0, 10], [24, 17], [32, 24]],
])('places tiles of odd sizes as the editor does: %j', async (settings, ...corners) => {
  const tilesets = [tileset({ tilewidth: 4, tileheight: 4 })];
  const file = mapJson([tileLayer(['1..', '.1.', '..1'])], {
    orientation: 'hexagonal',
    tilesets,
    ...settings,
  });
  const { at } = await show(file, painted(4, 4, coded, crisp));
  for (const [x, y] of corners) expect([at(x, y), at(x + 3, y + 3)]).toEqual([coded(0, 0), coded(3, 3)]);
});

it('animates tiles and tile objects by their durations', async () => {
  const animation = [
    { tileid: 1, duration: 100 },
    { tileid: 2, duration: 50 },
  ];
  const layers = [tileLayer(['1']), objectLayer([{ gid: 1, x: 32, y: 16 }])];
  const { app, see } = await show(
    mapJson(layers, { tilesets: [tileset({ tiles: [{ id: 0, animation }] })] }),
    stripes,
  );
  for (const [ticks, color] of [
    [5, GREEN],
    [1, BLUE],
    [2, BLUE],
    [1, GREEN],
  ]) {
    await app.step(ticks);
    expect([see()(8, 8), see()(40, 8)]).toEqual([color, color]);
  }
});

it('draws the tall tiles of an image collection from back to front on an isometric map', async () => {
  const tiles = ['a.png', 'b.png'].map((image, id) => ({ id: id * 5, image }));
  const files = { 'a.png': painted(32, 32, () => RED), 'b.png': painted(32, 20, () => BLUE) };
  const file = mapJson([tileLayer(['16', '..'], { offsety: 16 })], {
    orientation: 'isometric',
    tilewidth: 32,
    tilesets: [{ firstgid: 1, tiles }],
  });
  const { at } = await show(file, stripes, { files });
  expect([at(16, 0), at(15, 0), at(40, 19), at(40, 20), at(63, 39), at(63, 40)]).toEqual([
    RED,
    BLACK,
    RED,
    BLUE,
    BLUE,
    BLACK,
  ]);
});

it.each([
  ['right-down', GREEN],
  ['left-down', RED],
])('overlaps wide tiles in the order %s', async (renderorder, color) => {
  const file = mapJson([tileLayer(['12'])], { tilewidth: 8, renderorder });
  expect((await show(file, stripes)).at(12, 8)).toEqual(color);
});

it('draws a tile that reaches in from a cell far outside the picture', async () => {
  const file = mapJson([tileLayer([...Array(39).fill('.'), '1'])], {
    tilesets: [tileset({ tileheight: 640 })],
  });
  expect(
    (
      await show(
        file,
        painted(16, 640, () => RED),
      )
    ).at(8, 8),
  ).toEqual(RED);
});

it("leaves out a tileset's transparent colour, in a layer that is packed with gzip", async () => {
  const canvas = new OffscreenCanvas(16, 16);
  Object.assign(canvas.getContext('2d'), { fillStyle: '#f0f' }).fillRect(0, 0, 16, 16);
  Object.assign(canvas.getContext('2d'), { fillStyle: '#f00' }).fillRect(0, 0, 8, 16);
  const bytesOf = async (body) => new Uint8Array(await new Response(body).arrayBuffer());
  const packed = await bytesOf(
    new Blob([Uint32Array.of(1)]).stream().pipeThrough(new CompressionStream('gzip')),
  );
  const layer = tileLayer(['1'], {
    encoding: 'base64',
    compression: 'gzip',
    data: btoa(String.fromCharCode(...packed)),
  });
  const file = mapJson([layer], { tilesets: [tileset({ transparentcolor: '#ff00ff' })] });
  const { at } = await show(file, await bytesOf(await canvas.convertToBlob()));
  expect([at(4, 4), at(12, 4)]).toEqual([RED, BLACK]);
});
