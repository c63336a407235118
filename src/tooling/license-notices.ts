import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin, Rollup } from 'vite';
import ffmpeg from './notices/ffmpeg.txt?raw';
import harfbuzz from './notices/harfbuzz.txt?raw';
import woff2 from './notices/woff2.txt?raw';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  repository?: string | { url: string };
}

/** What packages hold under terms that their own licence file does not give. */
const ALSO_CONTAINS: Partial<Record<string, string>> = {
  harfbuzzjs: harfbuzz,
  'woff2-encoder': woff2,
  '@ffmpeg/core': ffmpeg,
};
const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/.][^/]*(?=\/)/;
/** Tandem's build holds the default font, with its licence as a module beside it. */
const DEFAULT_FONT = /\/dist\/.*\/@fontsource\/inter\/LICENSE\.js$/;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

function packageNotice(folder: string): string {
  const { name, version, license, repository }: Manifest = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const source = typeof repository === 'object' ? repository.url : repository;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[sc]e|copying|notice)/i.test(file.name))
    .map((file) => `\n${readFileSync(join(folder, file.name), 'utf8').trim()}`);
  return [
    `${name} ${version} (${license ?? 'no licence stated'})`,
    // The MPL asks that players be told where the source is.
    `Source: the npm package of that name${source ? `, and ${source}` : ''}`,
    ...texts,
    ...(ALSO_CONTAINS[name] ? [`\n${ALSO_CONTAINS[name].trim()}`] : []),
  ].join('\n');
}

async function fontNotice(file: string): Promise<string> {
  const module: { default: string } = await import(/* @vite-ignore */ pathToFileURL(file).href);
  return `Inter, the default font (OFL-1.1)\n\n${module.default.trim()}`;
}

/**
 * Has a build write `licenses.txt`, with the licence of every package that it bundles. Vite's own `build.license`
 * leaves out workers, where most of a game is.
 */
export function licenseNotices(): Plugin {
  const modules = new Set<string>();
  const collect = (_: unknown, bundle: Rollup.OutputBundle): void => {
    for (const file of Object.values(bundle)) {
      if (file.type === 'chunk') for (const id of file.moduleIds) modules.add(id.replaceAll('\\', '/'));
    }
  };
  return {
    name: 'tandem:license-notices',
    apply: 'build',
    config: () => ({
      worker: { plugins: () => [{ name: 'tandem:worker-licenses', generateBundle: collect }] },
    }),
    async generateBundle(options, bundle) {
      collect(options, bundle);
      const font = [...modules].find((id) => DEFAULT_FONT.test(id));
      const folders = new Set([...modules].flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
      // Tandem's build holds parts of this package.
      if ([...modules].some((id) => id.endsWith('/opentype-parts.js')))
        folders.add(
          dirname(createRequire(import.meta.url).resolve('opentype.js/package.json')).replaceAll('\\', '/'),
        );
      const notices = [...folders]
        .filter((folder) => existsSync(join(folder, 'package.json')))
        .map(packageNotice);
      if (font) notices.push(await fontNotice(font));
      const source = ['This game includes the following works.', ...notices.sort()].join(RULE);
      this.emitFile({ type: 'asset', fileName: 'licenses.txt', source: `${source}\n` });
    },
  };
}
