import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { alias, inProject } from '../scripts/site-config.js';

/** Builds a script of this folder into one module with the engine and the sandbox's games, which are TypeScript. */
export async function loadBuilt(name) {
  const outDir = inProject(`.cache/bench-${name}`);
  await build({
    configFile: false,
    logLevel: 'warn',
    resolve: { alias },
    // As a game's own build does. In Node, each reading of `process.env` is a call into the system.
    define: { 'process.env.NODE_ENV': '"production"' },
    ssr: { noExternal: ['@fontsource/inter'] },
    build: {
      outDir,
      ssrEmitAssets: true,
      emptyOutDir: true,
      target: 'esnext',
      ssr: inProject(`bench/${name}.js`),
    },
    plugins: [
      {
        name: 'keep-asset-urls',
        transform: (code, id) =>
          id.includes('/sandbox/')
            ? code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(id)))
            : null,
      },
    ],
  });
  const file = `${outDir}/${name}.js`;
  return { ...(await import(pathToFileURL(file))), outDir, file };
}
