import { createMarkdownRenderer } from 'vitepress';
import { createSSRApp } from 'vue';
import { renderToString } from 'vue/server-renderer';
import { expect, it } from 'vitest';
import config from '../../manual/.vitepress/config';
import { inProject } from '../../scripts/site-config.js';

const md = await createMarkdownRenderer(inProject('.'), { ...config.markdown, highlight: () => '' }, './');

/** What the site makes of a page, which Vue reads as a template. */
async function shown(markdown) {
  const template = await md.renderAsync(markdown, { path: inProject('docs/world.md') });
  return renderToString(createSSRApp({ template: `<main>${template}</main>` }));
}

it.each(['A <T> b', '{{ 1 + 1 }}', '`{{ 1 + 1 }}`', 'Keys {a}', '::: tip', 'a :smile: b'])(
  '%s stays text',
  async (text) => expect(await shown(text)).toContain(text.replaceAll('`', '').replace('<T>', '&lt;T&gt;')),
);

it('a comment is hidden', async () =>
  expect(await shown('A\n<!-- b -->\nC')).toBe('<main><p>A</p><p>C</p></main>'));

it.each([
  ['3d.md#3d-cameras', 'href="./3d.html#3d-cameras"'],
  ['README.md', 'href="./index.html"'],
  ['../CHANGELOG.md', 'href="./changelog.html"'],
  ['../bench/', 'href="./benchmarks.html"'],
  ['../sandbox/pong/game.ts', 'href="../index.html"'],
  ['../sandbox/examples/cards', 'href="../examples/cards/index.html"'],
  ['../src/index.ts', `<span title="src/index.ts in Tandem&#39;s repository">it</span>`],
])('a link to %s becomes %s', async (link, html) => expect(await shown(`[it](${link})`)).toContain(html));
