import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tandem } from 'tandem-engine/vite';
import { build, createLogger } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { alias, inProject } from '../../../scripts/site-config.js';

/** The files of a minified build of a page that starts this worker. */
async function buildWorker(worker, files = {}, customLogger?) {
  mkdirSync(inProject('.cache'), { recursive: true });
  const root = mkdtempSync(inProject('.cache/build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const input = join(root, 'main.js');
  writeFileSync(
    input,
    "import 'tandem-engine'; new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });",
  );
  writeFileSync(join(root, 'worker.js'), worker);
  writeFileSync(join(root, 'other.js'), 'export function steer(world) { world.other(); }');
  for (const [name, code] of Object.entries(files)) writeFileSync(join(root, name), code);
  const { output } = await build({
    ...{ root, configFile: false, logLevel: 'silent', resolve: { alias }, plugins: [tandem()] },
    ...(customLogger && { customLogger, logLevel: 'warn' }),
    build: { write: false, rolldownOptions: { input } },
  });
  return output;
}

test("a build keeps the names of a game's functions", async () => {
  const files = await buildWorker(`
    import 'tandem-engine';
    import { steer as other } from './other.js';
    function steer(world) { world.steer(); }
    const fall = (world) => world.fall();
    const chasing = (speed) => function chase(world) { world.chase(speed); };
    report([steer, other, fall, chasing(1)]);`);
  let names;
  const { source } = files.find(({ fileName }) => fileName.includes('worker'));
  new Function('report', source)((systems) => (names = systems.map(({ name }) => name)));
  expect(names).toEqual(['steer', 'steer', 'fall', 'chase']);
  expect(files.filter(({ fileName }) => fileName.endsWith('.wasm'))).toEqual([]);
});

test('a build with a font has the shaper that the font may need', async () => {
  const files = await buildWorker("import { font } from 'tandem-engine'; report(font('a.ttf'));");
  expect(files.filter(({ fileName }) => /harfbuzz.*\.wasm$/.test(fileName))).toHaveLength(1);
});

test("a page that imports a font is not warned about the shaper's code for Node", async () => {
  // Vite warns only in production.
  vi.stubEnv('NODE_ENV', 'production');
  onTestFinished(() => void vi.unstubAllEnvs());
  const warnings: string[] = [];
  const logger = { ...createLogger('silent'), warn: (message) => void warnings.push(message) };
  await buildWorker(
    '',
    { 'main.js': "import { font } from 'tandem-engine'; report(font('a.ttf')); import('node:os');" },
    logger,
  );
  expect(warnings.filter((text) => text.includes('externalized'))).toEqual([
    expect.stringContaining('node:os'),
  ]);
});

test.each([
  ['the engine', "import { serve } from 'tandem-engine/worker'; serve(game);", {}],
  [
    "what the worker's script exports",
    "export const level = Math.random(); import('./lazy.js').then(report);",
    { 'lazy.js': "import { level } from './worker.js'; export const next = level + 1;" },
  ],
])(
  "no lazy chunk imports a worker's entry to get %s, since WebKit would run it again",
  async (_, worker, more) => {
    const [page, ...others] = await buildWorker(worker, more);
    const [entry] = /worker-[\w-]+\.js/.exec(page.code);
    const scripts = others.filter(({ fileName }) => fileName.endsWith('.js'));
    expect(scripts.some(({ source }) => source.includes('import('))).toBe(true);
    expect(scripts.filter(({ source }) => source.includes(entry)).map(({ fileName }) => fileName)).toEqual(
      [],
    );
  },
);

test('a worker with no lazy chunks stays one file, also in a package without side effects', async () => {
  const worker =
    "import { Sprite, math } from 'tandem-engine'; import { steer } from './other.js'; report(steer, Sprite, math);";
  const files = await buildWorker(worker, {
    'package.json': '{ "sideEffects": false }',
  });
  const scripts = files.filter(({ type, fileName }) => type === 'asset' && fileName.endsWith('.js'));
  expect(scripts.map(({ source }) => source)).toEqual([expect.stringContaining('report(')]);
});

test('a page and its worker each start with one chunk of the engine, which leaves out the lazy parts', async () => {
  const files = await buildWorker("import { serve } from 'tandem-engine/worker'; serve(game);", {
    'main.js': `import { start } from 'tandem-engine/page';
      start({ worker: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }) });`,
  });
  const codeOf = (name) => {
    const file = files.find(({ fileName }) => fileName.includes(name));
    return file.code ?? file.source;
  };
  const withImports = (name) => [
    name,
    ...[...codeOf(name).matchAll(/(?:from|import) ?"\.\/([^"]+)"/g)].flatMap(([, next]) => withImports(next)),
  ];
  for (const entry of ['/main-', '/worker-']) {
    const [chunk, ...others] = new Set(
      withImports(entry)
        .slice(1)
        .filter((name) => !/runtime|preload/.test(name)),
    );
    expect([chunk, others]).toEqual([expect.stringMatching(/^tandem-/), []]);
    expect(codeOf(chunk)).toMatch(/import\(.\.\/(local-part|gamepads)-/);
  }
});
