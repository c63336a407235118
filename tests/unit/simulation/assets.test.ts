import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { LoopingSound, Volumes, fileAsset, image, pixels, sound } from 'tandem-engine';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { createNodeHost } from '../../../src/server/node-host';
import { Simulation } from '../../../src/simulation/simulation';
import { smallSim } from '../ecs/small-world';

/** The header of a 3×2 GIF, which is all that Node reads. */
const GIF = Buffer.from('GIF89a\x03\x00\x02\x00\x00\x00\x00;', 'latin1');
const text = (file, options = {}) =>
  fileAsset('text', file, options, async (bytes) => new TextDecoder().decode(bytes));

const ROUTES = {
  '/a.gif': (response) => response.end(GIF),
  '/page.gif': (response) => response.end('\uFEFF\r\n<!-- app -->\n<!DOCTYPE HTML><html></html>'),
  '/empty.gif': (response) => response.end(),
  '/text.gif': (response) => response.end('no picture'),
  '/silent.gif': () => {},
  '/stalled.gif': (response) => response.writeHead(200, { 'content-length': 99 }).write(GIF),
  '/cut.gif': (response) =>
    response.writeHead(200, { 'content-length': 99 }).write(GIF, () => response.destroy()),
  '/huge.gif': (response) => response.writeHead(200, { 'content-length': 2 ** 30 }).write(GIF),
  '/comments.xml': (response) => response.end(`${'<!---->'.repeat(70)}<map/>`),
};
const server = createServer(({ url }, response) =>
  ROUTES[url] ? ROUTES[url](response) : response.writeHead(404).end(),
);
const served = (path) => `http://127.0.0.1:${server.address().port}/${path}`;
let root;

beforeAll(async () => {
  root = mkdtempSync(join(tmpdir(), 'tandem-assets-'));
  mkdirSync(join(root, 'public'));
  writeFileSync(join(root, 'public', 'my hero.gif'), GIF);
  writeFileSync(join(root, 'b.gif'), GIF);
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => {
  server.close().closeAllConnections();
  rmSync(root, { recursive: true });
});

describe('assets', () => {
  test('are ready in setup, wherever they come from', async () => {
    const files = ['my hero.gif', '/my%20hero.gif?v=1', './b.gif', pathToFileURL(join(root, 'b.gif')), GIF];
    files.push(served('a.gif'), `data:image/gif;base64,${GIF.toString('base64')}`);
    const all = [
      ...files.map((file) => image(file)),
      pixels({ width: 3, height: 2, data: new Uint8Array(24) }),
    ];
    let sizes;
    const setup = (world) => (sizes = all.map((source) => world.assets.get(source)));
    await smallSim({ assets: { ...all }, setup }, { root, timeout: Infinity });
    expect(sizes).toMatchObject(all.map(() => ({ width: 3, height: 2 })));
  });

  test.each([
    ['missing.gif', 'the server answered 404'],
    ['page.gif', 'the server answered with an HTML page'],
    ['empty.gif', 'the file is empty'],
    ['text.gif', 'it is damaged'],
    ['cut.gif', 'the request failed'],
    ['huge.gif', 'it is larger than the limit'],
    ['silent.gif', 'the server sent nothing for 0.2 s', 0.2],
    ['stalled.gif', 'the server sent nothing for 0.2 s', 0.2],
  ])('%s fails with its name, address and cause', async (path, cause, timeout = 30) => {
    const message = expect.stringContaining(`Could not load the image "hero" from ${served(path)}: ${cause}`);
    const start = smallSim({ assets: { hero: image(served(path)) } }, { timeout });
    await expect(start).rejects.toMatchObject({ code: 'asset', message });
  });

  test('that begin with many comments are not mistaken for a page', async () => {
    const { world } = await smallSim({ assets: { map: text(served('comments.xml')) } });
    expect(world.assets.get('map')).toContain('<map/>');
  });

  test('that are missing or declared wrongly are explained', async () => {
    await expect(smallSim({ assets: { a: image('no.gif') } }, { root })).rejects.toThrow(
      `no file ${join(root, 'no.gif')}`,
    );
    await expect(smallSim({ assets: { a: 'a.gif' } })).rejects.toThrow('Declare it with image(url)');
    expect(() => image(undefined)).toThrow("The image's file is undefined");
    expect(() => image('a.gif', { filter: 'blocky' })).toThrow('Use one of: linear, nearest');
    expect(() => pixels({ width: 2, height: 2, data: new Uint8Array(4) })).toThrow(
      'four bytes for each pixel',
    );
  });

  test('may load to nothing', async () => {
    const sim = await smallSim({ assets: { check: fileAsset('check', GIF, {}, async () => {}) } });
    expect(sim.step().world.assets.get('check')).toBeUndefined();
  });

  test('report progress that never falls, and free their media when released', async () => {
    const assets = { a: image(served('a.gif')), b: image('b.gif') };
    const viewport = { width: 1, height: 1, pixelRatio: 1 };
    const simulation = new Simulation(
      { capacity: 1, assets },
      { seed: 1, viewport, host: createNodeHost(root, 30) },
    );
    const reports = [];
    await simulation.start((progress) => reports.push(progress));
    const fractions = reports.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted());
    expect([fractions[0], reports.at(-1)]).toEqual([0, { loaded: 2, total: 2, fraction: 1 }]);
    const { id } = simulation.world.assets.get('a');
    simulation.world.assets.release('a');
    simulation.dropUnusedAssets();
    expect(simulation.library.ids.takeReleased()).toEqual([id]);
  });
});

