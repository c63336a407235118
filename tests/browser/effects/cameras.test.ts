import { Camera, Layer, Rectangle, Sprite, Transform } from 'tandem-engine';
import { unlit } from 'tandem-engine/3d';
import { PostEffects, bloom, passShader, renderTarget, vignette } from 'tandem-engine/effects';
import { readTarget } from 'tandem-engine/effects/page';
import { describe, expect, it } from 'vitest';
import { cycleContext, expectColor, expectSamePixels, launch, look } from '../../support/stage';
import { wall } from '../../support/stage-3d';
import { BLACK, BLUE, GREEN, RED, WHITE, failure, fragment, quarters, run } from './support';

const box = (size, color) => Rectangle({ width: size, height: size, color });
const corners = (at, x, y, d) => [at(x - d, y + d), at(x + d, y + d), at(x - d, y - d), at(x + d, y - d)];

describe('a camera with a target', () => {
  it('gives sprites and materials an upright picture with depth and without the HUD, also after a lost context', async () => {
    const screen = renderTarget({ width: 16, height: 16, filter: 'nearest' });
    const assets = { screen, map: quarters(), flat: unlit(), shown: unlit({ colorMap: screen }) };
    const setup = (world) => {
      world.spawn(Camera({ target: screen }), Transform({ x: 1000 }));
      world.spawn(Sprite({ image: 'map', width: 16 }), Transform({ x: 1000 }));
      world.spawn(...wall({ material: 'flat', color: 'yellow' }, { x: 1000, z: 5 }, 4));
      world.spawn(...wall({ material: 'flat', color: 'cyan' }, { x: 1000, z: 2 }, 4));
      world.spawn(box(4, 'magenta'), Layer({ name: 'ui' }));
      world.spawn(Sprite({ image: screen }), Transform({ x: -16 }));
      world.spawn(...wall({ material: 'shown' }, { x: 16 }, 16));
    };
    const picture = await run({ assets, setup }, { spatial: true });
    const { app, at } = picture;
    for (const x of [-16, 16]) {
      expect(corners(at, x, 0, 5)).toEqual([RED, GREEN, BLUE, WHITE]);
      expect(at(x, 0)).toEqual([255, 255, 0]);
    }
    const { data } = await readTarget(app, 'screen', { x: 7, width: 2, height: 1 });
    expect([...data]).toEqual([...RED, 255, ...GREEN, 255]);
    await cycleContext(app);
    expectSamePixels(look(app), picture);
  });

  it('sees its own last picture, without an error', async () => {
    const screen = renderTarget({ width: 64, height: 64 });
    const setup = (world) => {
      world.spawn(Camera({ target: screen }));
      world.spawn(box(16, 'red'), Transform({ x: 24 }));
      world.spawn(Sprite({ image: screen, width: 32 }));
    };
    const { app } = await run({ assets: { screen }, setup }, { debug: true });
    const { at } = look(app);
    expect([24, 12, 6].map((x) => at(x, 0))).toEqual([RED, RED, RED]);
    expect(at(12, 6)).toEqual(BLACK);
  });

  it('resolves multisampling, which smooths an edge that is otherwise all or nothing', async () => {
    const [sharp, smooth] = [1, 4].map((samples) => renderTarget({ width: 16, height: 16, samples }));
    const setup = (world) => {
      for (const target of [sharp, smooth]) world.spawn(Camera({ target }));
      // Its right edge runs through the middle of a column of pixels.
      world.spawn(...wall({ material: 'flat' }, { x: -49.5 - 1 / 32 }));
    };
    const { app } = await run({ assets: { sharp, smooth, flat: unlit() }, setup }, { spatial: true });
    const row = async (name) =>
      (await readTarget(app, name, { x: 7, y: 3, width: 3, height: 1 })).data.filter((_, i) => i % 4 === 0);
    expect([...(await row('sharp'))]).toEqual([255, 0, 0]);
    expectColor([...(await row('smooth'))], [255, 128, 0]);
  });

  it('must be a render target, in a game with the plugin', async () => {
    const setup = (world) => world.spawn(Camera({ target: 'screen' }));
    expect(await failure({ assets: { screen: quarters() }, setup })).toContain(
      'Declare it with renderTarget()',
    );
    const screen = renderTarget({ width: 4, height: 4 });
    await expect(launch({ assets: { screen }, setup }, { onError() {} })).rejects.toThrow('Add effects()');
  });
});

describe('post effects', () => {
  it('run in order on an upright picture, within the bars and under the HUD', async () => {
    const top = passShader(
      fragment('f.color = source(vec2(f.uv.x, 0.25)) * vec4(vec3(step(f.uv.y, 0.75)), 1);'),
    );
    const invert = passShader(fragment('f.color.rgb = 1.0 - f.color.rgb;'));
    const setup = (world) => {
      world.spawn(
        Camera({ width: 32, height: 32, barColor: 'gray' }),
        PostEffects({ passes: [top, invert] }),
      );
      world.spawn(Sprite({ image: 'map', width: 32 }));
      world.spawn(box(4, 'red'), Layer({ name: 'ui' }));
    };
    const picture = await run(
      { assets: { top, invert, map: quarters() }, setup },
      { height: 32, antialias: true },
    );
    const { at, app } = picture;
    expect(corners(at, 0, 0, 12)).toEqual([[0, 255, 255], [255, 0, 255], WHITE, WHITE]);
    expect([at(0, 0), at(-24, 0)]).toEqual([RED, [128, 128, 128]]);
    await cycleContext(app);
    expectSamePixels(look(app), picture);
  });

  it('a vignette follows its curve, and a camera without a clear colour keeps what is under it', async () => {
    const edge = vignette({ strength: 0.8, radius: 0.2 });
    const setup = (world) => {
      world.spawn(Camera({ clearColor: 'white' }));
      world.spawn(Camera({ clearColor: 'transparent' }), PostEffects({ passes: [edge] }));
    };
    const { each } = await run({ assets: { edge }, setup }, { width: 24, height: 16 });
    each((rgb, x, y) => {
      const t = Math.max(0, (Math.hypot(x / 24, y / 16) * Math.SQRT2 - 0.2) / 0.8);
      expectColor(rgb, new Array(3).fill(255 * (1 - 0.8 * t * t * (3 - 2 * t))));
    });
  });

  it('bloom spreads only what is bright, evenly, and alike at any resolution', async () => {
    const glow = bloom({ radius: 0.25 });
    const setup = (world) => {
      world.spawn(Camera({ width: 128, height: 64 }), PostEffects({ passes: [glow] }));
      world.spawn(box(16, 'red'), Transform({ x: -32 }));
      world.spawn(box(16, '#008000'), Transform({ x: 32 }));
    };
    const [small, large] = [
      await run({ assets: { glow }, setup }, { width: 128, height: 64 }),
      await run({ assets: { glow }, setup }, { width: 384, height: 192 }),
    ];
    const fading = [10, 14, 20].map((away) => small.at(-32, away)[0]);
    expect(fading[0]).toBeGreaterThan(fading[1]);
    expect(fading[1]).toBeGreaterThan(fading[2]);
    expect(fading[2]).toBeGreaterThan(0);
    expectColor([small.at(-32, -11)[0], small.at(-22, 0)[0]], [fading[0], fading[0]], 3);
    expect([small.at(32, 0)[1], small.at(32, 10)[1]]).toEqual([128, 0]);
    expectColor(
      [10, 14, 20].map((away) => large.at(-95, away * 3 + 1)[0]),
      fading,
      12,
    );
  });
});
