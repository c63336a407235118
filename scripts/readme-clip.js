// Makes the README's clip: node scripts/readme-clip.js
// A bot plays pong in Node, and Tandem's recorder renders that replay in a browser.
import { chromium } from 'playwright';
import { createServer } from 'vite';
import { testLaunchOptions } from './chromium.js';
import { inProject, siteConfig } from './site-config.js';

const viewport = { width: 960, height: 540 };
const [START, TO_3D, END] = [330, 480, 720];

async function playRally(load) {
  const { Transform } = await load('tandem-engine');
  const { simulate } = await load('tandem-engine/testing');
  const { Ball } = await load('/pong/rules/state.ts');
  const sim = await simulate((await load('/pong/game.ts')).default, { viewport, root: inProject('sandbox') });
  sim.press('Enter');
  while (sim.world.tick < END) {
    if (sim.world.tick === TO_3D) sim.press('KeyV');
    for (const ball of sim.world.query(Ball))
      sim.movePointer({ x: -400, y: sim.world.get(ball, Transform).y - 25 });
    sim.step();
  }
  return sim.saveReplay();
}

const server = await createServer({ ...siteConfig('sandbox'), configFile: false, logLevel: 'error' });
await server.listen(0);
const browser = await chromium.launch(testLaunchOptions());
try {
  const replay = await playRally(server.ssrLoadModule);
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(600_000);
  await page.goto(`${server.resolvedUrls.local[0]}?paused`);
  await page.waitForSelector('body[data-state=ready]', { state: 'attached' });
  const saved = page.waitForEvent('download');
  await page.evaluate(
    async ({ root, replay, start }) => {
      const { download, renderVideo } = await import(`${root}src/entries/capture.ts`);
      const core = `${root}node_modules/@ffmpeg/core/dist/esm/ffmpeg-core`;
      const ffmpeg = { coreURL: `${core}.js`, wasmURL: `${core}.wasm` };
      const options = { replay, start, ffmpeg, format: 'gif', width: 640, fps: 20 };
      download(await renderVideo(window.app, options), 'pong');
    },
    { root: `/@fs${inProject('/')}`, replay, start: START },
  );
  await (await saved).saveAs(inProject('docs/images/pong.gif'));
} finally {
  await browser.close();
  await server.close();
}
