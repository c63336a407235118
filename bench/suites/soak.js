const TICKS = 200_000;
/** By then every scene has been compiled, and every cache has had its fill. */
const SETTLED = 40_000;
const TICKS_A_FRAME = 200;

/** Runs in the page before its own scripts. */
function countResources() {
  window.counts = { gpuObjects: 0, soundsPlayed: 0 };
  const gl = WebGL2RenderingContext.prototype;
  const live = new WeakSet();
  for (const kind of 'Buffer Texture Framebuffer Renderbuffer VertexArray Program Shader Sampler Query'.split(
    ' ',
  )) {
    const { [`create${kind}`]: create, [`delete${kind}`]: remove } = gl;
    gl[`create${kind}`] = function (...args) {
      const made = create.apply(this, args);
      live.add(made);
      window.counts.gpuObjects++;
      return made;
    };
    gl[`delete${kind}`] = function (object) {
      if (live.delete(object)) window.counts.gpuObjects--;
      remove.call(this, object);
    };
  }
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    window.counts.soundsPlayed++;
    start.apply(this, args);
  };
}

/** Runs in the page. It stops as the gallery opens, so that every sample finds the same scene. */
async function playTo([tick, stride]) {
  const { app } = window;
  for (let frame = 0; app.stats.tick < tick; frame++) {
    await app.step(stride);
    if (frame % 10) continue;
    // Only a running game is heard.
    app.resume();
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  }
  while (app.view.scene !== 'level') await app.step(stride / 2);
  while (app.view.scene !== 'gallery') await app.step(stride / 2);
  await app.step(1);
}

export default async function ({ open, memory, threadsOf, inkShare }) {
  const page = await open('pages/soak/', { prepare: (page) => page.addInitScript(countResources) });
  // Unlocks sound, and leaves a pointer over the menu.
  await page.mouse.click(100, 75);

  async function sampleAt(tick) {
    await page.evaluate(playTo, [tick, TICKS_A_FRAME]);
    if (!(await inkShare(page))) throw new Error(`The soak drew nothing at tick ${tick}.`);
    const heaps = await memory(page);
    const { metrics } = await (await threadsOf(page)).main('Performance.getMetrics');
    const own = await page.evaluate(() => ({ ...window.counts, ...window.app.view }));
    return { ...heaps, ...own, ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])) };
  }

  const [early, late] = [await sampleAt(SETTLED), await sampleAt(TICKS)];
  await page.close();
  if (late.soundsPlayed === early.soundsPlayed) throw new Error('The soak played no sound.');
  const row = (what, key, unit, limit) => ({
    name: `Growth from tick 40,000 to 200,000, over ${late.visits - early.visits} scenes: ${what}, from ${+early[key].toFixed(1)}`,
    unit,
    ours: late[key] - early[key],
    limit,
  });
  return [
    // The replay's log is meant to grow, by a hash every four seconds, and rare code is still being compiled.
    row("the main thread's heap and buffers", 'main', 'MB', 0.6),
    // Keyframes, too, are meant to grow, up to 8 MB.
    row("the worker's heap and buffers", 'worker', 'MB', 2 + 8),
    row('GPU objects', 'gpuObjects', 'objects', 0),
    row('event listeners', 'JSEventListeners', 'listeners', 0),
    row('DOM nodes', 'Nodes', 'nodes', 0),
  ];
}
