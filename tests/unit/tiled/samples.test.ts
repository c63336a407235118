import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { imageMeta } from 'image-meta';
import { sheet } from 'tandem-engine/sheets';
import { tilemap } from 'tandem-engine/tiled';
import { describe, expect, it } from 'vitest';
import { open } from './support';

const folder = process.env.TANDEM_SAMPLES;
const urlOf = (path) => pathToFileURL(join(folder, path));
const list = (under, pattern) =>
  folder ? readdirSync(join(folder, under), { recursive: true }).filter((path) => pattern.test(path)) : [];

/** Takes an image that is not among the samples for a large one. */
const loadAnyway = (asset) =>
  asset.load({
    async fetch(path, base) {
      const url = new URL(path, base);
      return existsSync(url) || !url.href.endsWith('.png') ? readFileSync(url) : new Uint8Array(0);
    },
    async addTexture({ source: { bytes } }) {
      const { width, height } = bytes.length ? imageMeta(bytes) : { width: 1024, height: 1024 };
      return { id: 1, width, height };
    },
  });
const read = (path) => loadAnyway(tilemap(urlOf(`tiled/${path}`)));

describe.skipIf(!folder)('public samples', () => {
  it('spawns every map, or names a file that really is missing', async () => {
    let spawned = 0;
    for (const path of list('tiled', /(?<!tilemap)\.(tmx|tmj|json)$/)) {
      const outcome = await open(urlOf(`tiled/${path}`)).catch((error) => error);
      if (!(outcome instanceof Error)) spawned++;
      else {
        const missing = /it needs (file:\S+), but there is no file/.exec(outcome.message)?.[1];
        expect(missing && !existsSync(new URL(missing)), outcome.message).toBe(true);
        if (missing.endsWith('.png'))
          await read(path).catch((error) => expect(error.message).toContain('ENOENT'));
      }
    }
    expect(spawned).toBeGreaterThan(25);
  }, 30_000);

  it.each([
    ['rs-tiled/tiled_csv.tmx', /^rs-tiled.tiled_base64(_gzip|_zlib|_zstandard|_external)?\.tmx$/],
    ['excalibur/example-city-base64.tmx', /^excalibur.example-city-(gzip|zlib|zstd)\.tmx$/],
  ])('reads the tiles of %s from each other encoding', async (first, others) => {
    const cells = async (path) =>
      [...(await read(path)).layers[0].chunks].map(([key, chunk]) => key + chunk.join());
    const expected = await cells(first);
    expect(list('tiled', others).length).toBeGreaterThan(2);
    for (const path of list('tiled', others)) expect(await cells(path), path).toEqual(expected);
  });

  it.each(['pairs/orthogonal-simple', 'pairs/orthogonal-complex', 'pairs/orthogonal-infinite'])(
    'reads %s alike from TMX and JSON',
    async (name) => {
      const rounded = (_, value) =>
        value instanceof Map
          ? [...value]
          : typeof value === 'number'
            ? Math.round(value * 100) / 100
            : ArrayBuffer.isView(value)
              ? value.join()
              : value;
      const [xml, json] = await Promise.all(['tmx', 'tmj'].map((type) => read(`excalibur/${name}.${type}`)));
      expect(JSON.parse(JSON.stringify(xml, rounded))).toEqual(JSON.parse(JSON.stringify(json, rounded)));
    },
  );

  it('reads every sheet', async () => {
    const sheets = {};
    for (const path of list('atlas', /\.json$/))
      sheets[path] = await loadAnyway(sheet(urlOf(`atlas/${path}`)));
    expect(sheets['aseprite-beetle/beetle.json'].clips.get('Loop').frames).toEqual([0, 1, 2, 1]);
    expect(sheets['aseprite-beetle/beetle.json'].clips.get('Animation 2').frames).toEqual([2, 1]);
    expect(sheets['pixijs/multi-pack-1.json'].clips.get('star').frames).toEqual([1, 2, 3, 4]);
    expect(sheets['pixijs/building1@2x.json'].frames[1]).toMatchObject({
      rotated: true,
      scale: 2,
      width: 64,
    });
  });
});
