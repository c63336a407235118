const FRAMES = 15;
/** The smaller number of entities in each scene. The larger is ten times that. */
const SCENES = {
  sprites: 500,
  children: 500,
  text: 200,
  meshes: 200,
  collision: 500,
  tweens: 200,
  pointing: 500,
  ui: 40,
  bodies: 200,
  characters: 20,
};
/** The smallest object is 12 bytes, so one for each entity comes to more than this. */
const BYTES_AN_ENTITY = 4;

/** In the worker, a widget still allocates some fractions, and a character its casts' results. */
const WITHOUT_LIMIT = ['ui', 'characters'];

export default async function ({ open, allocation, stepFrames }) {
  async function bytesAFrame(scene, count) {
    const page = await open(`pages/steady/?scene=${scene}&count=${count}&paused`);
    await page.mouse.move(100, 75);
    // Until it is optimised, code allocates every number that it works out.
    await page.evaluate(() => window.app.step(600));
    await stepFrames(page, 2 * FRAMES);
    // A round in which the compiler is still at work is not the steady state, so the least counts.
    const rounds = [];
    for (let i = 0; i < 3; i++) rounds.push(await allocation(page, () => stepFrames(page, FRAMES)));
    await page.close();
    const least = (thread) => Math.min(...rounds.map((bytes) => bytes[thread])) / FRAMES;
    return { main: least('main'), worker: least('worker') };
  }

  const rows = [];
  for (const [scene, count] of Object.entries(SCENES)) {
    const [few, many] = [await bytesAFrame(scene, count), await bytesAFrame(scene, 10 * count)];
    for (const thread of ['main', 'worker']) {
      const [small, large] = [few, many].map((bytes) => (bytes[thread] / 1000).toFixed(1));
      rows.push({
        name: `Allocation a frame for each further entity, ${thread}: ${scene} (${small} kB for ${count}, ${large} kB for ${10 * count})`,
        unit: 'B',
        ours: (many[thread] - few[thread]) / (9 * count),
        limit: thread === 'worker' && WITHOUT_LIMIT.includes(scene) ? undefined : BYTES_AN_ENTITY,
      });
    }
  }
  return rows;
}
