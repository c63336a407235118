// The editor's own sample projects. What it exported is the measure for the rules that are run here.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { blank } from '../../support/tiled-maps';
import { layersOf } from './support';

const folder = process.env.TANDEM_SAMPLES;
const read = (name) => JSON.parse(readFileSync(`${folder}/ldtk/${name}.ldtk`, 'utf8'));

function autoLayersOf(file) {
  const images = file.defs.tilesets.filter(({ relPath }) => relPath);
  return layersOf(
    file,
    Object.fromEntries(images.map(({ relPath, pxWid, pxHei }) => [relPath, blank(pxWid, pxHei)])),
  );
}

async function expectSameTiles(file) {
  const layers = await autoLayersOf(file);
  for (const { exported, hasRules, drawn, redone } of layers) {
    const expected = exported.autoLayerTiles.map(({ d, px, t, f }) => [d[0], ...px, t, f].join());
    expect(hasRules).toBe(true);
    expect(drawn()).toEqual(expected);
    expect(redone()).toEqual(expected);
  }
  return layers.flatMap(({ exported }) => exported.autoLayerTiles);
}

describe.skipIf(!folder)('a sample', () => {
  test.each([
    ['AutoLayers_4_Assistant', false],
    ['AutoLayers_5_Advanced', true],
    ['WorldMap_Free_layout', true],
  ])('%s has every tile in its order, and its rules make the same tiles again', async (name, hasNoise) => {
    const file = read(name);
    const tiles = await expectSameTiles(file);
    const rules = file.defs.layers.flatMap((layer) => layer.autoRuleGroups).flatMap(({ rules }) => rules);
    const noisy = rules.filter(({ perlinActive }) => perlinActive).map(({ uid }) => uid);
    expect(tiles.length).toBeGreaterThan(200);
    expect(tiles.some(({ d }) => noisy.includes(d[0]))).toBe(hasNoise);
  });

  // No sample has such groups, so its own are made so. The rules that apply are the same, and so are the tiles.
  test('makes the same tiles from optional groups and groups for a biome', async () => {
    const file = read('AutoLayers_5_Advanced');
    const groups = file.defs.layers.flatMap((layer) => layer.autoRuleGroups).filter(({ active }) => active);
    groups.forEach((group, i) =>
      Object.assign(group, i % 2 ? { isOptional: true } : { requiredBiomeValues: ['Cave'] }),
    );
    for (const layer of file.defs.layers) layer.biomeFieldUid = 9000;
    for (const { fieldInstances, layerInstances } of file.levels) {
      fieldInstances.push({
        __identifier: 'biome',
        __type: 'LocalEnum.Biome',
        __value: 'Cave',
        defUid: 9000,
      });
      for (const layer of layerInstances)
        layer.optionalRules = groups.filter((group) => group.isOptional).map(({ uid }) => uid);
    }
    expect((await expectSameTiles(file)).length).toBeGreaterThan(200);
  });
});
