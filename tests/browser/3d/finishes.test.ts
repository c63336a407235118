import { Transform } from 'tandem-engine';
import {
  AmbientLight,
  DirectionalLight,
  Mesh,
  Orientation,
  euler,
  meshes,
  pbr,
  unlit,
} from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { onDemand } from 'tandem-engine/page';
import { describe, expect, it } from 'vitest';
import { cycleContext, draw, expectColor, expectSamePixels, look, solid } from '../../support/stage';
import { darkroom, draw3d, fromByte, grey, toByte, wall } from '../../support/stage-3d';

/** Squares of these materials in a row, facing the camera. Gives the colour in the middle of each. */
async function swatches(options, light, images = {}) {
  const materials = options.map((each) => pbr(each));
  const xOf = (i) => i * 10 - 45;
  const setup = (world) => {
    darkroom(world);
    light(world);
    materials.forEach((material, i) => world.spawn(...wall({ material }, { x: xOf(i) }, 8)));
  };
  const assets = { ...Object.fromEntries(materials.entries()), ...images };
  // The first test thereby fetches the shaders for finishes together with the renderer.
  const renderers = [onDemand({ name: 'meshes', spatial: true, load: async () => meshRenderer })];
  const { at } = await draw(setup, { assets, plugins: [meshes()], renderers, antialias: false });
  return materials.map((_, i) => at(xOf(i), 0));
}

const data = (rgba) => solid(rgba, { content: 'data' });
const black = { color: 'black', roughness: 0 };

describe('finishes', () => {
  it('reflect even light head on as Fresnel says, by ior, specular and clearcoat', async () => {
    const cases = [
      [{ ior: 1 }, grey(0)],
      [{ ior: 3 }, grey(0.25)],
      [{ ior: 3, specularIntensity: 0.5, specularColor: 'yellow' }, [0.125, 0.125, 0].map(toByte)],
      [{ ior: 3, specularIntensityMap: 'fifth', specularColorMap: 'cyan' }, [0, 0.05, 0.05].map(toByte)],
      [{ ior: 3, clearcoat: 1 }, grey(0.04 + 0.96 * 0.25)],
      [{ ior: 1, clearcoatMap: 'half' }, grey(0.02)],
      [{ ior: 1, clearcoat: 1, emissive: 'red', emissiveIntensity: 0.5 }, [0.52, 0.04, 0.04].map(toByte)],
    ];
    const images = {
      fifth: data([255, 255, 255, 51]),
      half: data([128, 0, 0, 255]),
      cyan: solid([0, 255, 255]),
    };
    const options = cases.map(([own]) => ({ ...black, ...own }));
    const colors = await swatches(options, (world) => world.spawn(AmbientLight()), images);
    cases.forEach(([, expected], i) => expectColor(colors[i], expected));
  });

  it('give a light the highlights of the Khronos equations', async () => {
    const slant = 1.2;
    const sun = (world) =>
      world.spawn(DirectionalLight({ intensity: 4 }), Orientation(euler({ yaw: slant })));
    const bare = { ...black, specularIntensity: 0 };
    const [velvet, coated] = await swatches(
      [
        { ...bare, sheenColor: 'red', sheenRoughness: 0.8 },
        { ...bare, clearcoat: 1, clearcoatRoughness: 0.7 },
      ],
      sun,
    );
    const [cosine, half] = [Math.cos(slant), slant / 2];
    const arriving = 4 * Math.PI * cosine;
    const charlie = ((2 + 1 / 0.64) * Math.sin(half) ** (1 / 0.64)) / (2 * Math.PI);
    const fit = (rough, smooth) => rough + (smooth - rough) * 0.36 ** 2;
    const l = (x) =>
      fit(21.5473, 25.3245) / (1 + fit(3.82987, 3.32435) * x ** fit(0.19823, 0.16801)) +
      fit(-1.9776, -1.27393) * x +
      fit(-4.32054, -4.85967);
    const masking = 1 + Math.exp(l(cosine)) + Math.exp(2 * l(0.5) - l(0));
    expectColor(velvet, [toByte((arriving * charlie) / (4 * cosine * masking)), 0, 0]);
    const a2 = 0.7 ** 4;
    const ggx = a2 / (Math.PI * (Math.cos(half) ** 2 * (a2 - 1) + 1) ** 2);
    const visibility = 0.5 / (cosine + Math.sqrt(cosine * cosine * (1 - a2) + a2));
    expectColor(coated, grey(arriving * 0.04 * ggx * visibility));
  });
});

