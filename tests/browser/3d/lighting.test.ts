import { Camera, Transform, Visibility } from 'tandem-engine';
import {
  AmbientLight,
  AreaLight,
  DirectionalLight,
  Environment,
  Fog,
  Mesh,
  Orientation,
  PointLight,
  SpotLight,
  ToneMapping,
  euler,
  geometry,
  lookAt,
  pbr,
  phong,
  unlit,
} from 'tandem-engine/3d';
import { describe, expect, it } from 'vitest';
import { expectColor, painted, solid } from '../../support/stage';
import { darkroom, draw3d, fromByte, grey, toByte, wall } from '../../support/stage-3d';

const matt = phong({ specular: 'black' });
const normalize = (v) => v.map((part) => part / Math.hypot(...v));
const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0);
const ball = (material, size = 80) => [
  Mesh({ geometry: 'sphere', material }),
  Transform({ scaleX: size, scaleY: size, scaleZ: size }),
];

/** A directional light that comes from this direction. */
function sun(world, from, values) {
  lookAt(
    world,
    world.spawn(DirectionalLight(values)),
    from.map((part) => -part),
  );
}

/** A wall of one material in the dark, with whatever `light` adds. */
function litWall(material, light, assets = {}) {
  const setup = (world) => {
    darkroom(world);
    world.spawn(...wall({ material }));
    light(world);
  };
  return draw3d(setup, { assets: { material, ...assets } });
}

describe('diffuse light', () => {
  it("follows Lambert's cosine over a sphere", async () => {
    const from = normalize([1, 2, 2]);
    const { each } = await draw3d(
      (world) => (darkroom(world), sun(world, from), world.spawn(...ball(matt))),
      { assets: { matt } },
    );
    let checked = 0;
    each(([red], x, y) => {
      if (Math.hypot(x, y) > 36) return;
      const cosine = dot([x, y, Math.sqrt(1600 - x * x - y * y)], from) / 40;
      if (Math.abs(fromByte(red) - Math.max(cosine, 0)) < 0.015) checked++;
      else expect.fail(`${fromByte(red)} at ${x}, ${y}, where the cosine is ${cosine}`);
    });
    expect(checked).toBeGreaterThan(4000);
  });

  it.each([5, 20, 60])('falls off by constant, linear and quadratic terms at a distance of %i', async (z) => {
    const terms = { constant: 1.5, linear: 0.05, quadratic: 0.004 };
    const { at } = await litWall(matt, (world) =>
      world.spawn(PointLight(terms), Transform({ x: 0.5, y: 0.5, z })),
    );
    for (const x of [0, 30]) {
      const d = Math.hypot(x, z);
      expectColor(at(x, 0), grey(z / d / (1.5 + 0.05 * d + 0.004 * d * d)));
    }
  });

  it("fades between a spot's inner and outer angles", async () => {
    const spot = SpotLight({ quadratic: 0, innerAngle: 0.3, outerAngle: 0.6 });
    const { at } = await litWall(matt, (world) => world.spawn(spot, Transform({ x: 0.5, y: 0.5, z: 50 })));
    for (const x of [0, 14, 20, 26, 31, 36]) {
      const cosine = 50 / Math.hypot(x, 50);
      const t = Math.min(1, Math.max(0, (cosine - Math.cos(0.6)) / (Math.cos(0.3) - Math.cos(0.6))));
      expectColor(at(x, 0), grey(cosine * t * t * (3 - 2 * t)));
    }
  });

  it.each([
    ['faces the wall', 0, 15],
    ['is cut by the horizon', 1.2, 4],
  ])('from a rectangle that %s equals the integral over it', async (_, yaw, z) => {
    const light = (world) =>
      world.spawn(AreaLight({ width: 40, height: 20 }), Transform({ z }), Orientation(euler({ yaw })));
    const { at } = await litWall(matt, light);
    const shines = [-Math.sin(yaw), 0, -Math.cos(yaw)];
    for (const [x, y] of [
      [-10, 0],
      [-25, 12],
      [30, -5],
    ]) {
      let sum = 0;
      for (let i = 0; i < 200 * 200; i++) {
        const [u, v] = [((i % 200) + 0.5) / 5 - 20, (Math.floor(i / 200) + 0.5) / 10 - 10];
        const offset = [u * Math.cos(yaw) - x - 0.5, v - y - 0.5, z - u * Math.sin(yaw)];
        sum +=
          (Math.max(offset[2], 0) * Math.max(-dot(offset, shines), 0) * 0.02) /
          (Math.PI * dot(offset, offset) ** 2);
      }
      expectColor(at(x, y), grey(sum), 1.5);
    }
  });

  it('adds ambient light, times the colour, to what the material emits', async () => {
    const material = phong({ color: '#ff8000', ambient: '#bcbcbc', emissive: '#000080' });
    const { at } = await litWall(material, (world) => world.spawn(AmbientLight({ intensity: 0.8 })));
    const ambient = 0.8 * fromByte(0xbc);
    expectColor(at(0, 0), [toByte(ambient), toByte(ambient * fromByte(128)), 128]);
  });

  it.each([
    [1, 1, 1],
    [3, 1, 0.5],
    [-3, 1, 0.5],
    [2, -1, -4],
  ])('meets a normal that is still upright under a scale of %f, %f, %f', async (scaleX, scaleY, scaleZ) => {
    // The plane x + z = 0, with a slope whose front faces the camera after any of these scales.
    const sign = Math.sign(scaleZ);
    const corners = [
      [-9, -9, 9 * sign],
      [9, -9, -9 * sign],
      [0, 9, 0],
    ];
    const positions = (sign > 0 ? corners : corners.reverse()).flat();
    const slope = geometry({ positions, normals: [1, 0, sign, 1, 0, sign, 1, 0, sign] });
    const from = normalize([0.3, 0.2, 1]);
    const setup = (world) => {
      darkroom(world);
      sun(world, from);
      world.spawn(Mesh({ geometry: slope, material: matt }), Transform({ scaleX, scaleY, scaleZ }));
    };
    const { at } = await draw3d(setup, { assets: { slope, matt } });
    expectColor(at(0, 0), grey(dot(normalize([1 / scaleX, 0, sign / scaleZ]), from)));
  });
});

