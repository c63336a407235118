import { expect, it } from 'vitest';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();

/** Counts the real calls, rather than trusting the engine's own figure. */
function recordDraws() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const original = prototype[name];
    prototype[name] = function (...args) {
      window.draws?.push(name === 'drawElementsInstanced' ? args[1] * args[4] : args[1]);
      original.apply(this, args);
    };
  }
}

async function stress(query) {
  const { page, errors } = await open(`stress/?${query}&paused`, {
    prepare: (page) => page.addInitScript(recordDraws),
  });
  const before = await screenshot(page.locator('canvas'));
  const drawn = await page.evaluate(async () => {
    await window.app.step(5);
    window.draws = [];
    window.app.redraw();
    return { indexCounts: window.draws, ...window.app.stats };
  });
  const picture = await screenshot(page.locator('canvas'));
  expect([picture.width, picture.height]).toEqual([800, 600]);
  expect(picture.data.equals(before.data)).toBe(false);
  expect(errors).toEqual([]);
  return { drawn, picture };
}

it('2,000 moving sprites with 16 textures take one draw call', async () => {
  const { drawn, picture } = await stress('sprites=2000&textures=16');
  expect(drawn).toMatchObject({ indexCounts: [2000 * 6], drawCalls: 1, entities: 2000, tick: 5 });
  expect(picture.colors).toBe(17);
});

it('10,000 lit, spinning cubes take one draw call', async () => {
  const { drawn, picture } = await stress('meshes=10000');
  // Small meshes are drawn 64 to an instance.
  expect(drawn).toMatchObject({
    indexCounts: [Math.ceil(10_000 / 64) * 64 * 36],
    drawCalls: 1,
    entities: 10_001,
  });
  expect(picture.colors).toBeGreaterThan(5000);
});
