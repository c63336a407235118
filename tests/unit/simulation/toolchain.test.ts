import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ESLint } from 'eslint';
import ts from 'typescript';
import { build } from 'vite';
import { describe, expect, test } from 'vitest';
import { alias } from '../../../scripts/site-config.js';

const here = import.meta.dirname;
const root = join(here, '../../..');

test('a typical game compiles, and misspelt names and wrong kinds do not', () => {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const file = join(here, 'typed-game.ts');
  const program = ts.createProgram([file], options);
  const source = program.getSourceFile(file);
  const problems = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  expect(ts.formatDiagnostics(problems, ts.createCompilerHost(options))).toBe('');
});

test('a game imports and steps in plain Node with no DOM, timer or worker', async () => {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    ssr: { noExternal: true },
    // Without tree shaking, everything that the entries import gets to run.
    build: {
      ssr: join(here, 'plain-node.ts'),
      write: false,
      rolldownOptions: { treeshake: false, output: { codeSplitting: false } },
    },
  });
  const absent = [
    'setTimeout',
    'setInterval',
    'setImmediate',
    'performance',
    'navigator',
    'MessageChannel',
    'Worker',
  ];
  const input = `for (const name of ${JSON.stringify(absent)}) delete globalThis[name];\n${output[0].code}`;
  expect(
    execFileSync(process.execPath, ['--input-type=module'], { input, cwd: root, encoding: 'utf8' }),
  ).toBe('30');
});

describe('the linter', () => {
  const eslint = new ESLint({ cwd: root });
  async function restrictions(filePath, code) {
    const [{ messages }] = await eslint.lintText(code, { filePath });
    return messages
      .filter(({ ruleId, fatal }) => fatal || ruleId?.startsWith('no-restricted'))
      .map(({ ruleId }) => ruleId);
  }

  test.each([
    ['src/systems/core/a.ts', "import '../ui/plugin';", 'must not import the feature'],
    ['src/app/a.ts', "import('./extras/storage');", 'must not import the feature'],
    [
      'src/render/core/a.ts',
      "export { a } from '../../frame/features/meshes';",
      'must not import the feature',
    ],
    ['src/systems/ui/a.ts', "import { Storage } from '../../ecs/storage';", 'Storage is not public'],
    ['src/systems/ui/a.ts', 'world.storage.entities;', 'extension API'],
    ['src/systems/ui/a.ts', 'world.input.readsWheel = true;', '"readsWheel" is @internal'],
    ['src/app/extras/a.ts', 'const { session } = app;', '"session" is @internal'],
    [
      'src/systems/ui/a.ts',
      "import { Assets } from '../core/assets/assets'; new Assets();",
      '"new Assets" is @internal',
    ],
    ['src/entries/extend.ts', "export * from '../systems/2d/quads/line';", 'must not import the feature'],
    ['src/systems/audio/a.ts', "import '../scenes/state';", 'audio does not build on scenes'],
    ['src/systems/3d/space/a.ts', "import '../queries';", '3d/space does not build on 3d/queries'],
    ['src/render/2d/lights/a.ts', "import '../../effects/target';", '2d/lights does not build on effects'],
  ])('keeps the kernel and its features apart in %s: %s', async (filePath, code, message) => {
    const [{ messages }] = await eslint.lintText(code, { filePath });
    expect(messages.map(({ message }) => message)).toContainEqual(expect.stringContaining(message));
  });

  test.each([
    ['src/math/a.ts', "import '../ecs/world';", 'imports'],
    ['src/ecs/a.ts', "export * from '../systems/world';", 'imports'],
    ['src/systems/core/input/a.ts', "import '../../../render/core/batcher';", 'imports'],
    ['src/systems/a.ts', "import '../index';", 'imports'],
    ['src/render/a.ts', "import '../ecs/world';", 'imports'],
    ['src/app/a.ts', "import '../workers/game-server';", 'imports'],
    ['src/workers/game-client.ts', "import '../simulation/game';", 'imports'],
    ['sandbox/pong/a.ts', "import '../../src/ecs/world';", 'imports'],
    ['src/systems/core/input/a.ts', 'Math.sin(1);', 'properties'],
    ['src/ecs/a.ts', 'const { pow } = Math;', 'properties'],
    ['src/frame/a.ts', 'mat4.perspective();', 'properties'],
    ['sandbox/pong/a.ts', 'Math.random();', 'properties'],
    ['src/math/a.ts', 'let a = 2 ** 0.5;', 'syntax'],
    ['sandbox/pong/a.ts', 'a **= 2;', 'syntax'],
    ['src/simulation/a.ts', 'Date.now();', 'globals'],
    ['src/assets/a.ts', 'document.title;', 'globals'],
  ])('refuses in %s: %s', async (file, code, rule) =>
    expect(await restrictions(file, code)).toEqual([`no-restricted-${rule}`]),
  );

  test.each([
    ['src/systems/core/input/a.ts', "import '../../ecs/world'; Math.sqrt(2);"],
    ['src/render/a.ts', 'Math.sin(performance.now());'],
  ])('allows in %s: %s', async (file, code) => expect(await restrictions(file, code)).toEqual([]));
});
