import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { screenshot, useBrowser } from '../support/site';
import { serve } from './commands';

export const addScene = (folder) => cpSync(join(import.meta.dirname, 'scene'), folder, { recursive: true });

/** Gives a test file a browser, which notes the loads, errors and foreign requests of each visit. */
export function useVisits() {
  const open = useBrowser();

  async function visit(url, options = {}) {
    const seen = { loads: 0, foreign: [] };
    const prepare = (page) => {
      page.on('load', () => seen.loads++);
      page.context().on('request', (request) => {
        const { protocol, origin } = new URL(request.url());
        if (protocol !== 'data:' && origin !== new URL(url).origin) seen.foreign.push(request.url());
      });
    };
    const viewport = { width: 360, height: 320 };
    const { page, errors } = await open(url, { prepare, wait: false, viewport, ...options });
    const expectClean = () => expect({ ...seen, errors }).toEqual({ loads: 1, foreign: [], errors: [] });
    return { page, errors, expectClean };
  }

  /** Shows a build as a games portal does: in an iframe, from a sub-path, with no special headers. */
  async function visitBuild(project, outDir, options) {
    const frame =
      '<iframe src="index.html" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">';
    writeFileSync(join(project, outDir, 'portal.html'), `<link rel="icon" href="data:,">${frame}</iframe>`);
    const { url } = await serve(project, 'preview', '--outDir', outDir, '--base', '/games/42/');
    const visited = await visit(`${url}portal.html`, options);
    const [game] = visited.page.mainFrame().childFrames();
    expect(await game.evaluate(() => [location.pathname, crossOriginIsolated])).toEqual([
      '/games/42/index.html',
      false,
    ]);
    return { ...visited, game };
  }

  return { visit, visitBuild };
}

/** Checks the picture of `scene/`. */
export async function expectScene({ page, game = page, errors, expectClean }) {
  await expect.poll(async () => errors.length || game.locator('body[data-state]').count()).toBeTruthy();
  expectClean();
  const { at } = await screenshot(page);
  expect([at(50, 50), at(10, 50)]).toEqual([
    [255, 128, 0],
    [0, 0, 0],
  ]);
  // Above its bar, an H is two stems.
  const row = Array.from({ length: 100 }, (_, x) => (`${at(100 + x, 30)}` === '0,255,0' ? '#' : ' '));
  expect(row.join('')).toMatch(/^ +#{4,} {20,}#{4,} +$/);
  // The ball grows brighter towards the light.
  const [far, middle, near] = [225, 260, 280].map((x) => at(x, 50)[0]);
  expect(middle).toBeGreaterThan(far + 20);
  expect(near).toBeGreaterThan(middle + 20);
  expectClean();
}
