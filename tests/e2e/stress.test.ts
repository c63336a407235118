import { expect, it } from 'vitest';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();

it('2,000 moving sprites with 16 textures take one draw call', async () => {
  const { page, errors } = await open('stress/?sprites=2000&textures=16&paused', {
    // Counts the real calls, rather than trusting the engine's own figure.
    prepare: (page) =>
      page.addInitScript(() => {
        const { drawElements } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.drawElements = function (...args) {
          window.indexCounts?.push(args[1]);
          drawElements.apply(this, args);
        };
      }),
  });
  const before = await screenshot(page.locator('canvas'));
  const drawn = await page.evaluate(async () => {
    await window.app.step(5);
    window.indexCounts = [];
    window.app.redraw();
    return { indexCounts: window.indexCounts, ...window.app.stats };
  });
  expect(drawn).toMatchObject({ indexCounts: [2000 * 6], drawCalls: 1, entities: 2000, tick: 5 });
  const after = await screenshot(page.locator('canvas'));
  expect([after.width, after.height, after.colors]).toEqual([800, 600, 17]);
  expect(after.data.equals(before.data)).toBe(false);
  expect(errors).toEqual([]);
});
