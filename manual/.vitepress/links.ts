// The pages link to files of the repository. This says where each of those is on the site.
import { existsSync } from 'node:fs';
import { posix, relative } from 'node:path';
import { normalizePath } from 'vite';
import type { DefaultTheme, MarkdownRenderer } from 'vitepress';
import { inProject } from '../../scripts/site-config.js';

/** The pages that are published from outside `docs/`. */
const OUTSIDE = [
  { file: 'README.md', name: 'about', text: 'About Tandem' },
  { file: 'CHANGELOG.md', name: 'changelog', text: 'Changelog' },
  { file: 'bench/README.md', name: 'benchmarks', text: 'Benchmarks' },
  { file: 'CONTRIBUTING.md', name: 'contributing', text: 'Contributing' },
];

export const outsidePages = (): DefaultTheme.SidebarItem[] =>
  OUTSIDE.map(({ name, text }) => ({ text, link: `/${name}` }));

/** A Markdown file's name on the site, where all pages are in one folder. */
export function addressOf(file: string): string | undefined {
  if (file === 'docs/README.md') return 'index.md';
  const name = OUTSIDE.find((page) => page.file === file)?.name ?? file.match(/^docs\/([^/]+)\.md$/)?.[1];
  return name && `${name}.md`;
}

/** The page of the built sandbox that runs a file or folder of its source. */
function sandboxPageOf(path: string): string {
  if (path === 'sandbox/examples') return '../gallery/index.html';
  return existsSync(inProject(`${path}/index.html`))
    ? `${path.replace('sandbox', '..')}/index.html`
    : sandboxPageOf(posix.dirname(path));
}

/** The repository's path of the file that is being rendered. */
export const sourceOf = (env: { path: string; realPath?: string }): string =>
  normalizePath(relative(inProject('.'), env.realPath ?? env.path));

export function siteLinks(md: MarkdownRenderer): void {
  md.core.ruler.push('site-links', ({ tokens, env }) => {
    if (!env.path) return;
    const inline = tokens.flatMap(({ children }) => children ?? []);
    for (const [index, token] of inline.entries()) {
      const href = token.type === 'link_open' && token.attrGet('href');
      if (!href || /^(\w+:|#)/.test(href)) continue;
      const [file, anchor] = href.split('#');
      const path = posix.join(posix.dirname(sourceOf(env)), file).replace(/\/$/, '');
      const page = addressOf(path) ?? addressOf(`${path}/README.md`);
      if (page) {
        token.attrSet('href', anchor ? `${page}#${anchor}` : page);
      } else if (/^sandbox(\/|$)/.test(path)) {
        token.attrSet('href', sandboxPageOf(path));
        token.attrSet('target', '_self');
      } else {
        // Source code is not on the site, so the link becomes its text and says where to look.
        token.attrs = [['title', `${path} in Tandem's repository`]];
        token.type = 'span_open';
        token.tag = inline.slice(index).find(({ type }) => type === 'link_close')!.tag = 'span';
      }
    }
  });
}