describe('highlights', () => {
  const from = normalize([1, 0.5, 1]);
  const halfway = normalize([from[0], from[1], from[2] + 1]);

  it.each([
    ['Phong', phong({ color: 'black', specular: 'white', shininess: 40 })],
    ['PBR', pbr({ color: 'black', roughness: 0.35 })],
  ])('of %s lie where the normal is halfway between the light and the eye', async (_, material) => {
    const { each } = await draw3d(
      (world) => (darkroom(world), sun(world, from), world.spawn(...ball(material))),
      { assets: { material } },
    );
    let brightest = [0];
    each(([red], x, y) => red > brightest[0] && (brightest = [red, x, y]));
    expect(Math.hypot(brightest[1] - 40 * halfway[0], brightest[2] - 40 * halfway[1])).toBeLessThan(1.2);
  });

  it('of Phong fall off by the shininess', async () => {
    const { at } = await litWall(phong({ color: 'black', specular: 'white', shininess: 3 }), (world) =>
      sun(world, from),
    );
    expectColor(at(0, 0), grey(from[2] ** 3));
  });

  it('of a metal follow the GGX equations', async () => {
    const { at } = await litWall(pbr({ color: '#bcbcbc', metallic: 1, roughness: 0.7 }), (world) =>
      sun(world, from),
    );
    const a2 = 0.7 ** 4;
    const distribution = a2 / (Math.PI * (halfway[2] ** 2 * (a2 - 1) + 1) ** 2);
    const lambda = (Math.sqrt(1 + (a2 * (1 - from[2] ** 2)) / from[2] ** 2) - 1) / 2;
    const fresnel = fromByte(0xbc) + (1 - fromByte(0xbc)) * (1 - halfway[2]) ** 5;
    expectColor(at(0, 0), grey((Math.PI * distribution * fresnel) / (1 + lambda) / 4));
  });
});

