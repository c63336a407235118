import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type UserConfig, defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

const here = (path: string): string => join(import.meta.dirname, path);

function filesIn(folder: string, pattern: RegExp): string[] {
  const paths = readdirSync(here(folder), { recursive: true, encoding: 'utf8' });
  return paths
    .filter((path) => pattern.test(path) && !path.startsWith('dist'))
    .map((path) => here(join(folder, path)));
}

/** The sandbox and the tests import the package by name, as users do. */
export const alias = [
  { find: /^tandem-engine$/, replacement: here('src/index.ts') },
  { find: /^tandem-engine\/(.+)$/, replacement: here('src/entries/$1.ts') },
];

// Errors name the system that threw, which is its function's name.
const keepNames = { output: { keepNames: true } };

const sandbox = (): UserConfig => ({
  root: here('sandbox'),
  cacheDir: here('.cache/vite'),
  base: './',
  appType: 'mpa',
  resolve: { alias },
  worker: { format: 'es', rolldownOptions: keepNames },
  // Vite does not look into workers for dependencies, and would reload the page on finding one later.
  optimizeDeps: { entries: ['**/*.html', '**/*.worker.ts', '!dist'] },
  build: { assetsInlineLimit: 0, rolldownOptions: { input: filesIn('sandbox', /\.html$/) } },
});

const library = (): UserConfig => ({
  build: {
    minify: false,
    sourcemap: true,
    lib: { entry: [here('src/index.ts'), ...filesIn('src/entries', /\.ts$/)], formats: ['es'] },
    rolldownOptions: {
      external: (id) =>
        id.startsWith('node:') ||
        (!id.includes('?') &&
          Object.keys(manifest.dependencies).some((name) => id === name || id.startsWith(`${name}/`))),
      // A file for each module lets a game's bundler drop the modules that the game does not use.
      output: { preserveModules: true, preserveModulesRoot: here('src'), entryFileNames: '[name].js' },
    },
  },
});

export default defineConfig(({ mode }) => (mode === 'library' ? library() : sandbox()));
