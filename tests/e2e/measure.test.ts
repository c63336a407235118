import { expect, it } from 'vitest';
import { useBrowser } from '../support/site';

const open = useBrowser();

/** A timer that charges 1.5 ms for each draw between its two ends, so that misplaced ends show. */
function fakeGpuTimer() {
  const { prototype } = WebGL2RenderingContext;
  const { getExtension, getParameter } = prototype;
  let draws = 0;
  let running;
  for (const name of ['drawElements', 'drawElementsInstanced']) {
    const draw = prototype[name];
    prototype[name] = function (...args) {
      draws++;
      draw.apply(this, args);
    };
  }
  Object.assign(prototype, {
    getExtension(name) {
      if (name === 'EXT_disjoint_timer_query_webgl2') return { GPU_DISJOINT_EXT: 'disjoint' };
      return getExtension.call(this, name);
    },
    getParameter(name) {
      return name !== 'disjoint' && getParameter.call(this, name);
    },
    beginQuery: (_, query) => (running = Object.assign(query, { from: draws })),
    endQuery: () => (running.nanoseconds = (draws - running.from) * 1.5e6),
    getQueryParameter(query, name) {
      return name === this.QUERY_RESULT_AVAILABLE || query.nanoseconds;
    },
  });
}

it('one button measures both scenes at phone size, and the result can be copied', async () => {
  const { page, errors, state } = await open('measure/?most=1000&seconds=0.2&paused', {
    viewport: { width: 360, height: 640 },
    permissions: ['clipboard-read', 'clipboard-write'],
    prepare: (page) => page.addInitScript(fakeGpuTimer),
  });
  await page.click('#measure');
  await page.click('#copy');
  await page.getByText('Copied.').waitFor();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  expect(text).toMatch(/^Tandem on .*SwiftShader.*, 800×600 pixels\n/);
  for (const scene of ['sprites', 'cubes'])
    expect(text).toMatch(new RegExp(`^1,000 ${scene}( +\\d+){2}( +\\d+\\.\\d+){3} +1\\.50$`, 'm'));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect([await state(), errors]).toEqual(['ready', []]);
});
