async function changingLabels({ open, frameCost, inkShare, alternate }) {
  const measure = (path) => async () => {
    const page = await open(path);
    const cost = await frameCost(page);
    const ink = await inkShare(page);
    if (ink < 0.3 || ink > 0.7)
      throw new Error(`${path} did not draw the labels: ${ink} of its canvas has ink.`);
    await page.close();
    return cost;
  };
  const [ours, peer] = await alternate(3, measure('pages/labels/'), measure('pages/pixi-labels/'));
  const name = '1,000 labels that change every frame: main-thread CPU a frame';
  return { name, unit: 'ms', ours, peer, peerName: 'PixiJS BitmapText', limit: 1 / 5 };
}

/** Traces the running game from a key press until the last of the characters has been drawn. */
async function newCharacters({ open, inkShare }) {
  const page = await open('pages/new-glyphs/');
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
  // A screenshot is a long task itself, so the wait is for the uploads: one for each glyph.
  await page.evaluate(() => {
    const gl = window.app.canvas.getContext('webgl2');
    const upload = gl.texSubImage2D.bind(gl);
    let left = 500;
    window.uploaded = new Promise((resolve) => {
      gl.texSubImage2D = (...args) => {
        upload(...args);
        if (args[6] === gl.RGBA && !--left) setTimeout(resolve, 200);
      };
    });
  });
  await page.keyboard.press('Space');
  await page.evaluate(() => window.uploaded);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const ink = await inkShare(page);
  if (ink < 0.25) throw new Error(`The new characters were not drawn: ${ink} of the canvas has ink.`);
  await page.close();

  const threads = traceEvents.filter(({ name }) => name === 'thread_name');
  const worker = threads.find(({ args }) => args.name === 'DedicatedWorker thread');
  const main = threads.find(({ pid, args }) => pid === worker.pid && args.name === 'CrRendererMain');
  const longestTask = (thread) =>
    traceEvents
      .filter(({ pid, tid }) => pid === thread.pid && tid === thread.tid)
      .reduce((longest, { tdur = 0 }) => Math.max(longest, tdur / 1000), 0);
  const name = '500 new Chinese characters at once: CPU time of the longest task';
  return [
    { name: `${name} on the main thread`, unit: 'ms', ours: longestTask(main), limit: 16 },
    { name: `${name} in the worker`, unit: 'ms', ours: longestTask(worker) },
  ];
}

export default async function (tools) {
  return [await changingLabels(tools), ...(await newCharacters(tools))];
}
