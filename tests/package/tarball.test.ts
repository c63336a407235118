import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { publint } from 'publint';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { openWebKit } from '../../scripts/other-browsers.js';
import { filesIn, inProject } from '../../scripts/site-config.js';
import { startServer } from '../support/servers';
import { screenshot } from '../support/site';
import { run, serve, temporaryFolder } from './commands';
import { addScene, expectScene, useVisits } from './visits';

const folder = temporaryFolder();
/** Has the tarball installed, and nothing else. */
const bare = join(folder, 'bare');
const installed = join(bare, 'node_modules/tandem-engine');
/** Made by `tandem create`, and then moved. */
const starter = join(folder, 'starter');
const ODD_NAME = `Zoë's <b> & $& Game`;
const { visit, visitBuild } = useVisits();
const read = (...path) => readFileSync(join(...path), 'utf8');
const filesUnder = (root, pattern) =>
  readdirSync(root, { recursive: true }).flatMap((path) => (pattern.test(path) ? join(root, path) : []));

beforeAll(async () => {
  mkdirSync(bare);
  await run('npm pack', inProject(''), { npm_config_pack_destination: bare });
  writeFileSync(join(bare, 'package.json'), '{ "type": "module" }');
  const tarball = `tandem-engine-${manifest.version}.tgz`;
  await run(`npm install ./${tarball}`, bare);
  rmSync(join(bare, tarball));

  mkdirSync(join(bare, ODD_NAME));
  await run('npx --no tandem create .', join(bare, ODD_NAME));
  renameSync(join(bare, ODD_NAME), starter);
  await run('npm install', starter);
  addScene(join(starter, 'scene'));
}, 600_000);

describe('the package', () => {
  test('is clean under publint', async () => {
    const { messages } = await publint({ pkgDir: installed, pack: false, strict: true, level: 'suggestion' });
    expect(messages).toEqual([]);
  });

  test('exports every entry point', () => {
    const entries = filesIn('src/entries', /\.ts$/).map((path) =>
      path.replaceAll('\\', '/').replace(/.*\/src\/entries(.*)\.ts/, '.$1'),
    );
    expect(Object.keys(manifest.exports).sort()).toEqual(['.', './package.json', ...entries].sort());
  });

  test('holds the sources that its maps name', () => {
    const sources = filesUnder(join(installed, 'dist'), /\.map$/).flatMap((map) => {
      const { sources, sourcesContent } = JSON.parse(read(map));
      return sources.map((path, i) => ({ path: join(dirname(map), path), text: sourcesContent?.[i] }));
    });
    // One map for its code, and one for its types.
    expect(sources.filter(({ path }) => path === join(installed, 'src/ecs/world.ts'))).toHaveLength(2);
    expect(sources.filter(({ path, text }) => typeof text !== 'string' && !existsSync(path))).toEqual([]);
  });

  test.each([
    ['bundler', 'esnext'],
    ['nodenext', 'nodenext'],
  ])('has sound types under %s resolution, without its optional peers', async (resolution, module) => {
    expect(existsSync(join(bare, 'node_modules/@dimforge'))).toBe(false);
    const needPeers = /physics|vite|package\.json/;
    const entries = Object.keys(manifest.exports).filter((entry) => !needPeers.test(entry));
    const code = [
      ...entries.map((entry, i) => `export * as entry${i} from 'tandem-engine${entry.slice(1)}';`),
      "import { Circle } from 'tandem-engine';",
      '// @ts-expect-error: the types have not decayed to any',
      "Circle({ radius: 'big' });",
    ];
    writeFileSync(join(bare, 'use.ts'), code.join('\n'));
    const options = `--noEmit --strict --skipDefaultLibCheck --module ${module} --moduleResolution ${resolution}`;
    expect(await run(`node ../starter/node_modules/typescript/bin/tsc ${options} use.ts`, bare)).toBe('');
  });

  test('gives a game with a sprite, text and a lit mesh that builds, and runs in an iframe', async () => {
    // Without the plugin, the build names it.
    await expect(run('npx vite build scene', starter)).rejects.toThrow(
      'add tandem() from tandem-engine/vite',
    );
    await run('npx vite build scene --config vite.config.ts', starter);
    await expectScene(await visitBuild(starter, 'scene/dist'));
  });
});