describe('glass', () => {
  it('tints and absorbs the light from behind, even what is brighter than white', async () => {
    const clear = { roughness: 0, transmission: 1 };
    const volume = { ...clear, attenuationColor: '#bcffff', attenuationDistance: 2 };
    const lamp = pbr({ color: 'black', emissive: 'white', emissiveIntensity: 2 });
    const [tinted, mapped, absorbed] = await swatches(
      [
        { ...clear, color: '#800000' },
        { roughness: 0, transmissionMap: 'fifth' },
        { ...volume, thickness: 6 },
      ],
      (world) => world.spawn(...wall({ material: lamp }, { z: -20 })),
      { lamp, fifth: data([51, 0, 0, 255]) },
    );
    expectColor(tinted, [toByte(2 * 0.96 * fromByte(128)), 0, 0]);
    expectColor(mapped, grey(2 * 0.96 * 0.2));
    expectColor(absorbed, [toByte(2 * 0.96 * fromByte(0xbc) ** 3), 255, 255]);
  });

  it("bends it by Snell's law and blurs it by its roughness, also after a lost context", async () => {
    const assets = {
      flat: unlit(),
      thick: pbr({ roughness: 0, transmission: 1, thickness: 1, ior: 1.5 }),
      frosted: pbr({ roughness: 0.6, transmission: 1 }),
    };
    const setup = (world) => {
      darkroom(world);
      world.spawn(...wall({ material: 'flat' }, { x: 100, z: -60 }, 200));
      const size = { scaleX: 40, scaleY: 40, scaleZ: 40 };
      world.spawn(
        Mesh({ geometry: 'plane', material: 'thick' }),
        Transform({ y: 25, ...size }),
        Orientation(euler({ pitch: Math.PI / 2, yaw: 0.6 })),
      );
      world.spawn(...wall({ material: 'frosted' }, { y: -25 }, 40));
    };
    const picture = await draw3d(setup, { assets });
    const { at, app } = picture;
    // The pane faces to the right, so the line of sight turns to the left, and the edge is seen further right.
    const shift = 40 * Math.sin(0.6 - Math.asin(Math.sin(0.6) / 1.5));
    expectColor(at(shift - 2, 25), grey(0));
    expectColor(at(shift + 2, 25), grey(0.96), 2);
    const across = [-12, -4, 4, 12].map((x) => at(x, -25)[0]);
    expect(new Set(across).size).toBe(4);
    expect(across).toEqual(across.toSorted((a, b) => a - b));
    await cycleContext(app);
    expectSamePixels(look(app), picture);
  });
});

it('a crowd of small meshes looks as the same meshes do in small groups', async () => {
  const drawIn = (groups) => {
    const assets = Object.fromEntries(Array.from({ length: groups }, (_, i) => [`m${i}`, unlit()]));
    const setup = (world) => {
      for (let i = 0; i < 150; i++) {
        const place = { x: (i % 15) * 6 - 45, y: Math.floor(i / 15) * 6 - 30, scaleX: 4, scaleY: 4 };
        world.spawn(Mesh({ material: `m${i % groups}`, color: 0x8000ff + i * 256 }), Transform(place));
      }
      // Its record follows the crowd's, and must not be drawn as one more cube.
      world.spawn(Mesh({ geometry: 'cone', material: 'm0' }), Transform({ y: 40, scaleX: 9, scaleY: 9 }));
    };
    return draw3d(setup, { assets });
  };
  const crowd = await drawIn(1);
  expect(crowd.colors().length).toBe(152);
  expectSamePixels(crowd, await drawIn(2));
});
