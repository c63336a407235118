// How soon and how evenly the picture follows. These go by the wall clock, so they need an idle machine.
import { setTimeout as sleep } from 'node:timers/promises';
import { SPEED } from '../pages/heavy-logic/scene.js';

/** Of a headless Chromium's display. */
const FRAME_MS = 1000 / 60;
const TRIALS = 40;
/** A step counts as even within this share of what the speed calls for. */
const EVEN_WITHIN = 0.1;

/**
 * Runs in the page. From now on it notes input events, and after each draw where the ink in the canvas's
 * middle row has its centre. Its frame callback follows the game's, so the pixels are still there.
 */
function observe() {
  const canvas = document.querySelector('canvas');
  const gl = canvas.getContext('webgl2');
  const row = new Uint8Array(canvas.width * 4);
  const log = (window.log = { draws: [], events: [] });
  let { frames } = window.app.stats;
  for (const type of ['keydown', 'mousemove'])
    addEventListener(
      type,
      ({ timeStamp }) => log.events.push({ time: timeStamp, draws: log.draws.length }),
      true,
    );
  requestAnimationFrame(function look(refresh) {
    requestAnimationFrame(look);
    if (frames === (frames = window.app.stats.frames)) return;
    const time = performance.now();
    gl.readPixels(0, canvas.height >> 1, canvas.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
    let [ink, moment] = [0, 0];
    for (let x = 0; x < canvas.width; x++) [ink, moment] = [ink + row[x * 4], moment + row[x * 4] * x];
    log.draws.push({ refresh, time, x: ink ? moment / ink : null });
  });
}

async function readLog(page) {
  const log = await page.evaluate(() => window.log);
  if (!log.draws.length || log.draws.some(({ x }) => x === null))
    throw new Error(`${page.url()} did not draw the scene.`);
  await page.close();
  return log;
}

/** For each of `act`'s events, which come at random phases: the display frames and the draws until one differs. */
async function responses(page, act) {
  await page.evaluate(observe);
  // The first read of pixels waits while the rasteriser compiles its shaders, and the game then catches up.
  await page.waitForFunction(() => window.log.draws.length > 120, null, { polling: 100 });
  for (let trial = 0; trial < TRIALS; trial++) {
    await act(trial % 2 === 0);
    await sleep((7 + Math.random()) * FRAME_MS);
  }
  const { draws, events } = await readLog(page);
  if (events.length !== TRIALS) throw new Error(`${events.length} of ${TRIALS} events arrived.`);
  return events.map((event) => {
    const first = draws.findIndex(({ x }, i) => i >= event.draws && x !== draws[event.draws - 1].x);
    if (first < 0) throw new Error('An event changed nothing.');
    return { frames: (draws[first].time - event.time) / FRAME_MS, draws: first - event.draws + 1 };
  });
}

export default {
  async keys({ open, median }) {
    const page = await open('pages/key-press/');
    const press = (right) => page.keyboard.press(right ? 'ArrowRight' : 'ArrowLeft', { delay: 4 * FRAME_MS });
    const frames = (await responses(page, press)).map((response) => response.frames);
    const [name, unit] = ['Key press to the first draw that differs, at 60 Hz', 'display frames'];
    return [
      { name: `${name}: median`, unit, ours: median(frames), limit: 2 },
      { name: `${name}: worst`, unit, ours: Math.max(...frames), limit: 3 },
    ];
  },

  async mouse({ open }) {
    const page = await open('pages/mouse-look/');
    await page.mouse.click(40, 30);
    await page.waitForFunction(() => window.app.view);
    const draws = (await responses(page, (right) => page.mouse.move(right ? 80 : 40, 30))).map(
      (response) => response.draws,
    );
    return [
      {
        name: 'Mouse look to the first draw that differs: worst',
        unit: 'draws',
        ours: Math.max(...draws),
        limit: 1,
      },
    ];
  },

  async logic({ open }) {
    async function smoothness(path) {
      const page = await open(path);
      await sleep(1500);
      await page.evaluate(observe);
      await sleep(4000);
      const { draws } = await readLog(page);
      // A refresh shows the last draw that ended before it, and with none what the one before showed.
      const shown = [];
      for (const { time, x } of draws) shown[Math.floor((time - draws[0].refresh) / FRAME_MS)] = x;
      const places = Array.from(shown).slice(shown.findIndex((x) => x !== undefined));
      const steps = places.slice(1).map((x, i) => x - places[i]);
      const percent = (list, holds) => (100 * list.filter(holds).length) / list.length;
      return {
        drawn: percent(places, (x) => x !== undefined),
        even: percent(steps, (step) => Math.abs(step / ((SPEED * FRAME_MS) / 1000) - 1) <= EVEN_WITHIN),
      };
    }
    const ours = await smoothness('pages/heavy-logic/');
    const peer = await smoothness('pages/pixi-heavy-logic/');
    const rows = {
      drawn: 'display frames drawn',
      even: 'display frames that move within 10% of the true speed',
    };
    return Object.entries(rows).flatMap(([key, measure]) => {
      const name = `25 ms of logic a tick at 30 Hz: ${measure}`;
      return [
        { name, unit: '%', ours: ours[key], atLeast: 95 },
        {
          name: `${name}, beside one thread`,
          unit: '%',
          ours: ours[key],
          peer: peer[key],
          peerName: 'PixiJS',
        },
      ];
    });
  },
};
