import { builtinModules } from 'node:module';
import { resolve } from 'node:path';
import { type Plugin, type ResolvedConfig, build } from 'vite';
import { stampBuilds } from './build-stamp';
import { keepSystemNames } from './system-names';

/** Colyseus loads parts of itself in ways that no bundler can follow. */
const isExternal = (id: string): boolean => /^(node:|@colyseus\/)/.test(id) || builtinModules.includes(id);

/**
 * Builds a project's server script after its site. Vite's builds for Node leave `new URL('./a.png', import.meta.url)`
 * as it is, so this is one as for a worker, which copies the assets and finds them from the script.
 */
export function buildServer(script: string): Plugin {
  let site: ResolvedConfig;
  return {
    name: 'tandem:build-server',
    apply: 'build',
    configResolved: (config) => void (site = config),
    async writeBundle() {
      const onRolldown = !!this.meta.rolldownVersion;
      const bundle = {
        input: { server: resolve(site.root, script) },
        external: isExternal,
        output: { entryFileNames: '[name].js' },
      };
      await build({
        configFile: false,
        root: site.root,
        mode: site.mode,
        logLevel: 'warn',
        base: './',
        publicDir: false,
        resolve: {
          alias: site.resolve.alias,
          conditions: ['node', 'module'],
          mainFields: ['module', 'main'],
        },
        define: { ...site.define, 'process.env.NODE_ENV': '"production"' },
        environments: { client: { keepProcessEnv: true } },
        plugins: [stampBuilds(), onRolldown && keepSystemNames(), markAsModule],
        ...(!onRolldown && { esbuild: { keepNames: true } as object }),
        build: {
          outDir: `${resolve(site.root, site.build.outDir)}-server`,
          emptyOutDir: true,
          target: 'node20',
          minify: false,
          modulePreload: false,
          assetsInlineLimit: 0,
          chunkSizeWarningLimit: Infinity,
          [onRolldown ? 'rolldownOptions' : 'rollupOptions']: {
            ...bundle,
            preserveEntrySignatures: 'strict',
          },
        },
      });
    },
  };
}

const markAsModule: Plugin = {
  name: 'tandem:mark-as-module',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "module" }\n' });
  },
};
