import { expect, test } from 'vitest';
import { field, intGrid, level, project, rule, tile } from '../../support/ldtk-projects';
import { layersOf } from './support';

const OPTIONAL = { isOptional: true };
const ICE = { requiredBiomeValues: ['Ice'] };
const EITHER = { requiredBiomeValues: ['Ice', 'Cave'] };
const BOTH = { ...EITHER, biomeRequirementMode: 1 };

test.each([
  ['a plain group', {}, {}, true],
  ['one that is switched off', { active: false }, {}, false],
  ['an optional one', OPTIONAL, {}, false],
  ['an optional one that the level has chosen', OPTIONAL, { isChosen: true }, true],
  ['one for the biome', ICE, { biome: 'Ice' }, true],
  ['one for the biome that is switched off', { ...ICE, active: false }, { biome: 'Ice' }, false],
  ['one for another biome', ICE, { biome: 'Cave' }, false],
  ['one for a biome, where the level has none', ICE, { biome: null }, false],
  ['one for a biome, where the layer has no such field', ICE, {}, true],
  ['one for either biome', EITHER, { biome: ['Sand', 'Cave'] }, true],
  ['one for both, with one', BOTH, { biome: ['Cave'] }, false],
  ['one for both, with both', BOTH, { biome: ['Cave', 'Ice'] }, true],
  ['an optional one for the biome', { ...OPTIONAL, ...ICE }, { biome: 'Ice' }, true],
  ['the same, switched off', { ...OPTIONAL, ...ICE, active: false }, { biome: 'Ice' }, false],
  ['a chosen one for another biome', { ...OPTIONAL, ...ICE }, { biome: 'Cave', isChosen: true }, false],
])('whether a changed cell gets the tile of %s', async (_, group, { biome, isChosen }, applies) => {
  const autoRuleGroups = [
    { uid: 40, rules: [rule(41, '1', 5)], ...group },
    { uid: 30, rules: [rule(31, '1', 0)] },
  ];
  const walls = intGrid(['1'], {
    __tilesetDefUid: 1,
    def: { autoRuleGroups, biomeFieldUid: biome === undefined ? null : 50 },
    optionalRules: isChosen ? [40] : [],
    autoLayerTiles: [tile(0, 0, 0, { d: [31, 0] })],
  });
  const type = Array.isArray(biome) ? 'Array<LocalEnum.Biome>' : 'LocalEnum.Biome';
  const fieldInstances = [{ ...field('biome', type, biome ?? null), defUid: 50 }];
  const [{ redone }] = await layersOf(project([level('Hall', [walls], { fieldInstances })]));
  expect(redone()).toEqual([applies ? '41,0,0,5,0' : '31,0,0,0,0']);
});