describe('light from all around', () => {
  it('in a white furnace, no PBR material is brighter than the furnace, and a white one vanishes', async () => {
    const materials = [0, 0.5, 1].flatMap((metallic) =>
      [0, 0.3, 0.7, 1].map((roughness) => pbr({ metallic, roughness })),
    );
    const setup = (world) => {
      world.spawn(
        Environment({ sky: '#999', horizon: '#999', ground: '#999', intensity: 1 }),
        ToneMapping({ curve: 'none' }),
      );
      materials.forEach((material, i) =>
        world.spawn(
          ...ball(material, 24),
          Transform({ x: (i % 4) * 25 - 37.5, y: Math.floor(i / 4) * 30 - 30 }),
        ),
      );
      world.spawn(...ball(dark, 6), Transform({ y: 46 }));
    };
    const dark = pbr({ color: 'gray' });
    const { each, at } = await draw3d(setup, { assets: { ...materials, dark } });
    const all = [];
    each(([red], x, y) => y < 42.5 && all.push(red));
    expect(Math.max(...all)).toBeLessThanOrEqual(0x99 + 1);
    expect(Math.min(...all)).toBeGreaterThanOrEqual(0x99 - 1);
    // A grey one shows that spheres were drawn.
    expect(at(0, 46)[0]).toBeLessThan(0x99 - 5);
  });

  it('by default, metal mirrors a sky above and a ground below', async () => {
    const chrome = pbr({ metallic: 1, roughness: 0.1 });
    const { at } = await draw3d((world) => world.spawn(...ball(chrome)), { assets: { chrome } });
    expectColor(
      at(0, 28),
      [0x86, 0xa9, 0xdc].map((byte) => toByte(fromByte(byte) * 0.8)),
      3,
    );
    expectColor(
      at(0, -28),
      [0x6b, 0x66, 0x5f].map((byte) => toByte(fromByte(byte) * 0.8)),
      3,
    );
    expect(at(48, 48)).toEqual([0, 0, 0]);
  });

  it('a panorama has -z in its middle, and lights what faces its bright side', async () => {
    const panorama = painted(64, 32, (x) => (x < 32 ? [0, 0, 0] : [255, 255, 255]), { wrap: 'repeat' });
    const setup = (world) => {
      world.spawn(Environment({ panorama, intensity: 1 }), ToneMapping({ curve: 'none' }), ...ball(matt, 60));
    };
    const { at } = await draw3d(setup, { assets: { panorama, matt } });
    expect([at(-45, 0), at(45, 0)]).toEqual([
      [0, 0, 0],
      [255, 255, 255],
    ]);
    for (const x of [-20, 0, 20]) expect(fromByte(at(x, 0)[0])).toBeCloseTo((1 + (x + 0.5) / 30) / 2, 1);
  });
});

it('32 lights shine at once, and of more, the dimmest are dropped', async () => {
  const light = (world) => {
    const lamp = (color, intensity) =>
      world.spawn(PointLight({ color, intensity, quadratic: 0 }), Transform({ z: 1000 }));
    for (let i = 0; i < 30; i++) lamp('red', 0.01);
    for (let i = 0; i < 32; i++) lamp('lime', 0.02);
    world.add(lamp('blue', 1), Visibility({ visible: false }));
    world.add(lamp('blue', 1), PointLight({ range: 10 }), Transform({ x: 500 }));
  };
  expectColor((await litWall(matt, light)).at(0, 0), [0, toByte(0.64), 0]);
});

describe('maps', () => {
  const from = normalize([1, 2, 2]);

  it('a normal map tilts the surface right by its red and up by its green', async () => {
    const normalMap = solid([200, 60, 220], { content: 'data' });
    const { at } = await litWall(phong({ normalMap, specular: 'black' }), (world) => sun(world, from), {
      normalMap,
    });
    expectColor(at(0, 0), grey(dot(normalize([200, 60, 220].map((byte) => byte / 127.5 - 1)), from)));
  });

  it('colour, emissive and occlusion maps multiply their terms', async () => {
    const maps = {
      colorMap: solid([200, 100, 0]),
      emissiveMap: solid([0, 0, 90]),
      occlusionMap: solid([128, 0, 0]),
    };
    const { at } = await litWall(phong(maps), (world) => world.spawn(AmbientLight()), maps);
    expectColor(at(0, 0), [toByte((fromByte(200) * 128) / 255), toByte((fromByte(100) * 128) / 255), 90]);
  });

  it('specular and metal-roughness maps do as the plain values would', async () => {
    const pixel = async (material, maps) =>
      (await litWall(material, (world) => sun(world, from), maps)).at(0, 0);
    const map = solid([0, 153, 204]);
    expectColor(
      await pixel(pbr({ metalRoughnessMap: map }), { map }),
      await pixel(pbr({ roughness: 0.6, metallic: 0.8 })),
    );
    const shiny = { color: 'black', shininess: 2 };
    expectColor(
      await pixel(phong({ ...shiny, specular: 'white', specularMap: map }), { map }),
      await pixel(phong({ ...shiny, specular: '#0099cc' })),
    );
  });

  it('a height map shifts what lies deep by its depth times the slope of the view', async () => {
    const maps = {
      heightMap: solid([0, 0, 0]),
      emissiveMap: painted(2, 1, (x) => [x * 255, 0, 0], { filter: 'nearest' }),
    };
    const material = phong({ ...maps, heightScale: 0.1 });
    const setup = (world) => {
      lookAt(world, darkroom(world, {}, { x: 100, z: 100 }), [0, 0, 0]);
      world.spawn(...wall({ material }));
    };
    const { at } = await draw3d(setup, { assets: { material, ...maps } });
    // The edge lies 10 units behind the wall's middle, which a view at 45° shows 7.07 pixels to the right.
    expect([at(6, 0)[0], at(7, 0)[0]]).toEqual([0, 255]);
  });
});

