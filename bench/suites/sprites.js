import { SIZE, SPRITES, TEXTURES, cornerOf, texel } from '../pages/many-textures/scene.js';

const query = (sprites) => `?sprites=${sprites}&textures=8`;
// 100,000 squares of 16 pixels, placed at random on 480,000, cover 1 - e^(-10/3) = 96% of them.
const SCENE = { ink: [0.93, 0.98], colors: [8, 8] };
const FRAMES = { frames: 60, warmUp: 30 };
const PEERS = [
  { peerName: 'PixiJS Sprite', path: 'pages/pixi-sprites/', limit: 1 / 10 },
  { peerName: 'Phaser Image', path: 'pages/phaser-sprites/', limit: 1 / 10 },
  { peerName: 'PixiJS ParticleContainer', path: 'pages/pixi-particles/', limit: 1 / 2 },
];

const both = ({ main, worker }) => main + worker;

async function moving({ open, alternate, wantsPeer, whileDrawing, frameTimes, tickCost, memory }) {
  const measure = (path, more) => async () => {
    const page = await open(path + query(100_000));
    const times = await whileDrawing(page, SCENE, () => frameTimes(page, FRAMES));
    const tick = await more?.(page);
    const megabytes = both(await memory(page));
    await page.close();
    return { ...times, tick, megabytes };
  };
  const peers = PEERS.filter(({ peerName }) => wantsPeer(peerName));
  const [ours, ...theirs] = await alternate(
    3,
    measure('sandbox/stress/', (page) => tickCost(page, { frames: 12, warmUp: 2 })),
    ...peers.map(({ path }) => measure(path)),
  );
  const row = (what, unit, value) => ({
    name: `100,000 moving sprites, 8 textures: ${what}`,
    unit,
    ours: value,
  });
  const pixi = theirs[peers.indexOf(PEERS[0])];
  const toPixi = (key, limit) => pixi && { peer: pixi[key], peerName: PEERS[0].peerName, limit };
  const main = row('main-thread CPU a frame', 'ms', ours.main);
  return [
    ...(peers.length
      ? peers.map(({ peerName, limit }, i) => ({ ...main, peer: theirs[i].main, peerName, limit }))
      : [main]),
    // Stepping wakes the main thread twice for each draw, so its share is taken from the running game.
    {
      ...row('CPU of both threads for one tick and one frame', 'ms', ours.main + ours.tick.worker),
      ...toPixi('main', 0.4),
    },
    row("the worker's part of that", 'ms', ours.tick.worker),
    { ...row('whole frame on SwiftShader, by the clock', 'ms', ours.wall), ...toPixi('wall', 0.9) },
    { ...row('heaps and buffers of both threads', 'MB', ours.megabytes), ...toPixi('megabytes', 0.6) },
  ];
}

/** Steps a paused page, so that every frame has exactly one tick. */
function stepped({ open, whileDrawing, tickCost, memory }, path, scene, options) {
  return async () => {
    const page = await open(`${path}&paused`);
    const cost = await whileDrawing(page, scene, () => tickCost(page, options));
    const uploaded = await page.evaluate(() => window.app.stats.uploadedBytes / 1000);
    const megabytes = both(await memory(page));
    await page.close();
    return { ...cost, uploaded, megabytes };
  };
}

async function million(tools) {
  const [large, small] = await tools.alternate(
    1,
    stepped(tools, `sandbox/stress/${query(1e6)}`, { ...SCENE, ink: [0.999, 1] }, { frames: 6, warmUp: 5 }),
    stepped(tools, `sandbox/stress/${query(1e5)}`, SCENE, { frames: 15, warmUp: 10 }),
  );
  const row = (what, unit, of) => ({
    name: `1,000,000 moving sprites: ${what}`,
    ...{ unit, ours: of(large), peer: of(small), peerName: '100,000', limit: 12 },
  });
  return [
    row('CPU of both threads for one tick and one frame', 'ms', both),
    row('heaps and buffers of both threads', 'MB', ({ megabytes }) => megabytes),
  ];
}

async function tagged(tools) {
  // Work this small is slow to be compiled, and the check of columns takes 24 ticks to go round.
  const options = { frames: 48, warmUp: 96 };
  const [still, movers, all] = await tools.alternate(
    3,
    stepped(tools, 'pages/static-sprites/?', SCENE, options),
    // 100 squares of 16 pixels cover 0.3%.
    stepped(tools, `sandbox/stress/${query(100)}`, { ...SCENE, ink: [0.001, 0.005] }, options),
    stepped(tools, `sandbox/stress/${query(100_100)}`, SCENE, { frames: 25, warmUp: 15 }),
  );
  const row = (what, unit, key, peer, peerName, limit) => ({
    name: `100,000 static sprites and 100 moving: ${what}`,
    ...{ unit, ours: still[key], peer: peer[key], peerName, limit },
  });
  return [
    row('upload a frame', 'kB', 'uploaded', all, 'all moving', 1 / 10),
    row('worker CPU for one tick and one frame', 'ms', 'worker', movers, 'the movers alone', 1.2),
  ];
}

/** Counts the real calls, rather than trusting the engine's own figure. */
function countDraws() {
  const gl = window.app.canvas.getContext('webgl2');
  let draws = 0;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = gl[name].bind(gl);
    gl[name] = (...args) => {
      draws++;
      draw(...args);
    };
  }
  window.app.redraw();
  return draws;
}

async function textures({ open, screenshot }) {
  const page = await open('pages/many-textures/?paused');
  const draws = await page.evaluate(countDraws);
  const { width, height, data } = await screenshot(page);
  await page.close();
  const expected = new Uint8Array(width * height * 4).map((_, i) => (i % 4 === 3 ? 255 : 0));
  for (let i = 0; i < SPRITES; i++) {
    const corner = cornerOf(i);
    for (let y = 0; y < SIZE; y++)
      for (let x = 0; x < SIZE; x++)
        expected.set(texel(i % TEXTURES, x, y), ((corner.y + y) * width + corner.x + x) * 4);
  }
  let wrong = 0;
  for (let i = 0; i < data.length; i += 4)
    if ([0, 1, 2].some((channel) => Math.abs(data[i + channel] - expected[i + channel]) > 1)) wrong++;
  const name = '10,000 sprites over 64 small textures, interleaved';
  return [
    { name: `${name}: draw calls`, unit: 'calls', ours: draws, limit: 2 },
    { name: `${name}: difference from the expected picture`, unit: 'pixels', ours: wrong, limit: 0 },
  ];
}

export default { moving, million, static: tagged, textures };