describe('the starter', () => {
  /** Where the ship's white hull is across the picture, from 0 to 1. */
  async function shipPlace(page) {
    const { at, width, height } = await screenshot(page);
    const row = Array.from({ length: width }, (_, x) => `${at(x, Math.round(height * 0.855))}`);
    return row.includes('242,246,255') ? row.indexOf('242,246,255') / width : NaN;
  }

  test('has a valid name, and its own copy of the engine', () => {
    expect(JSON.parse(read(starter, 'package.json'))).toMatchObject({
      name: 'zoes-b-game',
      dependencies: { 'tandem-engine': `file:vendor/tandem-engine-${manifest.version}.tgz` },
    });
    expect(read(starter, '.gitignore')).toContain('node_modules');
  });

  test("passes its tests, and the scene's", async () => {
    expect(await run('npm test', starter)).toMatch(/Test Files +2 passed/);
  });

  test('plays by keyboard on a cold dev server, with hot reload and the inspector', async () => {
    const { url, output } = await serve(starter);
    const { page, expectClean } = await visit(url);
    expect(await page.title()).toBe(ODD_NAME);
    await expect.poll(() => shipPlace(page)).toBeCloseTo(0.5, 1);
    await page.keyboard.down('ArrowRight');
    await expect.poll(() => shipPlace(page)).toBeGreaterThan(0.9);

    // With its speed reversed, the key that is still held takes the ship to the other side.
    const code = read(starter, 'src/game.ts');
    try {
      writeFileSync(join(starter, 'src/game.ts'), code.replace('SHIP_SPEED = ', 'SHIP_SPEED = -'));
      await expect.poll(() => shipPlace(page)).toBeLessThan(0.1);
    } finally {
      writeFileSync(join(starter, 'src/game.ts'), code);
    }
    await page.keyboard.press('Backquote');
    await page.getByText('Entities').first().waitFor();

    // The tutorial's last step imports an entry that the project did not use when the dev server started.
    writeFileSync(
      join(starter, 'src/late.js'),
      "export const capture = await import('tandem-engine/capture');",
    );
    onTestFinished(() => rmSync(join(starter, 'src/late.js')));
    expect(
      await page.evaluate("import('/src/late.js').then(({ capture }) => typeof capture.renderVideo)"),
    ).toBe('function');
    expectClean();
    await page.close();

    await expectScene(await visit(`${url}scene/`));
    expect(output()).not.toMatch(/reload|error|warn/i);
  });

  test('type-checks and builds, without what it does not use, and plays by touch in an iframe', async () => {
    expect(await run('npm run build', starter)).not.toMatch(/warn|externalized/i);
    const notices = read(starter, 'dist/licenses.txt');
    // Of these, bitECS and the font are only in the worker.
    expect(notices).toMatch(/^tandem-engine \S+ \(MIT\)$/m);
    expect(notices).toMatch(/^bitecs \S+ \(MPL-2.0\)\nSource: .*\n\nMozilla Public License/m);
    expect(notices).toMatch(/The Inter Project Authors[^]*SIL OPEN FONT LICENSE/);
    expect(notices).toMatch(/^opentype\.js.*\(MIT\)$/m);
    expect(notices).toContain('Old MIT');
    expect(notices).not.toMatch(/^(lil-gui|mediabunny|@gltf-transform|@ffmpeg|@dimforge)/m);

    const { page, expectClean } = await visitBuild(starter, 'dist', { hasTouch: true });
    await expect.poll(() => shipPlace(page)).toBeCloseTo(0.5, 1);
    const screen = await page.context().newCDPSession(page);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 72, y: 200 }] });
    await expect.poll(() => shipPlace(page)).toBeCloseTo(0.2, 1);
    expectClean();
  });
});

test('an online starter plays between two pages, under the dev server and from its build', async () => {
  const project = join(folder, 'together');
  await run('npx --no tandem create --online ../together', bare);
  await run('npm install', project);
  expect(await run('npm test', project)).toMatch(/Tests +3 passed/);
  expect(await run('npm run build', project)).not.toMatch(/warn|externalized/i);

  async function expectTwoPlayers(url, { meanwhile, afterwards }) {
    const first = await visit(url);
    await first.page.waitForURL(/room=/);
    // One's own ship is white, and another's is tinted.
    const hulls = async ({ page }) => {
      const { at, width, height } = await screenshot(page);
      const row = Array.from({ length: width }, (_, x) => `${at(x, Math.round(height * 0.855))}`);
      return ['242,246,255', '242,151,107'].map(
        (color) => Math.sign(row.indexOf(color) - width / 2) * row.includes(color),
      );
    };
    await first.page.keyboard.down('ArrowLeft');
    await expect.poll(async () => (await hulls(first))[0]).not.toBe(-0);
    meanwhile?.();
    const second = await visit(first.page.url());
    await expect
      .poll(
        async () => (
          await first.page.keyboard.down('ArrowLeft'),
          await second.page.keyboard.down('ArrowRight'),
          hulls(second)
        ),
      )
      .toEqual([1, -1]);
    expect([first.errors, second.errors]).toEqual([[], []]);
    await afterwards([first, second]);
    for (const { page } of [first, second]) await page.close();
  }

  const main = join(project, 'src/main.ts');
  writeFileSync(main, `${read(main)}Object.assign(window, { app });`);
  const dev = await serve(project);
  await expectTwoPlayers(dev.url, {
    // A file that the game does not use leaves the match alone.
    meanwhile: () => writeFileSync(join(project, 'results.json'), '[]'),
    async afterwards(visits) {
      for (const file of ['game.ts', 'server.ts'].map((name) => join(project, 'src', name))) {
        const reloads = visits.map(({ page }) => page.waitForEvent('load'));
        writeFileSync(file, `${read(file)}// Saved\n`);
        await Promise.all(reloads);
        for (const { page, errors } of visits) {
          await page.waitForFunction(() => ['playing', 'ended'].includes(window.app?.net.status));
          expect(errors).toEqual([]);
        }
      }
    },
  });
  expect(dev.output().replace(/.*\(ssr\) page reload.*/g, '')).not.toMatch(/reload|error|warn/i);

  const built = await startServer('dist-server/server.js', { cwd: project });
  await expectTwoPlayers(built.url, {
    async afterwards(visits) {
      expect(await built.kill('SIGTERM')).toEqual([0, null]);
      for (const { errors } of visits)
        await expect.poll(() => `${errors}`).toContain('The server has been stopped');
    },
  });
}, 400_000);

