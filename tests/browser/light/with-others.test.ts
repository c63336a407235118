import { unzipSync } from 'fflate';
import { Camera, Sprite, Transform } from 'tandem-engine';
import { renderVideo, screenshot } from 'tandem-engine/capture';
import { PostEffects, Shaded, effects, passShader, quadShader, renderTarget } from 'tandem-engine/effects';
import { Darkness, IgnoresLight, MapShadows, ShadowCaster, normalMap } from 'tandem-engine/light';
import { ldtk } from 'tandem-engine/ldtk';
import { SheetSprite, gridSheet, sheets } from 'tandem-engine/sheets';
import { spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { expect, test } from 'vitest';
import { cycleContext, expectColor, expectSamePixels, look, painted, solid } from '../../support/stage';
import { mapJson, tileLayer, utf8 } from '../../support/tiled-maps';
import { project, level as room, tile, tiles, intGrid } from '../../support/ldtk-projects';
import { fragment } from '../effects/support';
import { BLACK, FLOOR, even, grey, inTheDark, show } from './support';

/** Leans to the right by 0.6, and upright by 0.8. */
const RIGHT = [204, 128, 230];
const UP = [128, 204, 230];
const plain = (width, options) => painted(width, 16, () => grey(100), options);
const leaning = (width, normal) => painted(width, 16, () => normal, { content: 'data' });
/** From far to the right and at 45°, so a normal that leans to it gives 0.8 + 0.6. */
const sun = (world) => {
  world.spawn(Camera({ clearColor: '#646464' }), Darkness({ ambient: 'black' }));
  world.spawn(Transform({ x: 5000 }), even({ radius: 9000, height: 5000 }));
};

test('normal maps turn and mirror with sprites, sheets and tiles, and end where those do', async () => {
  const holed = painted(16, 16, (x) => [100, 100, 100, x < 8 ? 255 : 0], { filter: 'nearest' });
  const [image, other, flat] = [plain(16), plain(16), solid(grey(100))];
  const sheet = gridSheet(plain(32), { width: 16, height: 16 });
  const level = tilemap(utf8(mapJson([tileLayer([[1, 0x80000001, 0x20000001]])])), {
    files: { 'tiles.png': plain(16) },
  });
  const assets = {
    ...{ image, other, flat, holed, sheet, level },
    shader: quadShader(fragment('f.color.b = 0.0;')),
    a: normalMap(image, leaning(16, RIGHT)),
    b: normalMap(other, leaning(16, UP), { green: 'down' }),
    c: normalMap(
      sheet,
      painted(32, 16, (x) => (x < 16 ? UP : RIGHT)),
    ),
    d: normalMap(level, { set: leaning(16, RIGHT) }),
    e: normalMap(holed, leaning(16, RIGHT)),
  };
  const { app, at } = await show(
    (world) => {
      sun(world);
      const put = (x, y, pose, ...parts) => world.spawn(Transform({ x, y, ...pose }), ...parts);
      put(-40, 40, {}, Sprite({ image }));
      put(-20, 40, { scaleX: -1 }, Sprite({ image }));
      put(0, 40, { angle: Math.PI / 2 }, Sprite({ image }));
      put(20, 40, { angle: Math.PI / 2 }, Sprite({ image: other }));
      put(40, 40, {}, SheetSprite({ sheet, frame: 1 }));
      put(-40, 0, {}, Sprite({ image }));
      put(-40, 0, {}, Sprite({ image: flat, width: 6, height: 6 }));
      put(-20, 0, {}, Sprite({ image: holed }));
      put(0, 0, {}, Sprite({ image }), Shaded({ shader: 'shader' }));
      spawnMap(world, level, { with: [Transform({ x: -48, y: -30 })] });
    },
    { assets, plugins: [sheets(), tilemaps(), effects()] },
  );
  const expected = [
    [40, { '-40': 140, '-20': 20, 0: 80, 20: 140, 40: 140 }],
    [0, { '-40': 100, '-34': 140, '-24': 140, '-16': 100 }],
    [-38, { '-40': 140, '-24': 20, '-8': 80 }],
  ];
  for (const [y, row] of expected) for (const x in row) expectColor(at(Number(x), y), grey(row[x]), 2);
  expectColor(at(0, 0), [140, 140, 0], 2);
  const before = look(app);
  await cycleContext(app);
  expectSamePixels(look(app), before);
});

test('a normal map shows among more small images than there are slots', async () => {
  const image = plain(16);
  const crowd = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`i${i}`, solid(grey(100))]));
  const { at } = await show(
    (world) => {
      sun(world);
      for (const name in crowd)
        world.spawn(Transform({ x: 30 }), Sprite({ image: name, width: 9, height: 9 }));
      world.spawn(Sprite({ image }));
    },
    { assets: { ...crowd, image, normals: normalMap(image, leaning(16, RIGHT)) } },
  );
  expectColor(at(0, 0), grey(140), 2);
  expectColor(at(30, 0), grey(100), 2);
});