describe('lazy assets', () => {
  test('load on request and become ready in a tick, under each of their names', async () => {
    const parse = vi.fn(async () => 'value');
    const level = fileAsset('level', GIF, { lazy: true }, parse);
    const sim = await smallSim({ assets: { level, first: level, other: image(GIF) } });
    const { assets } = sim.world;
    await sim.step().loadAssets();
    expect([assets.status(level), parse.mock.calls.length]).toEqual(['unloaded', 0]);
    assets.load('first');
    expect(await sim.loadAssets()).toEqual([]);
    expect([assets.status(level), assets.progress(level, 'other')]).toEqual(['loading', 0.5]);
    sim.step();
    expect([assets.get('level'), assets.get('first'), parse.mock.calls.length]).toEqual([
      'value',
      'value',
      1,
    ]);
    assets.release('level');
    expect(() => assets.get('first')).toThrow('is unloaded');
  });

  test('can fail, and be tried again in the same tick', async () => {
    const statuses = [];
    const retry = ({ assets }) => statuses.push(assets.status('late')) && assets.load('late');
    const sim = await smallSim(
      { assets: { late: text('late.txt', { lazy: true }) }, systems: [retry] },
      { root },
    );
    expect(await sim.step().loadAssets()).toMatchObject([{ code: 'asset' }]);
    writeFileSync(join(root, 'late.txt'), 'here');
    await sim.step().loadAssets();
    expect([sim.step().world.assets.get('late'), statuses]).toEqual([
      'here',
      ['unloaded', 'failed', 'ready'],
    ]);
  });

  test('that a restored snapshot uses are waited for', async () => {
    const game = { assets: { hero: image(GIF, { lazy: true }) } };
    const [sim, fresh] = [await smallSim(game), await smallSim(game)];
    sim.world.assets.load('hero');
    await sim.loadAssets();
    fresh.restore(sim.step().snapshot());
    expect(() => fresh.step()).toThrow('await sim.loadAssets()');
    await fresh.loadAssets();
    expect([fresh.step().hash(), fresh.world.assets.get('hero').width]).toEqual([sim.step().hash(), 3]);
  });
});

describe('sound', () => {
  const assets = { beep: sound(GIF), later: sound(GIF, { lazy: true }), hero: image(GIF) };

  test('effects carry their tick and settings, and are dropped while not loaded', async () => {
    const sim = await smallSim({ assets });
    const { world } = sim.step(2);
    world.playSound(assets.beep, { pan: -1 });
    world.playSound('later');
    expect(sim.sounds).toMatchObject([{ sound: 'beep', tick: 2, volume: 1, pitch: 1, pan: -1 }]);
    expect(() => world.playSound('hero')).toThrow('no sound named "hero". Use one of: beep, later');
    expect(() => world.playSound('beep', { gain: 1 })).toThrow('Use one of: volume, pitch, pan');
    expect(() => world.playSound('beep', { volume: NaN })).toThrow('Give finite numbers');
  });

  test("the game's volume scales effects and loops, and at 0 drops effects", async () => {
    const sim = await smallSim({ assets });
    const { world } = sim;
    world.spawn(LoopingSound({ sound: 'beep', volume: 0.5 }));
    world.resource(Volumes).master = 0.5;
    world.playSound('beep', { volume: 0.25 });
    const snapshot = sim.snapshot();
    world.resource(Volumes).master = 0;
    world.playSound('beep');
    expect([sim.sounds, sim.loops]).toMatchObject([[{ volume: 0.125 }], [{ volume: 0 }]]);
    expect(sim.restore(snapshot).loops).toMatchObject([{ volume: 0.25 }]);
  });

  test('loops are state, and come back with a restore', async () => {
    const sim = await smallSim({ assets });
    const e = sim.world.spawn(LoopingSound({ sound: 'beep', volume: 0.5 }));
    sim.world.spawn(LoopingSound({ sound: 'later' }));
    const [playing, snapshot] = [sim.loops, sim.snapshot()];
    expect(playing).toMatchObject([{ sound: 'beep', volume: 0.5, paused: false }]);
    sim.world.despawn(e);
    expect(sim.loops).toEqual([]);
    expect(sim.restore(snapshot).loops).toEqual(playing);
  });
});
