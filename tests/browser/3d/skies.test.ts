import { Camera, Transform } from 'tandem-engine';
import { Environment, PointLight, ToneMapping, hdrImage, lookAt, pbr, phong } from 'tandem-engine/3d';
import { describe, expect, it } from 'vitest';
import { exrFile, hdrFile } from '../../support/hdr-files';
import { cycleContext, expectColor, expectSamePixels, look } from '../../support/stage';
import { darkroom, draw3d, fromByte, grey, launch3d, toByte, wall } from '../../support/stage-3d';

const matt = phong({ specular: 'black' });
const mirror = pbr({ metallic: 1, roughness: 0 });

describe('a high-dynamic-range sky', () => {
  it('is exposed, reflected and turned, and lights by its true brightness, also after a lost context', async () => {
    // Red ahead, along -z, and a small green sun behind, along +z.
    const isSun = (x, y) => (x < 2 || x > 125) && Math.abs(y - 31.5) < 2;
    const paint = (x, y) => (isSun(x, y) ? [0, 512, 0] : Math.abs(x - 63.5) < 16 ? [8, 0, 0] : [0, 0, 0]);
    const setup = (world) => {
      world.spawn(
        Environment({ panorama: 'sky', intensity: 1 }),
        ToneMapping({ curve: 'none', exposure: 1 / 16 }),
      );
      world.spawn(...wall({ material: matt }, { x: -30 }, 20));
      world.spawn(...wall({ material: mirror }, { x: 30 }, 20));
    };
    const turn = (world) =>
      world.set(world.single(Environment), Environment, { rotation: (world.tick * Math.PI) / 2 });
    const assets = { matt, mirror, sky: hdrImage(hdrFile(128, 64, paint)) };
    const app = await launch3d({ assets, setup, systems: [(world) => world.tick && turn(world)] });
    const first = look(app);
    expectColor(first.at(0, 0), [toByte(0.5), 0, 0]);
    expectColor(first.at(30, 0), [0, 255, 0]);
    // The sun fills 16 texels of (π / 64)² steradians each.
    const onWall = (512 * 16 * (Math.PI / 64) ** 2) / Math.PI / 16;
    expect(fromByte(first.at(-30, 0)[1]) / onWall).toBeCloseTo(1, 1);
    await cycleContext(app);
    expectSamePixels(look(app), first);

    while (look(app).at(30, 0)[1] > 0) await app.step();
    expectColor(look(app).at(0, 0), [0, 0, 0]);
    await app.step();
    const turned = look(app);
    expectColor(turned.at(0, 0), [0, 255, 0]);
    expectColor(turned.at(30, 0), [toByte(0.5), 0, 0]);
  });

  it('turns as a yaw does, and takes the Khronos tone curve, from an .exr file', async () => {
    const sky = hdrImage(exrFile(16, 8, (x) => (Math.abs(x - 7.5) < 2 ? [2, 1, 0.5] : [0, 0, 0])));
    const setup = (world) => {
      lookAt(world, world.spawn(Camera({ projection: 'perspective' })), [-1, 0, 0]);
      world.spawn(
        Environment({ panorama: sky, rotation: Math.PI / 2 }),
        ToneMapping({ curve: 'pbrNeutral' }),
      );
    };
    const { at } = await draw3d(setup, { assets: { sky } });
    const peak = 1 - 0.24 ** 2 / (1.96 + 0.24 - 0.76);
    const kept = 1 / (0.15 * (1.96 - peak) + 1);
    expectColor(
      at(0, 0),
      [1.96, 0.96, 0.46].map((part) => toByte((part / 1.96) * peak * kept + peak * (1 - kept))),
    );
  });
});

describe('a point light with shadows', () => {
  it('casts them on every side, with no seam between its views', async () => {
    const blockers = [
      [0, 0, 5],
      [15, 0, 5],
      [-15, 0, 5],
      [0, 15, 5],
      [0, -15, 5],
      [5, 5, 5],
    ];
    const scene = (shadows) => (world) => {
      darkroom(world);
      world.spawn(...wall({ material: matt }));
      // The first is out of sight, so that the second uses later maps.
      for (const z of [-20, 10]) world.spawn(PointLight({ shadows, quadratic: 0 }), Transform({ z }));
      for (const [x, y, z] of blockers) world.spawn(...wall({ material: matt }, { x, y, z }, 6));
    };
    const [open, shaded] = [
      await draw3d(scene(false), { assets: { matt } }),
      await draw3d(scene(true), { assets: { matt } }),
    ];
    let dark = 0;
    shaded.each((color, x, y) => {
      const away = (scale) =>
        Math.min(...blockers.map(([a, b]) => Math.max(Math.abs(x - a * scale), Math.abs(y - b * scale))));
      // Halfway to the wall, a blocker throws a shadow of twice its size.
      if (away(1) < 3.5 || Math.abs(away(2) - 6) < 2) return;
      if (away(2) < 6) dark++;
      expectColor(color, away(2) < 6 ? grey(0) : open.at(x, y));
    });
    expect(dark).toBeGreaterThan(170);
  });
});
