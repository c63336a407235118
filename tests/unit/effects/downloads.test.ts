import { tandem } from 'tandem-engine/vite';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { alias, inProject } from '../../../scripts/site-config.js';

/** The project's files from which an example's worker takes any code, and its page before it fetches any half. */
async function filesOf(example) {
  const input = ['main.ts', 'game.ts.worker.js'].map((file) =>
    inProject(`sandbox/examples/${example}/${file}`),
  );
  // The worker is an entry here, so it need not be built a second time.
  const noWorker = {
    name: 'no-worker',
    enforce: 'pre',
    transform: (code) => code.replace(/new URL\("[^"]*\.worker\.js", import\.meta\.url\)/, "''"),
  };
  const { output } = await build({
    ...{ configFile: false, logLevel: 'silent', resolve: { alias }, plugins: [tandem(), noWorker] },
    build: { write: false, minify: false, rolldownOptions: { input } },
  });
  const needed = new Set(output.filter((chunk) => chunk.isEntry));
  for (const { imports } of needed)
    for (const name of imports) needed.add(output.find(({ fileName }) => fileName === name));
  return [...needed]
    .flatMap((chunk) => Object.entries(chunk.modules))
    .flatMap(([id, { renderedLength }]) => (renderedLength ? id.replace(inProject(''), '') : []));
}

const EFFECTS = /src\/.*\/effects\/|assets\/(shader|target)|shaders\/(hooks|bloom|pass|vignette)/;
const SPATIAL =
  /src\/.*\/(meshes|lights|space)\/|assets\/(material|geometry|solids)|shaders\/(mesh|hooks\/mesh)/;

it('a game downloads effects only if it uses them, and a flat one no 3D code with them', async () => {
  const [plain, flat, spatial] = await Promise.all(['shapes', 'reaction-diffusion', 'triangle'].map(filesOf));
  expect(plain.filter((file) => EFFECTS.test(file) || SPATIAL.test(file))).toEqual([]);
  expect(flat.filter((file) => SPATIAL.test(file))).toEqual([]);
  expect(flat.some((file) => EFFECTS.test(file))).toBe(true);
  expect(spatial.some((file) => SPATIAL.test(file))).toBe(true);
}, 60_000);
