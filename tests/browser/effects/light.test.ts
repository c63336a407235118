import { Camera, Layer, Rectangle, Transform } from 'tandem-engine';
import { Environment, Mesh, ToneMapping, pbr, unlit } from 'tandem-engine/3d';
import { PostEffects, bloom, passShader } from 'tandem-engine/effects';
import { describe, expect, it } from 'vitest';
import { cycleContext, expectColor, expectSamePixels, look } from '../../support/stage';
import { fromByte, grey, toByte, wall } from '../../support/stage-3d';
import { fragment, glsl, run } from './support';

const box = (size, color) => Rectangle({ width: size, height: size, color });

/** A glowing square in the dark, seen through these passes. */
function lamp(strength, passes, { more, emissive = '#ff8000', ...options } = {}) {
  const material = pbr({ color: 'black', emissive, emissiveIntensity: strength });
  const setup = (world) => {
    world.spawn(
      Camera(),
      PostEffects({ passes }),
      Environment({ intensity: 0, showSky: false }),
      ToneMapping(),
    );
    world.spawn(...wall({ material }, { z: -5 }, 8));
    more?.(world);
  };
  const assets = { material, flat: unlit(), ...Object.fromEntries(passes.entries()) };
  return run({ assets, setup }, { spatial: true, ...options });
}

describe('bloom in a lit scene', () => {
  it.each([false, true])(
    'grows with emissive strength and keeps its colour (antialias %s)',
    async (antialias) => {
      const glowOf = async (strength) =>
        (await lamp(strength, [bloom({ threshold: 1, radius: 0.2 })], { antialias })).at(10, 0).map(fromByte);
      const [weak, strong] = [await glowOf(3), await glowOf(9)];
      expect(weak[0]).toBeGreaterThan(0.01);
      // What is above white glows: 2 and 8.
      expect(strong[0] / weak[0] / 4).toBeCloseTo(1, 1);
      expect(strong[1] / strong[0]).toBeCloseTo(fromByte(128), 1.7);
      expect(strong[2]).toBe(0);
    },
  );

  it('leaves no dark rim on a multisampled edge', async () => {
    const more = (world) => world.set(world.single(Mesh), Transform, { x: 0.5 });
    const { at } = await lamp(50, [bloom()], { more, antialias: true });
    expect(at(4, 0)[0]).toBeGreaterThanOrEqual(at(5, 0)[0]);
  });

  it('leaves flat things and UI exact, and is hidden by them, also after a lost context', async () => {
    const more = (world) => {
      world.spawn(box(12, '#204060'));
      world.spawn(box(8, 'white'), Transform({ x: 20 }));
      world.spawn(box(8, '#ff000080'), Transform({ x: 24 }));
      world.spawn(...wall({ material: 'flat', color: '#f0e010' }, { x: -20 }, 8));
      world.spawn(box(8, '#fafbfc'), Transform({ y: 20 }), Layer({ name: 'ui' }));
    };
    const options = { more, antialias: true };
    const glowing = await lamp(50, [bloom({ threshold: 1 })], options);
    expect([glowing.at(-20, 0), glowing.at(17, 0)]).toEqual([
      [240, 224, 16],
      [255, 255, 255],
    ]);
    expectSamePixels(glowing, await lamp(50, [], options));
    await cycleContext(glowing.app);
    expectSamePixels(look(glowing.app), glowing);
  });
});

describe("a pass's light", () => {
  it('is linear and above white, is handed on, and is tone mapped when it changes', async () => {
    const dim = () => passShader(fragment('f.light /= 8.0;'));
    const { at } = await lamp(32, [dim(), dim()], { emissive: 'white' });
    expectColor(at(0, 0), grey(0.5), 2);
  });

  it('can be read elsewhere, and dims with the colour', async () => {
    const own =
      'vec3 toSrgb(vec3 c) { return c; } void fragment(inout Fragment f) { if (f.uv.y < 0.5) f.color.rgb *= 0.0; }';
    const copy = fragment('f.light = sourceLight(f.uv - vec2(0.25, 0.0)) / 40.0;');
    const { at } = await lamp(10, [passShader(glsl(own)), passShader(copy)], { emissive: 'red' });
    expectColor(at(16, -2), [toByte(0.25), 0, 0]);
    expectColor(at(16, 2), [0, 0, 0]);
  });

  it('is the linear colour in a flat scene', async () => {
    const dim = passShader(fragment('f.light *= 0.5;'));
    const setup = (world) => world.spawn(Camera(), PostEffects({ passes: [dim] }), box(20, 'white'));
    expectColor((await run({ assets: { dim }, setup })).at(0, 0), grey(0.5));
  });
});
