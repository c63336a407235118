import { defineGame } from 'tandem-engine';
import {
  Environment,
  Mesh,
  PointLight,
  hdrImage,
  meshes,
  model,
  pbr,
  phong,
  setMaterial,
} from 'tandem-engine/3d';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { describe, expect, it } from 'vitest';
import { changeMaterial } from '../../../src/assets/models/change-material';
import { resolveMaterial } from '../../../src/systems/3d/meshes/materials';
import { duel, verdicts } from '../../support/duel';
import { hdrFile } from '../../support/hdr-files';
import { gltf } from '../../support/model-files';

async function load(extensions) {
  const file = gltf(({ square }) => ({
    extensionsUsed: Object.keys(extensions),
    extensionsRequired: Object.keys(extensions),
    materials: [{ extensions }],
    meshes: [{ primitives: [{ ...square(), material: 0 }] }],
    nodes: [{ mesh: 0 }],
  }));
  const sim = await simulate(defineGame({ assets: { thing: model(file) } }));
  return sim.world.assets.get('thing').parts[0].material;
}

describe('a finish', () => {
  it('is read from glTF, and keeps the rest of its values when one is changed', async () => {
    const material = await load({
      KHR_materials_ior: { ior: 1.33 },
      KHR_materials_specular: { specularFactor: 0.5, specularColorFactor: [2, 1, 0] },
      KHR_materials_clearcoat: { clearcoatFactor: 0.7, clearcoatRoughnessFactor: 0.2 },
      KHR_materials_sheen: { sheenColorFactor: [0, 1, 0] },
      KHR_materials_transmission: { transmissionFactor: 0.9 },
      KHR_materials_volume: { thicknessFactor: 3, attenuationDistance: 4, attenuationColor: [1, 0, 0] },
    });
    const expected = {
      ...{
        ior: 1.33,
        specularIntensity: 0.5,
        specularColor: [2, 1, 0],
        clearcoat: 0.7,
        clearcoatRoughness: 0.2,
      },
      ...{ sheenColor: [0, 1, 0], sheenRoughness: 0, transmission: 0.9 },
      ...{ thickness: 3, attenuationDistance: 4, attenuationColor: [1, 0, 0] },
    };
    expect(material).toMatchObject(expected);
    expect(changeMaterial(material, { clearcoat: 0 }, () => 0)).toMatchObject({ ...expected, clearcoat: 0 });
    expect(changeMaterial(await load({}), { clearcoat: 1 }, () => 0)).toMatchObject({
      clearcoat: 1,
      ior: 1.5,
    });
  });

  it('is refused by name if it makes no sense', async () => {
    expect(() => pbr({ ior: 0.5 })).toThrow(/ior is 0.5.*at least 1/);
    expect(() => pbr({ transmission: NaN })).toThrow(/transmission is NaN/);
    expect(() => phong({ clearcoat: 1 })).toThrow(/clearcoat/);
    await expect(load({ KHR_materials_ior: { ior: 'glass' } })).rejects.toThrow(/ior in it is not a number/);
  });
});

it("a sky and glass that the rules change reach each player's view, in step", async () => {
  const game = duel({
    plugins: [meshes()],
    assets: { bang: duel().assets.bang, sky: hdrImage(hdrFile(8, 4, () => [4, 2, 1])), pane: pbr() },
    setup: (world) =>
      world.spawn(
        Environment({ panorama: 'sky' }),
        PointLight({ shadows: true }),
        Mesh({ material: 'pane' }),
      ),
    systems: [
      (world) => {
        if (!world.players.some((player) => player.input.justPressed('tap'))) return;
        world.columns(Environment).rotation[world.single(Environment)] += 1;
        setMaterial(world, 'pane', { transmission: 0.5 });
      },
    ],
  });
  const match = await simulateMatch(game, { roundTrip: 150, jitter: 20 });
  await match.step(10);
  match.clients[0].press('KeyT');
  expect(await verdicts(match)).toEqual(['in step', 'in step']);
  await match.step(30);
  for (const { local } of match.clients) {
    expect(local.get(local.single(Environment), Environment)).toMatchObject({ panorama: 'sky', rotation: 1 });
    expect(resolveMaterial(local, local.assets.code('pane')).transmission).toBe(0.5);
  }
});
