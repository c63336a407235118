import { readFileSync } from 'node:fs';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { expect, inject, test } from 'vitest';
import { useBrowser } from '../support/site';

const open = useBrowser();
const TINY = { width: 200, height: 120 };

async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

async function describeMovie(bytes) {
  const input = new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS });
  const [video, audio] = await input.getTracks();
  const { packetCount: frames } = await video.computePacketStats();
  return {
    codecs: [video.codec, audio.codec],
    width: video.displayWidth,
    frames,
    seconds: await input.computeDuration(),
  };
}

/** Has the browser play the file, and counts the colours of a frame near its end. */
const colorsIn = (page, bytes) =>
  page.evaluate(async (base64) => {
    const video = Object.assign(document.createElement('video'), { src: `data:video/mp4;base64,${base64}` });
    await new Promise((onloadeddata, onerror) => Object.assign(video, { onloadeddata, onerror }));
    await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime: video.duration * 0.9 }));
    const context = new OffscreenCanvas(100, 60).getContext('2d');
    // For a moment after a seek, a video draws nothing at all.
    while (!context.getImageData(0, 0, 1, 1).data[3]) {
      await new Promise(requestAnimationFrame);
      context.drawImage(video, 0, 0, 100, 60);
    }
    return new Set(new Uint32Array(context.getImageData(0, 0, 100, 60).data.buffer)).size;
  }, bytes.toString('base64'));

test('R records and C saves the last seconds, in an iframe, from a sub-path, without cross-origin isolation', async () => {
  const { url } = inject('site');
  const body = `<link rel="icon" href="data:,"><iframe src="${url}" width="200" height="120"></iframe>`;
  const requests = [];
  const { page, errors } = await open('/host.html', {
    wait: false,
    async prepare(host) {
      host.on('request', (request) => requests.push(request.url()));
      await host.route('**/host.html', (route) => route.fulfill({ contentType: 'text/html', body }));
    },
  });
  const fetched = (pattern) => requests.some((address) => pattern.test(address));
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await frame.waitForSelector('body[data-state=ready]', { state: 'attached' });
  expect(await frame.evaluate(() => crossOriginIsolated)).toBe(false);
  expect(fetched(/studio|movie|ffmpeg/)).toBe(false);

  await frame.focus('canvas');
  await frame.evaluate(() => window.focus());
  await page.keyboard.press('Enter');
  await frame.waitForFunction(() => window.app.view.screen === 'playing');
  const tick = await frame.evaluate(() => window.app.stats.tick);
  await frame.waitForFunction((tick) => window.app.stats.tick > tick + 90, tick);
  expect([fetched(/studio/), fetched(/ffmpeg/)]).toEqual([true, false]);
  const clip = await downloaded(page, () => page.keyboard.press('KeyC'));
  expect(clip.name).toBe('pong-clip.mp4');
  expect(await colorsIn(page, clip.bytes)).toBeGreaterThan(200);

  await frame.evaluate(() => {
    window.presses = [];
    addEventListener('keydown', () => window.presses.push(performance.now() / 1000), { capture: true });
  });
  await page.keyboard.press('KeyR');
  await frame
    .getByText('REC 00:01')
    .or(frame.getByText(/REC 00:(0[2-9]|[1-5])/))
    .waitFor();
  const { name, bytes } = await downloaded(page, () => page.keyboard.press('KeyR'));
  await frame.getByRole('timer').waitFor({ state: 'hidden' });
  expect(name).toBe('pong.mp4');
  const movie = await describeMovie(bytes);
  expect(movie).toMatchObject({
    codecs: ['avc', 'aac'],
    width: 200,
    seconds: expect.closeTo(movie.frames / 30),
  });
  expect(movie.seconds).toBeGreaterThan(0.95);
  const [began, ended] = await frame.evaluate(() => window.presses);
  expect(Math.abs(movie.seconds - (ended - began))).toBeLessThan(0.15);
  expect(await colorsIn(page, bytes)).toBeGreaterThan(200);
  expect(requests.filter((address) => !address.includes(new URL(url).host))).toEqual([]);
  expect(errors).toEqual([]);
});

test('the win screen offers the final rally, with a progress bar that can be cancelled', async () => {
  const { page, errors } = await open('?paused&seed=screens', { viewport: TINY });
  await page.keyboard.press('Enter');
  // In the same tick, W would first move the title's focus.
  await page.evaluate(() => window.app.step());
  await page.keyboard.down('KeyW');
  await page.evaluate(() => window.app.step(8000));
  await expect
    .poll(() =>
      page.evaluate(async () => {
        await window.app.step(100);
        return window.app.view.screen === 'over' && !window.app.reviewing;
      }),
    )
    .toBe(true);
  const { from, to } = await page.evaluate(() => window.app.view.lastRally);

  await page.keyboard.press('KeyX');
  await page.waitForFunction(() => document.querySelector('progress').value > 0);
  await page.getByRole('button', { name: 'CANCEL' }).click();
  await page.getByRole('progressbar').waitFor({ state: 'hidden' });

  const { name, bytes } = await downloaded(page, () => page.getByRole('button', { name: 'GIF' }).click());
  expect(name).toBe('pong-rally.gif');
  const frames = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({
      type: 'image/gif',
      data: Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0)),
    });
    await decoder.tracks.ready;
    return decoder.tracks.selectedTrack.frameCount;
  }, bytes.toString('base64'));
  expect(frames).toBe(Math.ceil(((to + 60 - from) * 25) / 60));
  expect(errors).toEqual([]);
});