it('tone mapping leaves ordinary light alone, and eases bright light below white', async () => {
  const red = async (intensity, ...parts) => {
    const setup = (world) =>
      world.spawn(
        Environment({ intensity: 0 }),
        AmbientLight({ intensity }),
        ...parts,
        ...wall({ material: matt }),
      );
    return (await draw3d(setup, { assets: { matt } })).at(0, 0)[0];
  };
  expect(await red(0.25, ToneMapping({ exposure: 2 }))).toBe(Math.round(toByte(0.5)));
  const bright = [await red(1), await red(2), await red(2, ToneMapping({ curve: 'filmic' }))];
  expect(bright[0]).toBeGreaterThan(toByte(0.75));
  expect(bright[1]).toBeGreaterThan(bright[0]);
  expect(Math.max(...bright)).toBeLessThan(255);
});

it('fog mixes in its colour by distance', async () => {
  const flat = unlit({ color: 'red' });
  const setup = (world) => {
    world.spawn(
      Camera({ projection: 'perspective' }),
      Transform({ z: 40 }),
      Fog({ color: 'blue', near: 20, far: 100 }),
    );
    world.spawn(...wall({ material: flat }));
  };
  expectColor((await draw3d(setup, { assets: { flat } })).at(0, 0), [255 * 0.75, 0, 255 * 0.25]);
});

describe('shadows', () => {
  /** A box of side 20 on a floor, seen from above, at any scale. A pixel is a unit times the scale. */
  function yard(addLight, { scale = 1, floor = 100, box = {} } = {}) {
    const setup = (world) => {
      darkroom(world, { width: 100 * scale, far: 1000 * scale, near: scale });
      world.spawn(...wall({ material: matt }, {}, floor * scale));
      const size = { scaleX: 20 * scale, scaleY: 20 * scale, scaleZ: 20 * scale };
      world.spawn(Mesh({ material: matt, ...box }), Transform({ z: 10 * scale, ...size }));
      addLight(world);
    };
    return draw3d(setup, { assets: { matt } });
  }

  it.each([
    [0.01, 100, 45],
    [1, 100, 60],
    [1, 5000, 45],
    [50, 100, 35],
  ])(
    'of the sun start at the foot and end where geometry says, with no acne (scale %f, floor %i, %i°)',
    async (scale, floor, degrees) => {
      const height = (degrees * Math.PI) / 180;
      const from = [-Math.cos(height), 0, Math.sin(height)];
      const { each } = await yard((world) => sun(world, from, { shadows: true }), { scale, floor });
      const tip = 10 + 20 / Math.tan(height);
      const wrong = [];
      each(([red], x, y) => {
        const shaded = x > 10 && x < tip - 1 && Math.abs(y) < 9;
        const lit = x < 10 || x > tip + 1 || Math.abs(y) > 11;
        if ((shaded && red > 0) || (lit && Math.abs(red - toByte(Math.sin(height))) > 1))
          wrong.push([x, y, red]);
      });
      expect(wrong.slice(0, 5)).toEqual([]);
    },
  );

  it('of a spot spread away from it, with no acne', async () => {
    const spot = SpotLight({ quadratic: 0, shadows: true, innerAngle: 1, outerAngle: 1.1 });
    const { each } = await yard((world) => world.spawn(spot, Transform({ z: 40 })));
    const wrong = [];
    each(([red], x, y) => {
      const out = Math.max(Math.abs(x), Math.abs(y));
      if (out > 10 && out < 19 && red > 0) wrong.push([x, y, red]);
      if (out > 21 && Math.hypot(x, y) < 60 && Math.abs(red - toByte(40 / Math.hypot(x, y, 40))) > 1)
        wrong.push([x, y, red]);
    });
    expect(wrong.slice(0, 5)).toEqual([]);
  });

  it('leave a curved surface as smooth as it is without them', async () => {
    const picture = (shadows) =>
      draw3d((world) => (darkroom(world), sun(world, [1, 1, 0.6], { shadows }), world.spawn(...ball(matt))), {
        assets: { matt },
      });
    const [plain, shadowed] = [await picture(false), await picture(true)];
    const worst = plain.data.reduce(
      (max, byte, i) => Math.max(max, fromByte(byte) - fromByte(shadowed.data[i])),
      0,
    );
    expect(worst).toBeLessThan(0.03);
  });

  it('are cast from outside the view, and not by a mesh that opts out', async () => {
    const light = (world) => {
      sun(world, [-1, 0, 1], { shadows: true });
      world.spawn(Mesh(), Transform({ x: -200, y: 30, z: 200, scaleX: 10, scaleY: 10 }));
    };
    const { at } = await yard(light, { box: { castsShadow: false } });
    expect(at(0, 30)).toEqual([0, 0, 0]);
    expectColor(at(20, 0), grey(Math.SQRT1_2));
  });
});
