import { Camera, Sprite, Text, Transform, Velocity } from 'tandem-engine';
import { DirectionalLight, Environment, Mesh, Orientation, euler, meshes, pbr } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import {
  Feedback,
  PostEffects,
  Shaded,
  bloom,
  effects,
  floatTarget,
  meshShader,
  passShader,
  quadShader,
  renderTarget,
  uniform,
  vignette,
} from 'tandem-engine/effects';
import { effectsRenderer, readTarget } from 'tandem-engine/effects/page';
import { Emitter, particles } from 'tandem-engine/particles';
import { particleRenderer } from 'tandem-engine/particles/page';
import { spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { expect, it } from 'vitest';
import {
  addCanvas,
  cycleContext,
  expectColor,
  expectSamePixels,
  launch,
  look,
  painted,
  solid,
} from '../support/stage';
import { wall } from '../support/stage-3d';
import { mapJson, tileLayer, tileset, utf8 } from '../support/tiled-maps';
import { fragment } from './effects/support';

const SIZE = 96;
const SPRITES = 12;
const spriteColor = (i) => [40 + i * 10, 20, 160 - i * 10];
const data = { content: 'data' };

function createAssets() {
  const maps = {
    colorMap: painted(4, 4, (x, y) => [120 + x * 30, 200 - y * 30, 90]),
    normalMap: solid([150, 110, 240], data),
    metalRoughnessMap: solid([0, 200, 40], data),
    emissiveMap: solid([0, 0, 60]),
    occlusionMap: solid([200, 200, 200], data),
    // Level with the surface, so that doing without it changes nothing.
    heightMap: solid([255, 255, 255], data),
  };
  // Mipmaps keep them out of the pack of small images, so each needs a slot.
  const sprites = Array.from({ length: SPRITES }, (_, i) => [
    `sprite ${i}`,
    solid(spriteColor(i), { mipmaps: true }),
  ]);
  const white = solid([255, 255, 255]);
  const whiten = [
    fragment('f.color *= readImage(extra, f.uv);'),
    { uniforms: { extra: uniform.image(white) } },
  ];
  const tiles = painted(32, 16, (x) => (x < 16 ? [0, 150, 0] : [150, 0, 150]), { filter: 'nearest' });
  const seed = passShader(fragment('f.color = vec4(0, f.uv.x * 0.5, 0, 1);'));
  return {
    ...{ ...maps, ...Object.fromEntries(sprites), white, seed },
    paint: pbr({ ...maps, emissive: 'white', metallic: 1 }),
    plain: pbr({ colorMap: maps.colorMap }),
    onQuads: quadShader(...whiten),
    onMeshes: meshShader(...whiten),
    level: tilemap(utf8(mapJson([tileLayer(['12'])], { tilesets: [tileset()] })), {
      files: { 'tiles.png': tiles },
    }),
    warm: passShader(fragment('f.color.r = mod(f.color.r, 0.5) + 1.0 / 512.0;')),
    heat: floatTarget({ width: 8, height: 8, start: seed }),
    live: renderTarget({ width: 16, height: 16 }),
    baked: renderTarget({ width: 16, height: 16 }),
    glow: bloom({ threshold: 0.9 }),
    corners: vignette({ radius: 0.9 }),
  };
}

/** Everything at once, each part in a place of its own. The camera of `baked` draws only before the first tick. */
function everything() {
  const assets = createAssets();
  const z = 40;
  const setup = (world) => {
    world.spawn(Camera(), PostEffects({ passes: [assets.glow, assets.corners] }));
    world.spawn(Environment({ intensity: 0.3 }));
    world.spawn(DirectionalLight({ shadows: true }), Orientation(euler({ yaw: Math.PI / 4 })));
    world.spawn(...wall({ material: 'paint' }, {}, 40));
    const scale = { scaleX: 8, scaleY: 8, scaleZ: 8 };
    world.spawn(
      Mesh({ material: 'plain' }),
      Transform({ z: 12, ...scale }),
      Velocity({ spin: 1 }),
      Shaded({ shader: 'onMeshes' }),
    );
    for (const [y, shader] of [
      [-26, null],
      [-34, 'onQuads'],
    ]) {
      for (let i = 0; i < SPRITES; i++) {
        const sprite = Sprite({ image: `sprite ${i}`, width: 4, height: 4 });
        world.spawn(sprite, Transform({ x: i * 4 - 22, y, z }), Shaded({ shader }));
      }
    }
    world.spawn(Text({ text: 'Hi', size: 20, color: 'black' }), Transform({ x: 32, z }));
    spawnMap(world, assets.level, { with: [Transform({ x: -16, y: 40, z })] });
    const sparks = { rate: 60, prewarm: true, speed: 4, sizes: [5], colors: ['#a00'] };
    world.spawn(Emitter(sparks), Transform({ x: 32, y: 24, z }));
    world.spawn(
      Feedback({ target: 'heat', shader: 'warm' }),
      Sprite({ image: 'heat' }),
      Transform({ x: -34, y: 20, z }),
    );
    for (const [target, clearColor, y] of [
      ['live', '#008', 4],
      ['baked', '#880', -12],
    ]) {
      world.spawn(Camera({ target, clearColor, layers: [] }));
      world.spawn(Sprite({ image: target, width: 10, height: 10 }), Transform({ x: -34, y, z }));
    }
  };
  const stopBaking = (world) => {
    for (const e of world.query(Camera)) if (world.get(e, Camera).target === 'baked') world.despawn(e);
  };
  return { assets, plugins: [meshes(), effects(), particles(), tilemaps()], setup, systems: [stopBaking] };
}

async function run(canvas = addCanvas(SIZE, SIZE)) {
  const renderers = [meshRenderer, effectsRenderer, particleRenderer];
  const app = await launch(everything(), { canvas, renderers, antialias: false, debug: true });
  await app.step(1);
  return app;
}

/** So that two pictures cannot agree by both lacking something. */
function expectEverything({ at, each }, tick) {
  const countIn = (left, bottom, test) => {
    let count = 0;
    each((rgb, x, y) => (count += x > left && y > bottom && y < bottom + 20 && test(rgb)));
    return count;
  };
  expect(at(-12, 0)[1], 'the shadow').toBeLessThan(at(12, 0)[1] - 40);
  for (let i = 0; i < SPRITES; i++)
    for (const y of [-26, -34]) expectColor(at(i * 4 - 22, y), spriteColor(i), 3);
  expect(
    countIn(21, -10, (rgb) => Math.max(...rgb) < 30),
    'the text',
  ).toBeGreaterThan(20);
  expect(
    countIn(21, 14, ([red, green]) => red > 150 && green < 30),
    'the particles',
  ).toBeGreaterThan(20);
  expectColor(at(-8, 32), [0, 150, 0], 3);
  expectColor(at(8, 32), [150, 0, 150], 3);
  expectColor(at(-34, 4), [0, 0, 136], 3);
  expectColor(at(-34, -12), [136, 136, 0], 3);
  expect(Math.abs(at(-34, 20)[0] - (255 * (((tick - 1) % 256) + 1)) / 512), 'the float target').toBeLessThan(
    3,
  );
}

it('after each of three lost contexts the same picture returns, and the game never stopped', async () => {
  const app = await run();
  // The page's own copy of the baked picture began before the first read, so it has ended before the second does.
  for (let i = 0; i < 2; i++) await readTarget(app, 'baked');
  for (let loss = 0; loss < 3; loss++) {
    const before = look(app);
    await cycleContext(app, async () => {
      if (loss === 0) return;
      const { tick } = app.stats;
      app.resume();
      await expect.poll(() => app.stats.tick).toBeGreaterThan(tick + 10);
      if (loss === 1) await app.pause();
    });
    if (loss === 0) expectSamePixels(look(app), before);
    expect(app.paused).toBe(loss < 2);
    await app.pause();
    expectEverything(look(app), app.stats.tick);
  }
  const unbroken = await run();
  await unbroken.step(app.stats.tick - 1);
  // Particles are rounded from the frame before, so that must be of the same tick in both.
  for (const game of [app, unbroken]) await game.step(1);
  expectSamePixels(look(app), look(unbroken));
  expect(await app.hash()).toBe(await unbroken.hash());
  expect(app.error).toBeUndefined();
});

/** A canvas whose driver reports 16 slots or more, and links no shader whose fragment stage has more than 8. */
function canvasWithEightSlots() {
  const canvas = addCanvas(SIZE, SIZE);
  const gl = canvas.getContext('webgl2', { antialias: false });
  const ask = gl.getProgramParameter.bind(gl);
  // Integer samplers hold records, which only the vertex stage reads.
  const types = [gl.SAMPLER_2D, gl.SAMPLER_2D_ARRAY, gl.SAMPLER_2D_ARRAY_SHADOW];
  const linked = [];
  gl.getProgramParameter = (program, name) => {
    if (name !== gl.LINK_STATUS || !ask(program, name)) return ask(program, name);
    const uniforms = Array.from({ length: ask(program, gl.ACTIVE_UNIFORMS) }, (_, i) =>
      gl.getActiveUniform(program, i),
    );
    const samplers = uniforms.reduce((sum, { type, size }) => sum + (types.includes(type) ? size : 0), 0);
    if (samplers <= 8) linked.push(samplers);
    return samplers <= 8;
  };
  return { canvas, linked };
}

it('a device with 8 usable texture slots draws the same picture', async () => {
  const { canvas, linked } = canvasWithEightSlots();
  const picture = look(await run(canvas));
  expectEverything(picture, 1);
  expect(Math.max(...linked)).toBe(8);
  const full = look(await run());
  picture.each((rgb, x, y) => {
    if (String(rgb) !== String(full.at(x, y))) expectColor(rgb, full.at(x, y));
  });
});
