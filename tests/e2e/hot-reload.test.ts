import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { tandem } from 'tandem-engine/vite';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { alias, inProject } from '../../scripts/site-config.js';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();

const png = (...rgba) =>
  PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from(rgba) }));
const glsl = (rgb) => `void fragment(inout Fragment f) { f.color = vec4(${rgb}, 1.0); }`;
const FILES = {
  'index.html': `<link rel="icon" href="data:,"><canvas width="100" height="100"></canvas><script type="module" src="main.ts"></script>`,
  'main.ts': `
    import { start } from 'tandem-engine/page';
    import { effectsRenderer } from 'tandem-engine/effects/page';
    const worker = () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' });
    window.app = await start({ canvas: document.querySelector('canvas'), worker, paused: true, renderers: [effectsRenderer] });
    window.swaps = 0;
    addEventListener('tandem:swapped', () => window.swaps++);
    document.body.dataset.state = 'ready';`,
  'game.worker.ts': `import { serve } from 'tandem-engine/worker';\nimport game from './game';\nserve(game);`,
  'game.ts': `
    import { Rectangle, Sprite, Transform, defineGame, image } from 'tandem-engine';
    import { Shaded, effects, quadShader } from 'tandem-engine/effects';
    import { assets } from './assets';
    import { Score, score } from './score';
    export default defineGame({
      capacity: 8,
      assets,
      plugins: [effects()],
      setup(world) {
        world.spawn(Transform({ x: -25 }), Sprite({ image: 'dot', width: 40 }));
        world.spawn(Transform({ x: 25 }), Rectangle({ width: 40, height: 40 }), Shaded({ shader: 'paint' }));
      },
      systems: [score],
      view: (world) => ({ ...world.resource(Score) }),
    });`,
  'assets.ts': `
    import { image } from 'tandem-engine';
    import { quadShader } from 'tandem-engine/effects';
    export const assets = { dot: image('dot.png'), paint: quadShader(new URL('./paint.glsl', import.meta.url)) };`,
  'score.ts': `
    import { resource } from 'tandem-engine';
    export const Score = resource('Score', { points: 0 });
    export function score(world) {
      world.resource(Score).points += 1;
    }`,
  'paint.glsl': glsl('0.0, 0.0, 1.0'),
  'public/dot.png': png(255, 0, 0, 255),
};

async function serveProject() {
  mkdirSync(inProject('.cache'), { recursive: true });
  const root = mkdtempSync(inProject('.cache/hot-'));
  mkdirSync(join(root, 'public'));
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(root, name), content);
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    cacheDir: `${root}-deps`,
    resolve: { alias },
    plugins: [tandem()],
    // Otherwise the watcher drops a change that comes within 50 ms of the last, as no person's would.
    server: {
      host: '127.0.0.1',
      port: 0,
      watch: { awaitWriteFinish: { stabilityThreshold: 20, pollInterval: 10 } },
    },
  });
  onTestFinished(async () => {
    await server.close();
    for (const folder of [root, `${root}-deps`]) rmSync(folder, { recursive: true, force: true });
  });
  await server.listen();
  const write = (name, content) => writeFileSync(join(root, name), content);
  const edit = (name, from, to) => write(name, readFileSync(join(root, name), 'utf8').replace(from, to));
  return { url: server.resolvedUrls.local[0], write, edit };
}

test('saved code, textures and shaders are swapped into the running game, which keeps its score', async () => {
  const { url, write, edit } = await serveProject();
  let loads = 0;
  const { page } = await open(url, { prepare: (page) => page.on('load', () => loads++) });
  const step = (ticks) =>
    page.evaluate(
      (n) =>
        app.step(n).then(
          () => app.view,
          (error) => error.message,
        ),
      ticks,
    );
  const swapped = async (save) => {
    const before = await page.evaluate(() => window.swaps);
    save();
    await page.waitForFunction((count) => window.swaps > count, before);
  };
  const colors = async () => {
    const { at } = await screenshot(page.locator('canvas'));
    return [at(25, 50), at(75, 50)];
  };
  const alert = page.getByRole('alert');

  expect(await step(5)).toEqual({ points: 5 });
  await swapped(() => edit('score.ts', '+= 1;', '+= 100;'));
  expect(await step(2)).toEqual({ points: 205 });

  edit('score.ts', '+= 100;', '+= ;');
  expect(await alert.textContent()).toMatch(/score\.ts was not swapped in.*Unexpected token/s);
  expect(await step(1)).toEqual({ points: 305 });

  await swapped(() => edit('score.ts', '+= ;', '+= world.tick === 11 ? null.boom : 1000;'));
  expect(await alert.count()).toBe(0);
  expect(await step(5)).toMatch('"score" threw at tick 11');
  await swapped(() => edit('score.ts', /points: 0(.*)null\.boom/s, 'bonus: 7, points: 0$1 5'));
  expect(await page.evaluate(() => [app.stats.tick, app.error, app.view])).toEqual([
    10,
    undefined,
    { points: 2305, bonus: 7 },
  ]);
  expect([await step(1), await alert.count()]).toEqual([{ points: 2310, bonus: 7 }, 0]);

  expect(await colors()).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  write('public/dot.png', 'half a file');
  expect(await alert.textContent()).toMatch('Could not load the image "dot"');
  await alert.click();
  await step(1);
  expect(await colors()).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  await swapped(() => write('public/dot.png', png(0, 255, 0, 255)));
  await swapped(() => write('paint.glsl', glsl('1.0, 1.0, 0.0')));
  expect(await colors()).toEqual([
    [0, 255, 0],
    [255, 255, 0],
  ]);

  await step(3);
  const [hash, replayed, range] = await page.evaluate(async () => {
    const hash = await app.hash();
    await (
      await app.playReplay(await app.saveReplay())
    ).ended;
    return [hash, await app.hash(), app.range];
  });
  expect([replayed, range, loads]).toEqual([hash, { start: 12, end: 15 }, 1]);

  await swapped(() =>
    edit('game.ts', 'systems: [score]', 'systems: [(world) => world.single(Sprite, Shaded)]'),
  );
  expect(await step(1)).toMatch(/found 0 entities.*`setup`.*reload the page/s);
});
