export default async function ({ open, alternate, threadCost }) {
  const openJob = (job) => open(`pages/systems/?job=${job}&paused`);
  const STEPS = {
    worker: (ticks) => window.app.step(ticks).then(() => window.app.view),
    main: (ticks) => window.stepPeer(ticks),
  };

  /** The milliseconds of a tick: ours in the worker, the peer's on the page's thread, and ours in `others`. */
  async function compare(ticks, job, ...others) {
    const pages = [];
    for (const name of [job, ...others]) pages.push(await openJob(name));
    const sides = [
      [pages[0], 'worker'],
      [pages[0], 'main'],
      ...pages.slice(1).map((page) => [page, 'worker']),
    ];
    const results = [];
    const times = await alternate(
      7,
      ...sides.map(([page, thread], side) => async () => {
        const work = async () => (results[side] = await page.evaluate(STEPS[thread], ticks));
        return (await threadCost(page, work))[thread] / ticks;
      }),
    );
    for (const page of pages) await page.close();
    if (results[0] !== results[1])
      throw new Error(`The sides of "${job}" came to ${results[0]} and ${results[1]}.`);
    return times;
  }

  const [tick, bareLoop, idleTick] = await compare(1000, 'loop', 'idle');
  const [churn, bareChurn] = await compare(75, 'churn');
  const loop = { unit: 'ms', peer: bareLoop, peerName: 'a bare typed-array loop' };
  return [
    {
      name: 'What a system over 100,000 entities adds to a tick',
      ours: tick - idleTick,
      ...loop,
      limit: 1.4,
    },
    { name: 'The whole of that tick', ours: tick, ...loop },
    {
      name: 'A tick of 2,000 spawns and 2,000 despawns among 50,000',
      unit: 'ms',
      ours: churn,
      peer: bareChurn,
      peerName: 'bare bitECS',
      limit: 1.5,
    },
  ];
}
