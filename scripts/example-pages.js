import { readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import highlighter from 'highlight.js/lib/core';
import glsl from 'highlight.js/lib/languages/glsl';
import typescript from 'highlight.js/lib/languages/typescript';

highlighter.registerLanguage('.ts', typescript);
highlighter.registerLanguage('.glsl', glsl);

/** The game comes first, and the few lines that start it last. */
const rank = (name) => ({ 'game.ts': -1, 'game.test.ts': 1, 'main.ts': 2 })[name] ?? 0;

function sourcePanel(folder) {
  const names = readdirSync(folder)
    .filter((name) => highlighter.getLanguage(extname(name)))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  const section = (name) => {
    const { value } = highlighter.highlight(readFileSync(join(folder, name), 'utf8'), {
      language: extname(name),
    });
    return { tag: 'section', attrs: { id: name }, children: `<h2>${name}</h2><pre>${value}</pre>` };
  };
  const links = names.map((name) => ({ tag: 'a', attrs: { href: `#${name}` }, children: name }));
  return {
    tag: 'aside',
    attrs: { 'aria-label': 'Source' },
    injectTo: 'body',
    children: [{ tag: 'nav', children: links }, ...names.map(section)],
  };
}

const HEAD = [
  { tag: 'meta', attrs: { name: 'viewport', content: 'width=device-width, initial-scale=1' } },
  { tag: 'link', attrs: { rel: 'icon', href: 'data:,' } },
  { tag: 'link', attrs: { rel: 'stylesheet', href: '/shared/example.css' } },
];

const link = (id, href, children) => ({ tag: 'a', attrs: { id, href }, children, injectTo: 'body' });
// On a wide screen, the style sheet hides the source while the address ends in "#play".
const LINKS = [link('play', '#game.ts', 'Source'), link('hide', '#play', 'Hide source')];

/** A Vite plugin that gives each example's page its style and its source, so that showing that takes no script. */
export const examplePages = () => ({
  name: 'example-pages',
  transformIndexHtml: {
    order: 'pre',
    handler(_, { filename }) {
      const folder = dirname(filename);
      return basename(dirname(folder)) === 'examples' ? [...HEAD, ...LINKS, sourcePanel(folder)] : [];
    },
  },
});
