export default async function ({ open, alternate, threadCost }) {
  /** Ours is the whole tick in the worker. The peer runs on the same page's main thread. */
  async function compare(job, ticks) {
    const page = await open(`pages/systems/?job=${job}&paused`);
    const results = {};
    const measure = (thread, step) => async () => {
      const cost = await threadCost(page, async () => (results[thread] = await page.evaluate(step, ticks)));
      return cost[thread] / ticks;
    };
    const [ours, peer] = await alternate(
      7,
      measure('worker', (ticks) => window.app.step(ticks).then(() => window.app.view)),
      measure('main', (ticks) => window.stepPeer(ticks)),
    );
    await page.close();
    if (results.worker !== results.main)
      throw new Error(`The two sides of "${job}" came to ${results.worker} and ${results.main}.`);
    return { unit: 'ms', ours, peer };
  }

  return [
    {
      name: 'A tick of one system over 100,000 entities',
      ...(await compare('loop', 1000)),
      peerName: 'a bare typed-array loop',
      limit: 1.3,
    },
    {
      name: 'A tick of 2,000 spawns and 2,000 despawns among 50,000',
      ...(await compare('churn', 75)),
      peerName: 'bare bitECS',
      limit: 1.5,
    },
  ];
}
