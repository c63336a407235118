const FRAMES = 15;

/**
 * Main-thread CPU milliseconds a frame. It waits by animation frames: in software a frame of these takes a
 * second, and polling by a timer for that long would cost more than the frame does.
 */
async function quietFrameCost(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const sample = async () => {
    const drawn = await page.evaluate(async (count) => {
      const end = window.app.stats.frames + count;
      while (window.app.stats.frames < end) await new Promise(requestAnimationFrame);
      return window.app.stats.frames;
    }, FRAMES);
    const { metrics } = await devtools.send('Performance.getMetrics');
    return [drawn, metrics.find(({ name }) => name === 'ThreadTime').value * 1000];
  };
  const [before, after] = [await sample(), await sample()];
  return (after[1] - before[1]) / (after[0] - before[0]);
}

export default async function ({ open, inkShare, alternate }) {
  const measure = (count) => async () => {
    const page = await open(`pages/particles/?count=${count}`);
    const cost = await quietFrameCost(page);
    // 200,000 specks of three pixels nearly fill a ring that is a third or more of the canvas.
    const ink = await inkShare(page);
    if (count ? ink < 0.3 : ink > 0)
      throw new Error(`With ${count} particles, ${ink} of the canvas has ink.`);
    await page.close();
    return cost;
  };
  const [full, empty] = await alternate(3, measure(200_000), measure(0));
  const name = '200,000 particles from 20 moving emitters: main-thread CPU added to a frame';
  return [{ name, unit: 'ms', ours: full - empty, limit: 1 }];
}
