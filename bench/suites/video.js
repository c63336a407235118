import { execFileSync } from 'node:child_process';

const VIEWPORT = { width: 1280, height: 720 };
const RENDER = { width: 128, height: 72, fps: 30, seconds: 300, firstLook: 30 };

export default async function (tools) {
  return [...(await liveCost(tools)), ...(await renderMemory(tools))];
}

/** A slow machine draws fewer frames than the file has, and takes fewer still, so the rows say how it went. */
async function liveCost({ open, frameCost, median }) {
  const page = await open('pages/video/', { viewport: VIEWPORT });
  const counts = () =>
    page.evaluate(() => [window.app.stats.frames, window.recorder.dropped, window.recorder.seconds]);
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const plain = await frameCost(page, { frames: 90 });
    await page.evaluate(
      async () => void (window.recorder = await window.capture.record(window.app, { fps: 60 })),
    );
    await frameCost(page, { frames: 15 });
    const before = await counts();
    const recording = await frameCost(page, { frames: 90, warmUp: 0 });
    const [drawn, dropped, seconds] = (await counts()).map((count, i) => count - before[i]);
    const { error, width, frames } = await page.evaluate(async () => {
      const video = await window.recorder.stop();
      return { ...video, error: video.error?.message };
    });
    if (error || width !== VIEWPORT.width || !frames) throw new Error(`The recording failed: ${error}`);
    rounds.push({ added: recording - plain, drawn: drawn / seconds, kept: (drawn - dropped) / seconds });
  }
  await page.close();
  const row = (name, unit, key) => ({
    name: `Live recording at 720p60 with sound: ${name}`,
    unit,
    ours: median(rounds.map((round) => round[key])),
  });
  return [
    { ...row('added main-thread CPU a display frame', 'ms', 'added'), limit: 2 },
    row('display frames drawn', 'a second', 'drawn'),
    row('display frames that found room in the queue', 'a second', 'kept'),
  ];
}

/** Looks at the memory twice in one streamed render, while the stream holds it still. */
async function renderMemory({ open }) {
  const page = await open('pages/video/?paused', { viewport: VIEWPORT });
  const devtools = await page.context().newCDPSession(page);
  const browser = await page.context().browser().newBrowserCDPSession();
  const looks = [];
  await page.exposeFunction('look', async () => {
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
    const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
    const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', processInfo.map(({ id }) => id).join()]);
    const resident = String(kilobytes)
      .trim()
      .split(/\s+/)
      .reduce((sum, size) => sum + size / 1000, 0);
    looks.push({ heap: (usedSize + backingStorageSize) / 1e6, resident });
  });
  const frames = await page.evaluate(async ({ seconds, firstLook, ...options }) => {
    await window.app.step(seconds * 60);
    const due = [firstLook, seconds - 2];
    let reached = 0;
    const to = new WritableStream({ write: () => reached >= due[0] && due.shift() && window.look() });
    const onProgress = ({ frame }) => (reached = frame / options.fps);
    return (await window.capture.renderVideo(window.app, { ...options, to, onProgress })).frames;
  }, RENDER);
  await page.close();
  if (frames !== RENDER.seconds * RENDER.fps || looks.length !== 2)
    throw new Error('The render is incomplete.');
  const row = (name, key) => ({
    name: `Streamed render: ${name} after 5 minutes of video`,
    unit: 'MB',
    ours: looks[1][key],
    peer: looks[0][key],
    peerName: 'after 30 seconds',
    limit: 1.2,
  });
  return [row("the page's heap and buffers", 'heap'), row("all the browser's processes", 'resident')];
}
