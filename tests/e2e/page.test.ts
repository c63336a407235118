import { describe, expect, test } from 'vitest';
import { screenshot } from '../support/site';
import { useSite } from './page-site/use-site';

const open = useSite();

/** Finds the red sprite in a screenshot, clicks its middle, and expects the game to see its position. */
async function expectClickOnSprite({ page, tick }) {
  const { width, height, at } = await screenshot(page);
  const red = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (at(x, y)[0] > 127 && at(x, y)[1] < 9) red.push([x + 0.5, y + 0.5]);
  }
  const scale = width / page.viewportSize().width;
  const [x, y] = [0, 1].map((axis) => red.reduce((sum, place) => sum + place[axis], 0) / red.length / scale);
  await page.mouse.click(x, y);
  const pointer = (await tick()).pointers.at(-1);
  expect(pointer.justPressed).toBe(true);
  expect(Math.hypot(pointer.x - 40, pointer.y + 15)).toBeLessThan(0.5);
}

describe('the canvas', () => {
  const viewport = { width: 480, height: 380 };

  test.each([1, 1.25, 2, 3])(
    'has a pixel for each of the device at ratio %d, and clicks land',
    async (ratio) => {
      const style = 'width:333px;height:251px;margin-left:21px;padding:7px;border:3px solid';
      const site = await open(style, { viewport, deviceScaleFactor: ratio });
      expect(await site.backing()).toEqual([Math.round(333 * ratio), Math.round(251 * ratio)]);
      await expectClickOnSprite(site);
      expect(site.errors).toEqual([]);
    },
  );

  test.each([
    ['zoom', 'zoom:2', [400, 300]],
    ['zoom and a turn', 'zoom:1.5;rotate:20deg;margin:30px', [300, 225]],
    ['perspective', 'transform:perspective(600px) rotateY(25deg)', [200, 150]],
  ])('under %s has the pixels of its size, and clicks land', async (_, style, backing) => {
    const site = await open(`width:200px;height:150px;padding:7px;border:4px solid;${style}`, { viewport });
    expect(await site.backing()).toEqual(backing);
    await expectClickOnSprite(site);
  });

  test('follows the pixel ratio and its own size while paused', async () => {
    const site = await open('', { viewport });
    const { page, backing } = site;
    const session = await page.context().newCDPSession(page);
    for (const deviceScaleFactor of [2, 1.25, 1]) {
      await session.send('Emulation.setDeviceMetricsOverride', {
        ...viewport,
        deviceScaleFactor,
        mobile: false,
      });
      await expect.poll(backing).toEqual([400 * deviceScaleFactor, 300 * deviceScaleFactor]);
      // The sprite's middle: 4 CSS pixels to a unit, from a camera at x = 10.
      await page.mouse.click(200 + 30 * 4, 40 + 150 + 15 * 4);
      expect((await site.tick()).pointers[0]).toMatchObject({
        x: expect.closeTo(40, 0),
        y: expect.closeTo(-15, 0),
      });
    }
    await page.evaluate(() => (window.app.canvas.style.cssText += 'width:250px;height:320px'));
    await expect.poll(backing).toEqual([250, 320]);
    await expectClickOnSprite(site);
  });

  test.each([
    ['no CSS size', '', [400, 300]],
    ['only a width', 'width:50%', [240, 180]],
    ['only a height', 'height:150px', [200, 150]],
    ['only a limit', 'max-width:75%', [360, 270]],
  ])('with %s keeps its shape and does not grow', async (_, style, [width, height]) => {
    const { page, backing, frames } = await open(style, { viewport, deviceScaleFactor: 2 });
    await frames(4);
    expect(await page.locator('canvas').boundingBox()).toMatchObject({ width, height });
    expect(await backing()).toEqual([width * 2, height * 2]);
  });

  test('fills the screen, and leaves it to show an error with the name of its system', async () => {
    const site = await open();
    const { page, backing } = site;
    await page.click('button');
    await expect.poll(backing).toEqual([960, 600]);
    await expectClickOnSprite(site);
    await page.evaluate(() => (window.breakGame(), window.app.resume()));
    await expect.poll(backing).toEqual([400, 300]);
    const panel = page.getByRole('alert');
    expect(await panel.textContent()).toMatch(/^"breakOnRequest" threw at tick \d+: asked to/);
    expect(await panel.textContent()).not.toMatch(/\.js:\d/);
    await expect.poll(() => panel.boundingBox()).toMatchObject({ x: 0, y: 40, width: 400 });
    await page.keyboard.press('Escape');
    expect(await panel.count()).toBe(0);
  });
});

describe('real input', () => {
  test('bound keys and a bound wheel do not scroll the page, and others do', async () => {
    const { page, tick, frames } = await open();
    await page.keyboard.press('Space');
    await page.keyboard.press('ArrowDown');
    await page.mouse.move(100, 100);
    await page.mouse.wheel(0, 120);
    await frames(10);
    expect(await tick()).toMatchObject({ pressed: ['jump', 'duck', 'zoom'], wheel: { x: 0, y: 120 } });
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.keyboard.press('PageDown');
    await page.waitForFunction(() => scrollY > 0);
  });

  test('a drag goes on outside the canvas, and one that began outside is no click', async () => {
    const { page, tick } = await open();
    const drag = async (from, to) => {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 3 });
      const seen = await tick();
      await page.mouse.up();
      await tick();
      return seen;
    };
    expect(await drag([100, 100], [600, 100])).toMatchObject({ pointers: [{ canvasX: 600, isDown: true }] });
    expect(await drag([600, 20], [100, 100])).toMatchObject({ pressed: [], pointers: [{ isDown: false }] });
  });

  test('two fingers are followed apart, and do not scroll', async () => {
    const { page, tick, frames } = await open('', { hasTouch: true });
    const session = await page.context().newCDPSession(page);
    const touch = async (type, ...touchPoints) => {
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
      await frames(2);
      return (await tick()).pointers;
    };
    const [first, second] = [
      { id: 5, x: 100, y: 300 },
      { id: 9, x: 300, y: 300 },
    ];
    expect(await touch('touchStart', first, second)).toMatchObject([
      { id: 1, kind: 'touch', canvasX: 100, justPressed: true },
      { id: 2, kind: 'touch', canvasX: 300, justPressed: true },
    ]);
    expect(await touch('touchMove', { ...first, y: 100 }, second)).toMatchObject([
      { canvasY: 60 },
      { canvasY: 260 },
    ]);
    expect(await touch('touchEnd', second)).toMatchObject([
      { isDown: true },
      { justReleased: true, present: false },
    ]);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });
});

test('the overlay shows the figures in the corner of the canvas, and lets clicks through', async () => {
  const { page, tick } = await open('margin-left:30px');
  await page.evaluate(() => ((window.app.overlay = true), window.app.resume()));
  const overlay = page.locator('pre');
  await expect
    .poll(() => overlay.textContent())
    .toMatch(/^[1-9]\d* fps\nframe [\d.]+ ms\ntick [\d.]+ ms\npack [\d.]+ ms\nentities 2\ndraw calls 1$/);
  expect(await overlay.boundingBox()).toMatchObject({ x: 30, y: 40 });
  await page.evaluate(() => window.app.pause());
  await page.mouse.click(40, 50);
  expect((await tick()).pressed).toEqual(['fire']);
  await page.evaluate(() => (window.app.overlay = false));
  expect(await overlay.count()).toBe(0);
});