describe.each([7, 8])('a game built by Vite %i', (major) => {
  const project = join(folder, `vite-${major}`);
  // Each project has one of the two Rapiers, and must do without the other.
  const [rapier, otherPhysics] = major === 7 ? ['2d', /3d\/physics/] : ['3d', /(\.|tiled)\/physics/];
  const PEERS = ['@ffmpeg/core', `@dimforge/rapier${rapier}-deterministic-compat`];

  beforeAll(async () => {
    addScene(project);
    const engine = `file:../starter/vendor/tandem-engine-${manifest.version}.tgz`;
    const dependencies = {
      'tandem-engine': engine,
      vite: `^${major}`,
      ...Object.fromEntries(PEERS.map((name) => [name, manifest.devDependencies[name]])),
    };
    writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module', dependencies }));
    writeFileSync(join(project, 'vite.config.ts'), read(starter, 'vite.config.ts'));
    cpSync(join(import.meta.dirname, 'video.ts'), join(project, 'video.ts'));
    // The scene has a worker file and lists its renderer, as for another bundler. Here the plugin sees to both.
    rmSync(join(project, 'game.worker.ts'));
    const page = read(project, 'main.ts').replace(/^.*(meshRenderer|new Worker).*\n/gm, '');
    writeFileSync(
      join(project, 'main.ts'),
      `${page}Object.assign(window, { loadVideo: () => import('./video') });`,
    );
    await run('npm install', project);
    await run('npx vite build', project);
  }, 600_000);

  test('draws in Chromium', async () => expectScene(await visitBuild(project, 'dist')));

  test('draws under the dev server, on a cold cache, and any entry can then be imported without a reload', async () => {
    const { url, output } = await serve(project);
    const visited = await visit(url);
    await expectScene(visited);

    const imports = Object.keys(manifest.exports)
      .filter((entry) => !/server|testing|vite|package\.json/.test(entry) && !otherPhysics.test(entry))
      .map((entry) => `import 'tandem-engine${entry.slice(1)}';`);
    writeFileSync(join(project, 'late.js'), imports.join('\n'));
    await visited.page.evaluate("import('/late.js').then(() => {})");
    visited.expectClean();
    expect(output()).not.toMatch(/reload|optimized|error/i);
  });

  async function openInWebKit() {
    const { evaluate, close } = await openWebKit((await serve(project, 'preview')).url);
    onTestFinished(close);
    await expect.poll(() => evaluate(() => document.body.dataset.state)).toBe('ready');
    return evaluate;
  }

  // This takes a second worker for the game, the worker for pictures, and ffmpeg's.
  test('renders a GIF in WebKit', async () => {
    const evaluate = await openInWebKit();
    const gif = await evaluate(async () => {
      await window.app.step(6);
      const { blob, frames } = await (await window.loadVideo()).renderGif(window.app);
      return { frames, signature: await blob.slice(0, 6).text() };
    });
    expect(gif).toEqual({ frames: 2, signature: 'GIF89a' });
  });

  test('saves, loads, seeks and replays in WebKit', async () => {
    const evaluate = await openInWebKit();
    const [saved, ...others] = await evaluate(async () => {
      const { app } = window;
      await app.step(5);
      const [hashes, save, replay] = [[await app.hash()], await app.save(), await app.saveReplay()];
      for (const goBack of [
        () => app.seek(5),
        () => app.load(save),
        () => app.playReplay(replay, { paused: true }).then(() => app.step(5)),
      ]) {
        await app.step(5);
        await goBack();
        hashes.push(await app.hash());
      }
      return hashes;
    });
    expect(others).toEqual([saved, saved, saved]);
  });
});
