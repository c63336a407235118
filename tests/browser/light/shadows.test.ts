import {
  Camera,
  Collider,
  Layer,
  Rectangle,
  Static,
  Transform,
  Velocity,
  Visibility,
  childOf,
  collisions,
} from 'tandem-engine';
import { Darkness, Light, MapShadows, ShadowCaster } from 'tandem-engine/light';
import { setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { expect, test } from 'vitest';
import { expectColor, look, lookBetween } from '../../support/stage';
import { blank, mapJson, tileLayer, utf8 } from '../../support/tiled-maps';
import { BLACK, FLOOR, even, grey, inTheDark, show } from './support';

test('ambient light, point lights and cones add up as their formulas say', async () => {
  const { each } = await show((world) => {
    world.spawn(Camera({ clearColor: '#646464' }), Darkness({ ambient: '#330000' }));
    world.spawn(Transform({ x: -10, scaleX: 2 }), Light({ color: 'yellow', radius: 20, intensity: 1.5 }));
    const cone = even({ color: 'blue', spread: 1, feather: 0, direction: 0.5 });
    world.spawn(Transform({ angle: 1 }), cone, Visibility({ opacity: 0.5 }));
    world.spawn(Transform({ x: NaN }), even());
  });
  each((rgb, x, y) => {
    const glow = 150 * Math.max(1 - ((x + 10) ** 2 + y ** 2) / 1600, 0) ** 2;
    const aside = Math.abs(Math.atan2(y, x) - 1.5);
    const blue = Math.abs(aside - 0.5) < 0.01 ? rgb[2] : aside < 0.5 ? 50 : 0;
    if (x % 3 === 0.5) expectColor(rgb, [20 + glow, glow, blue], 2);
  });
});

test('no light passes a wall, however thin, soft or close, and open ground is fully lit', async () => {
  let seed = 1;
  const random = (from, to) => from + ((seed = (seed * 48271) % 2147483647) / 2147483647) * (to - from);
  const scenes = Array.from({ length: 16 }, (_, scene) => ({
    light: { x: Math.fround(random(-20, 20)), y: Math.fround(random(-20, 20)) },
    softness: [0, 3, 500][scene % 3],
    // The first passes the light at a hair's breadth.
    walls: [[0.001, 0.02, 0.5, 30][scene % 4], random(5, 40), random(5, 40), random(5, 40)].map((gap, i) => ({
      gap,
      angle: scene < 4 ? (scene + i) * (Math.PI / 4) : random(0, 7),
      slide: random(-15, 15),
      length: random(2, 60),
      thickness: [0, 0.001, 0.3, 6][(i + (scene >> 2)) % 4],
    })),
  }));
  const build = (world) => {
    const { light, softness, walls } = scenes[world.tick - 1];
    for (const old of [...world.query(Light), ...world.query(ShadowCaster)]) world.despawn(old);
    world.spawn(Transform(light), even({ softness }));
    for (const { gap, angle, slide, length, thickness } of walls) {
      const shape = { width: thickness, height: length, offsetX: gap + thickness / 2, offsetY: slide };
      world.spawn(Transform({ ...light, angle }), ShadowCaster({ ...shape, depth: Infinity }));
    }
  };
  const { app } = await inTheDark(() => {}, { systems: [build] });
  const counts = { dark: 0, lit: 0 };
  for (const { light, softness, walls } of scenes) {
    await app.step();
    const faults = [];
    const seen = walls.map(({ gap, angle, slide, length, thickness }) => {
      // The angles between which the wall lies, as the light sees it.
      const ends = [-1, 1].flatMap((end) =>
        [gap, gap + thickness].map((at) => Math.atan2(slide + (end * length) / 2, at)),
      );
      const [low, high] = [Math.min(...ends), Math.max(...ends)];
      return { gap, thickness, low, high, cos: Math.cos(angle), sin: Math.sin(angle) };
    });
    const { data } = look(app);
    for (let pixel = 0; pixel < 100 * 100; pixel++) {
      const [red, x, y] = [data[pixel * 4], (pixel % 100) - 49.5, Math.floor(pixel / 100) - 49.5];
      let [isBehind, isClear] = [false, softness === 0];
      for (const { gap, thickness, low, high, cos, sin } of seen) {
        const across = (x - light.x) * cos + (y - light.y) * sin;
        const own = Math.atan2((y - light.y) * cos - (x - light.x) * sin, across);
        // A rasteriser places things to a sixteenth of a pixel.
        const slack = 1 / 16 / Math.hypot(x - light.x, y - light.y);
        isBehind ||= across > gap + thickness + 1 / 16 && own > low + slack && own < high - slack;
        isClear &&= across < gap - 0.5 || own < low - 0.01 || own > high + 0.01;
      }
      if (isBehind) counts.dark++;
      if (isClear) counts.lit++;
      if ((isBehind && red) || (isClear && red < 199)) faults.push([x, y, red]);
    }
    expect(faults.slice(0, 5), JSON.stringify({ light, softness, walls })).toEqual([]);
  }
  expect(Math.min(counts.dark, counts.lit)).toBeGreaterThan(15_000);
});

test('a soft shadow widens with distance, on its lit side alone', async () => {
  const { at } = await inTheDark((world) => {
    world.spawn(Transform({ x: -40 }), even({ softness: 10 }));
    world.spawn(
      ShadowCaster({
        points: [
          [-10, 0],
          [-10, -60],
        ],
      }),
    );
  });
  for (const x of [5, 40]) {
    expectColor(at(x, -1), BLACK, 0);
    for (let y = 1; y < 25; y++) {
      const share = Math.min((30 * (y + 0.5)) / Math.hypot(x + 10.5, y + 0.5) / 10, 1);
      expectColor(at(x, y), grey(200 * share * share * (3 - 2 * share)), 3);
    }
  }
});

test('a face is lit to its depth with no seams, and a light gets out only of the caster that carries it', async () => {
  const { at } = await inTheDark(
    (world) => {
      const hero = world.spawn(Transform({ x: -40 }), Collider({ radius: 5 }), ShadowCaster);
      world.spawn(childOf(hero), even({ color: 'red' }));
      for (let y = -100; y <= 100; y += 10)
        world.spawn(
          Transform({ x: 15, y }),
          Collider({ width: 30, height: 10 }),
          ShadowCaster({ depth: 20 }),
          Static,
        );
      world.spawn(Transform({ x: -20, y: 30 }), Collider({ radius: 4 }));
      const post = world.spawn(Transform({ x: 42 }), ShadowCaster({ width: 4, height: 200 }));
      world.spawn(childOf(post), Transform({ x: 3 }), even({ color: 'lime' }));
      world.spawn(Transform({ x: 15 }), even({ color: 'blue' }));
    },
    { plugins: [collisions()] },
  );
  for (let y = -45; y < 45; y++) {
    expectColor(at(-1, y), [200, 0, 0]);
    // Half way in, the fade is at a quarter: 1 - 3/16 + 2/64.
    expectColor([(at(9, y)[0] + at(10, y)[0]) / 2], [169], 2);
    expectColor(at(21, y), [0, 0, 200]);
    expectColor(at(35, y), BLACK, 0);
  }
  expectColor(at(47, 0), [0, 200, 0]);
});

test("a map's walls follow edits, a rewind and the map's pose, across chunks", async () => {
  const row = (cell) => `${'.'.repeat(32)}${cell}.`;
  const level = tilemap(
    utf8(
      mapJson([tileLayer([...'11211'].map(row), { visible: false })], {
        tilesets: [
          {
            firstgid: 1,
            name: 'set',
            image: 'tiles.png',
            tilewidth: 16,
            tileheight: 16,
            tiles: [{ id: 2, type: 'glass' }],
          },
        ],
      }),
    ),
    { files: { 'tiles.png': blank(64, 64) } },
  );
  const edits = { 2: null, 3: 1, 4: 'glass' };
  const { app, at } = await inTheDark(
    (world) => {
      // Mirrored, so the wall is from x = -16 to 0.
      const pose = Transform({ x: 512, y: 40, scaleX: -1 });
      spawnMap(world, level, { with: [pose], layers: { Ground: [MapShadows({ except: ['glass'] })] } });
      world.spawn(Transform({ x: 30 }), even());
    },
    {
      plugins: [tilemaps()],
      assets: { level },
      systems: [
        (world) => world.tick in edits && setTile(world, world.single(MapShadows), 32, 2, edits[world.tick]),
      ],
    },
  );
  expectColor(at(-1, 0), FLOOR);
  expectColor(at(-17, 0), BLACK, 0);
  const seen = [];
  for (let tick = 0; tick < 4; tick++) {
    await app.step();
    seen.push(look(app).at(-30, 0)[0] > 100);
    expectColor(look(app).at(-30, 30), BLACK, 0);
  }
  expect(seen).toEqual([false, true, false, true]);
  await app.seek(3);
  expectColor(look(app).at(-30, 0), BLACK, 0);
});

test('lights and walls glide between ticks', async () => {
  const { app } = await inTheDark((world) => {
    world.spawn(Transform({ x: -20, y: 30 }), Velocity({ x: 2400 }), even({ radius: 5, color: 'red' }));
    world.spawn(Transform({ x: -45, y: -30 }), even({ color: 'lime' }));
    world.spawn(
      Transform({ x: -20 }),
      Velocity({ x: 2400 }),
      ShadowCaster({
        points: [
          [0, 10],
          [0, -500],
        ],
      }),
    );
  });
  await app.step();
  const { at } = lookBetween(app, 0.5);
  expect([-6, -4, 3, 5].map((x) => at(x, 30)[0] > 100)).toEqual([false, true, true, false]);
  expect([-1, 0].map((x) => at(x, -30)[1] > 100)).toEqual([true, false]);
});

test('only the chosen layers are lit, each by its own lights', async () => {
  const layers = { sky: {}, world: {}, mist: {}, glow: {} };
  const { at } = await show(
    (world) => {
      ['sky', 'world', 'mist', 'glow', 'ui'].forEach((name, i) =>
        world.spawn(
          Layer({ name }),
          Transform({ x: i * 20 - 40 }),
          Rectangle({ width: 10, height: 10, color: '#c8c8c8' }),
        ),
      );
      world.spawn(
        Camera({ clearColor: 'blue' }),
        Darkness({ ambient: '#404040', layers: ['world', 'mist'] }),
      );
      world.spawn(even({ color: 'red', intensity: 0.5, layers: ['mist', 'glow'] }));
    },
    { layers },
  );
  [FLOOR, grey(50), [150, 50, 50], FLOOR, FLOOR].forEach((color, i) =>
    expectColor(at(i * 20 - 40, 0), color),
  );
  expectColor(at(0, 30), [0, 0, 255]);
});

test('more lights than one batch holds each have their own shadows', async () => {
  const places = Array.from({ length: 144 }, (_, i) => ({
    x: (i % 12) * 8 - 44,
    y: Math.floor(i / 12) * 8 - 44,
  }));
  const sideOf = (i) => (i % 5 < 2 ? 1 : -1);
  const { at } = await inTheDark((world) =>
    places.forEach(({ x, y }, i) => {
      world.spawn(Transform({ x, y }), even({ radius: 4 }));
      world.spawn(Transform({ x: x + sideOf(i), y }), ShadowCaster({ width: 0.5, height: 4 }));
    }),
  );
  places.forEach(({ x, y }, i) => {
    expectColor(at(x + 2.5 * sideOf(i), y), BLACK, 0);
    expectColor(at(x - 2.5 * sideOf(i), y), FLOOR);
  });
});
