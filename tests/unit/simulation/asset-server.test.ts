import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileAsset } from 'tandem-engine';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../../src/assets/download';
import { AssetLibrary } from '../../../src/assets/library';
import { MediaIds } from '../../../src/frame/media-ids';
import { createNodeHost } from '../../../src/server/node-host';
import { smallSim } from '../ecs/small-world';

const text = (file, options = {}) =>
  fileAsset('text', file, options, async (bytes) => new TextDecoder().decode(bytes));
const newLibrary = (host) => new AssetLibrary({ ...createNodeHost('.', 30), ...host }, new MediaIds());
const until = (condition) => vi.waitUntil(condition, { interval: 2, timeout: 60_000 });

/** A server that answers nothing by itself. `open` holds the responses that neither side has ended. */
async function heldServer() {
  const open = new Set();
  const server = createServer((_, response) => {
    open.add(response.on('close', () => open.delete(response)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const next = (path) => until(() => [...open].find(({ req }) => req.url === `/${path}`));
  return { open, next, url: (path) => `http://127.0.0.1:${server.address().port}/${path}` };
}

test('a file that drips shows each drop as progress', async () => {
  const { url, next } = await heldServer();
  const fractions = [];
  const loaded = newLibrary().require([['a', text(url('a'))]], ({ fraction }) => fractions.push(fraction));
  const response = (await next('a')).writeHead(200, { 'content-length': 3 });
  for (const drops of [1, 2, 3]) {
    response.write('x');
    await until(() => fractions.length > drops);
  }
  await loaded;
  expect(fractions).toEqual([0, 0.3, 0.6, 0.9, 1].map((fraction) => expect.closeTo(fraction)));
});

test('a request that the browser holds behind a slow one is not taken for stalled', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  let drip;
  const body = new ReadableStream({ start: (controller) => (drip = controller) });
  vi.stubGlobal('fetch', async (url, { signal }) => {
    if (url === 'slow') return new Response(body);
    await once(signal, 'abort');
    throw signal.reason;
  });
  const failed = vi.fn();
  for (const url of ['slow', 'held']) download(url, () => {}, 30).catch(failed);
  for (let i = 0; i < 5; i++) {
    drip.enqueue(new Uint8Array(1));
    await vi.advanceTimersByTimeAsync(20_000);
  }
  expect(failed).not.toHaveBeenCalled();
  drip.close();
  await vi.advanceTimersByTimeAsync(11_000);
  expect(failed.mock.calls).toMatchObject([[{ message: expect.stringContaining('sent nothing for 30 s') }]]);
});

test('a lazy asset outlasts a server that fails in one way after another, and the game goes on', async () => {
  const { url, next, open } = await heldServer();
  const sim = await smallSim({ assets: { level: text(url('level'), { lazy: true }) } });
  const attempt = async (answer) => {
    await until(() => !open.size);
    sim.world.assets.load('level');
    const settled = sim.loadAssets();
    answer(await next('level'));
    const [error] = await settled;
    return `${sim.step().world.assets.status('level')}: ${error?.message}`;
  };
  const cut = (response) =>
    response.writeHead(200, { 'content-length': 9 }).write('x', () => response.destroy());
  for (const [answer, cause] of [
    [(response) => response.writeHead(500).end(), /answered 500.*try again later/],
    [(response) => response.writeHead(404).end(), /answered 404.*Check the path/],
    [(response) => response.end('<!doctype html>'), /an HTML page/],
    [cut, /request failed.*Check the connection/],
  ]) {
    expect(await attempt(answer)).toMatch(new RegExp(`^failed: .*"level".*${cause.source}`));
  }
  await attempt((response) => response.end('here'));
  expect(sim.world.assets.get('level')).toBe('here');
});

test('at most 32 files are read at once, and all of them in the end', async () => {
  let [reading, most] = [0, 0];
  const read = async () => {
    most = Math.max(most, ++reading);
    await new Promise(setImmediate);
    reading--;
    return Uint8Array.of(1);
  };
  const library = newLibrary({ read });
  const assets = Array.from({ length: 200 }, (_, i) => [`a${i}`, text(`a${i}`)]);
  await library.require(assets);
  expect([most, assets.every(([, source]) => library.has(source))]).toEqual([32, true]);
});

test('a start that fails ends its other downloads', async () => {
  const { url, next, open } = await heldServer();
  const start = smallSim({ assets: { a: text(url('a')), b: text(url('b')) } }, { timeout: Infinity });
  await next('a');
  (await next('b')).writeHead(404).end();
  await expect(start).rejects.toThrow('"b"');
  await until(() => !open.size);
});

test('releasing an asset ends its download, and it can be loaded again', async () => {
  const { url, next, open } = await heldServer();
  const sim = await smallSim({ assets: { a: text(url('a'), { lazy: true }) } }, { timeout: Infinity });
  const { simulation, world } = sim;
  world.assets.load('a');
  simulation.pollAssets();
  (await next('a')).write('old');
  world.assets.release('a');
  simulation.dropUnusedAssets();
  await until(() => !open.size);
  world.assets.load('a');
  const settled = sim.loadAssets();
  (await next('a')).end('new');
  expect([await settled, sim.step().world.assets.get('a')]).toEqual([[], 'new']);
});

test('what a save is waiting for is not freed by the game that is still running', async () => {
  const { url, next } = await heldServer();
  const [library, source] = [newLibrary(), text(url('a'))];
  const loaded = library.require([['a', source]]);
  const response = await next('a');
  library.release(source);
  response.end('here');
  await loaded;
  expect(library.peek(source).value).toBe('here');
});

test('an image that the page is decoding is freed only after that, also when its asset has failed', async () => {
  let finish;
  const library = newLibrary({ addImage: () => new Promise((resolve) => (finish = resolve)) });
  const source = fileAsset('pair', Uint8Array.of(1), {}, (bytes, { addTexture }) =>
    Promise.all([addTexture({ source: { type: 'file', bytes } }), Promise.reject(new Error('no.'))]),
  );
  await library.request('pair', source).done;
  library.release(source);
  expect(library.ids.takeReleased()).toEqual([]);
  finish({ width: 1, height: 1 });
  await until(() => !library.ids.used.size);
  expect(library.ids.takeReleased()).toEqual([1]);
});
