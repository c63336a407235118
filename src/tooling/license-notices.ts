import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin, Rollup } from 'vite';
import apache from './notices/apache.txt?raw';
import ffmpeg from './notices/ffmpeg.txt?raw';
import harfbuzz from './notices/harfbuzz.txt?raw';
import inter from './notices/inter.txt?raw';
import woff2 from './notices/woff2.txt?raw';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  repository?: string | { url: string };
}

/** What packages hold under terms that their own licence file does not give. */
const ALSO_CONTAINS: Partial<Record<string, string>> = {
  draco3dgltf: apache,
  harfbuzzjs: harfbuzz,
  'woff2-encoder': woff2,
  '@ffmpeg/core': ffmpeg,
};
const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/.][^/]*(?=\/)/;
/** Others' work within Tandem's own build, by the path of its module. */
const BUILT_IN: readonly (readonly [RegExp, string])[] = [
  [/\/dist\/text\/fonts\/inter\.js$/, `Inter, the default font (OFL-1.1)\n\n${inter.trim()}`],
  [
    /\/dist\/assets\/models\/decoders\/basis\.js$/,
    `The Basis Universal transcoder, by Binomial LLC (Apache-2.0)\n\n${apache.trim()}`,
  ],
];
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
    generateBundle(options, bundle) {
      collect(options, bundle);
      const folders = new Set([...modules].flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
      const notices = [...folders]
        .filter((folder) => existsSync(join(folder, 'package.json')))
        .map(packageNotice);
      for (const [path, notice] of BUILT_IN)
        if ([...modules].some((id) => path.test(id))) notices.push(notice);
      const source = ['This game includes the following works.', ...notices.sort()].join(RULE);
      this.emitFile({ type: 'asset', fileName: 'licenses.txt', source: `${source}\n` });
    },
  };
}
