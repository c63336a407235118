import { type Plugin, type UserConfig, defineConfig, mergeConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { builtManual } from './scripts/built-manual.js';
import { compactShaders } from './scripts/compact-glsl.js';
import { filesIn, inProject, siteConfig } from './scripts/site-config.js';

function isExternal(id: string): boolean {
  // An import with a query, such as a font's `?inline`, is for Vite to resolve here.
  const isDependency = (name: string): boolean =>
    id === name || (id.startsWith(`${name}/`) && !id.includes('?'));
  return (
    id.startsWith('node:') ||
    Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).some(isDependency)
  );
}

/** The source map of an embedded file, such as WebAssembly, is only a second copy of it. */
const withoutMapsOfEmbedded: Plugin = {
  name: 'without-maps-of-embedded',
  generateBundle(_, bundle) {
    for (const [name, file] of Object.entries(bundle)) {
      if (!/^bundled\/|^assets\/[^/]+\.worker-/.test(name)) continue;
      if (file.type === 'chunk') file.code = file.code.replace(/\n\/\/# sourceMappingURL=.*$/, '');
      else if (name.endsWith('.map')) delete bundle[name];
    }
  },
};

const library = (): UserConfig => ({
  plugins: [compactShaders(inProject('shaders')), withoutMapsOfEmbedded],
  build: {
    minify: false,
    sourcemap: true,
    lib: { entry: [inProject('src/index.ts'), ...filesIn('src/entries', /\.ts$/)], formats: ['es'] },
    rolldownOptions: {
      external: isExternal,
      // A file for each module lets a game's bundler drop the modules that the game does not use.
      output: {
        preserveModules: true,
        preserveModulesRoot: inProject('src'),
        // A folder in dist/node_modules would hide the installed package of that name from Node.
        entryFileNames: ({ name }) => `${name.replace(/^.*node_modules\//, 'bundled/')}.js`,
      },
    },
  },
});

const sandbox = (): UserConfig =>
  mergeConfig(siteConfig('sandbox', { server: 'server.ts' }), { plugins: [builtManual()] });

export default defineConfig(({ mode }) => (mode === 'library' ? library() : sandbox()));