test('each camera has its own light, under its post effects, in a target, in a capture and after a lost context', async () => {
  const invert = passShader(fragment('f.color.rgb = 1.0 - f.color.rgb;'));
  const target = renderTarget({ width: 50, height: 50 });
  const { app, at } = await show(
    (world) => {
      const camera = (x, y, more) =>
        Camera({ area: { x, y, width: 0.5, height: 0.5 }, clearColor: '#c8c8c8', ...more });
      world.spawn(Darkness({ ambient: 'black' }));
      world.spawn(Transform({ x: -10 }), even({ radius: 100 }));
      world.spawn(ShadowCaster({ width: 1, height: 300 }));
      world.spawn(camera(0, 0));
      world.spawn(camera(0.5, 0), PostEffects({ passes: [invert] }), Transform({ angle: Math.PI }));
      world.spawn(camera(0, 0.5), IgnoresLight);
      world.spawn(Camera({ target, clearColor: 'red' }));
      world.spawn(camera(0.5, 0.5), IgnoresLight, Transform({ x: 5000 }));
      world.spawn(Sprite({ image: target }), Transform({ x: 5000 }));
    },
    { assets: { invert, target }, plugins: [effects()] },
  );
  const below = [FLOOR, BLACK, grey(255), grey(55)];
  [-35, -15, 15, 35].forEach((x, i) => {
    expectColor(at(x, -25), below[i]);
    expectColor(at(x, 25), [FLOOR, FLOOR, [255, 0, 0], BLACK][i]);
  });

  const context = new OffscreenCanvas(200, 200).getContext('2d');
  context.drawImage(await createImageBitmap(await screenshot(app, { width: 200 })), 0, 0);
  below.forEach((color, i) =>
    expectColor([...context.getImageData([30, 70, 130, 170][i], 150, 1, 1).data].slice(0, 3), color),
  );

  const before = look(app);
  await cycleContext(app);
  expectSamePixels(look(app), before);
});

test('a video has the light', async () => {
  const { app } = await inTheDark((world) => {
    world.spawn(Transform({ x: -10 }), even());
    world.spawn(ShadowCaster({ width: 1, height: 300 }));
  });
  await app.step(2);
  const { blob } = await renderVideo(app, { format: 'png-zip' });
  const files = Object.entries(unzipSync(new Uint8Array(await blob.arrayBuffer()))).filter(([name]) =>
    /png$/.test(name),
  );
  expect(files).toHaveLength(2);
  const context = new OffscreenCanvas(100, 100).getContext('2d');
  context.drawImage(await createImageBitmap(new Blob([files[1][1]])), 0, 0, 100, 100);
  expect([25, 75].map((x) => context.getImageData(x, 50, 1, 1).data[0] > 190)).toEqual([true, false]);
});

test("an LDtk level's IntGrid casts shadows, and its tiles have normal maps", async () => {
  const floor = tiles([0, 16, 32, 48].flatMap((x) => [tile(0, x, 0), tile(0, x, 48)]));
  const rooms = [
    room('Hall', [intGrid(['1111'])]),
    room('Vault', [intGrid(['..1.', '....', '....', '..2.']), floor]),
  ];
  const dungeon = ldtk(utf8(project(rooms)), { files: { 'tiles.png': plain(16) } });
  const { at } = await show(
    (world) => {
      sun(world);
      spawnMap(world, dungeon, {
        level: 'Vault',
        with: [Transform({ x: -32, y: 32 })],
        layers: { Walls: [MapShadows({ except: ['water'] })] },
      });
    },
    { assets: { dungeon, normals: normalMap(dungeon, { Set: leaning(16, RIGHT) }) }, plugins: [tilemaps()] },
  );
  expectColor(at(24, 24), grey(140), 2);
  expectColor(at(-8, 24), BLACK, 0);
  expectColor(at(-8, -24), grey(140), 2);
});
