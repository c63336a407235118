import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { extensionApi } from './scripts/extension-api-rule.js';

const SIMULATION_ROOMS = ['math', 'frame', 'ecs', 'assets', 'text', 'systems', 'simulation'];
const PAGE_ROOMS = ['math', 'frame', 'formats', 'render', 'workers', 'app'];

/** The other folders that each folder of src may import. */
const MAY_IMPORT = {
  math: [],
  frame: ['math'],
  ecs: ['math', 'frame'],
  assets: ['math', 'frame'],
  text: ['math', 'frame'],
  systems: ['math', 'frame', 'ecs', 'assets', 'text'],
  formats: ['math', 'frame', 'ecs'],
  simulation: [...SIMULATION_ROOMS, 'formats'],
  net: [...SIMULATION_ROOMS, 'formats'],
  server: [...SIMULATION_ROOMS, 'formats', 'net'],
  workers: [...SIMULATION_ROOMS, 'formats', 'net'],
  render: ['math', 'frame'],
  app: PAGE_ROOMS,
  capture: PAGE_ROOMS,
  devtools: [...SIMULATION_ROOMS, ...PAGE_ROOMS],
  testing: [...SIMULATION_ROOMS, 'formats', 'net', 'server'],
  tooling: ['frame'],
};

function restrictImports(files, room, allowed, morePatterns = []) {
  const forbidden = Object.keys(MAY_IMPORT).filter((other) => other !== room && !allowed.includes(other));
  // A path that climbs out of the room has one more "../" than the file has folders within it.
  return [0, 1, 2, 3, 4].map((depth) => ({
    files: [`src/${room}/${'*/'.repeat(depth)}${files}`],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `^(\\.\\./){${depth + 1}}(${[...forbidden, 'entries', 'index'].join('|')})(/|$)`,
              message: `src/${room} may import only: ${allowed.join(', ') || 'nothing'}.`,
            },
            ...morePatterns,
          ],
        },
      ],
    },
  }));
}

const pageEndOnly = { regex: '(game-server|/serve)$', message: "The page must not bundle the worker's end." };

const unportable = (object, names) =>
  names.split(' ').map((property) => ({
    object,
    property,
    message: 'Its result differs between runs or engines. Use world.random, world.time or the portable math.',
  }));

const UNPORTABLE_MATH = [
  ...unportable('Math', 'random sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh'),
  ...unportable('Math', 'pow exp expm1 log log1p log2 log10 cbrt hypot'),
];

export default typescript.config(
  { ignores: ['**/dist', '**/dist-server', '.cache', 'reference', 'manual/.vitepress/.temp'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts', 'sandbox/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  Object.entries(MAY_IMPORT).flatMap(([room, allowed]) =>
    restrictImports('*.ts', room, allowed, ['app', 'capture'].includes(room) ? [pageEndOnly] : []),
  ),
  {
    files: ['src/**/*.ts'],
    plugins: { tandem: { rules: { 'extension-api': extensionApi } } },
    rules: { 'tandem/extension-api': 'error' },
  },
  restrictImports('game-client.ts', 'workers', ['frame'], [pageEndOnly]),
  {
    files: ['sandbox/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '/src/', message: 'Use the public entry points.' }] },
      ],
    },
  },
  {
    files: [...SIMULATION_ROOMS.map((room) => `src/${room}/**/*.ts`), 'sandbox/**/*.ts'],
    ignores: ['**/*.test.ts', 'sandbox/**/{main,server,*.page}.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'navigator',
        'self',
        'performance',
        'Date',
        'Intl',
      ],
      'no-restricted-properties': [
        'error',
        ...UNPORTABLE_MATH,
        ...unportable(
          'mat4',
          'perspective perspectiveNO perspectiveZO fromRotation rotate rotateX rotateY rotateZ',
        ),
        ...unportable('mat4', 'fromXRotation fromYRotation fromZRotation'),
        ...unportable('quat', 'slerp sqlerp setAxisAngle getAxisAngle getAngle fromEuler rotationTo random'),
        ...unportable('quat', 'rotateX rotateY rotateZ exp ln pow'),
        ...unportable('vec3', 'slerp angle rotateX rotateY rotateZ random'),
        ...unportable('vec2', 'rotate angle signedAngle random'),
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector: '[operator=/^\\*\\*=?$/]',
          message: '** differs between engines. Multiply, or use the portable pow.',
        },
      ],
    },
  },
  {
    // These take `vec3` and `quat` from the engine, whose functions are portable, and not from gl-matrix.
    files: ['sandbox/ruins/*.ts'],
    ignores: ['**/main.ts'],
    rules: { 'no-restricted-properties': ['error', ...UNPORTABLE_MATH] },
  },
);
