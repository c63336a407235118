// The editor's own sample projects. What it exported is the measure for the rules that are run here.
import { readFileSync } from 'node:fs';
import { ldtk } from 'tandem-engine/ldtk';
import { describe, expect, test } from 'vitest';
import { chunkKey, indexInChunk } from '../../../src/assets/tiled/chunks';
import { blank } from '../../support/tiled-maps';
import { load } from '../tiled/support';

const folder = process.env.TANDEM_SAMPLES;

describe.skipIf(!folder).each(['AutoLayers_4_Assistant', 'AutoLayers_5_Advanced', 'WorldMap_Free_layout'])(
  '%s',
  (name) => {
    test('has every tile in its order, and its rules make the same tiles again', async () => {
      const bytes = new Uint8Array(readFileSync(`${folder}/ldtk/${name}.ldtk`));
      const file = JSON.parse(new TextDecoder().decode(bytes));
      const images = file.defs.tilesets.filter(({ relPath }) => relPath);
      const files = Object.fromEntries(
        images.map(({ relPath, pxWid, pxHei }) => [relPath, blank(pxWid, pxHei)]),
      );
      const { levels } = await load(ldtk(bytes, { files }));
      let compared = 0;
      for (const [i, { map }] of levels.entries()) {
        for (const exported of file.levels[i].layerInstances.filter((layer) => layer.autoLayerTiles.length)) {
          const { art, own } = map.layers.find((layer) => layer.name === exported.__identifier);
          // Every cell is "changed" to what it is, so that the rules run everywhere.
          const everywhere = new Map();
          for (let cell = 0; cell < own.area.columns * own.area.rows; cell++) {
            const at = [cell % own.area.columns, Math.floor(cell / own.area.columns)] as const;
            const [key, index] = [chunkKey(...at), indexInChunk(...at)];
            if (!everywhere.has(key)) everywhere.set(key, new Map());
            everywhere.get(key).set(index, map.layers[art.source].chunks.get(key)?.[index] ?? 0);
          }
          const drawn = (changes) =>
            [...everywhere.keys()]
              .flatMap((key) => art.stampsIn(key, new Map(), changes))
              .sort((a, b) => a.order - b.order)
              .map(({ x, y, gid, rule }) =>
                [rule, x, 0 - y, art.tiles.get(gid & 0xfffffff).id, (gid >>> 31) | ((gid >>> 29) & 2)].join(),
              );
          const expected = exported.autoLayerTiles.map(({ d, px, t, f }) => [d[0], ...px, t, f].join());
          expect(art.tiler).toBeDefined();
          expect(drawn(new Map())).toEqual(expected);
          expect(drawn(everywhere)).toEqual(expected);
          compared += expected.length;
        }
      }
      expect(compared).toBeGreaterThan(200);
    });
  },
);
