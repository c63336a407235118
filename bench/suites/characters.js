const SCENE = { ink: [0.1, 0.5], colors: [100, Infinity] };
const FRAMES = { frames: 40, warmUp: 40 };

export default async function ({ open, alternate, whileDrawing, frameCost, tickCost }) {
  const measure = (path, more) => async () => {
    const page = await open(path);
    const main = await whileDrawing(page, SCENE, () => frameCost(page, FRAMES));
    const tick = await more?.(page);
    await page.close();
    return { main, worker: tick?.worker ?? 0 };
  };
  const [ours, theirs] = await alternate(
    3,
    measure('pages/characters/', (page) => tickCost(page, { frames: 40, warmUp: 5 })),
    measure('pages/three-characters/'),
  );
  const row = (what, value, limit) => ({
    name: `200 characters of 22 bones, each blending two clips: ${what}`,
    unit: 'ms',
    ours: value,
    peer: theirs.main,
    peerName: 'three.js AnimationMixer',
    limit,
  });
  return [
    row('main-thread CPU a frame', ours.main, 0.1),
    row('CPU of both threads for one tick and one frame', ours.main + ours.worker, 0.6),
  ];
}
