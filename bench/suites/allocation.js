const FRAMES = 15;
/** The smaller number of entities in each scene. The larger is ten times that. */
const SCENES = {
  sprites: 500,
  regions: 500,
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
/** Rapier's own bindings allocate for each body, and the UI is written as plain code. These have no limit in the worker. */
const UNLIMITED = ['bodies', 'characters', 'ui'];

async function bytesAFrame({ open, allocation, stepFrames }, scene, count) {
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

const groupOf = (scene, count) => async (tools) => {
  const few = await bytesAFrame(tools, scene, count);
  const many = await bytesAFrame(tools, scene, 10 * count);
  return ['main', 'worker'].map((thread) => ({
    name: `Allocation a frame per entity: ${scene}, ${thread}`,
    unit: 'B',
    ours: (many[thread] - few[thread]) / (9 * count),
    limit: thread === 'worker' && UNLIMITED.includes(scene) ? undefined : BYTES_AN_ENTITY,
  }));
};

export default Object.fromEntries(
  Object.entries(SCENES).map(([scene, count]) => [scene, groupOf(scene, count)]),
);
