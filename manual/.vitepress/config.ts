import { defineConfig } from 'vitepress';
import { inProject } from '../../scripts/site-config.js';
import { examplePanel } from './example-panel.ts';
import { addressOf, outsidePages, siteLinks } from './links.ts';
import { pageCards } from './page-cards.ts';
import { anchorOf, hiddenComments, plainText } from './plain-markdown.ts';
import { sidebar } from './sidebar.ts';

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke-width="3"><circle cx="8" cy="12" r="6" stroke="#2f9fe0"/><circle cx="16" cy="12" r="6" stroke="#f0599b"/></svg>',
)}`;

/** With a target, a link is left to the browser, as one to a page outside VitePress must be. */
const outside = (text: string, link: string) => ({ text, link, target: '_self' });

export default defineConfig({
  title: 'Tandem',
  description: 'The manual of Tandem, a deterministic game framework for the browser.',
  lang: 'en-GB',
  // Like the sandbox, the site works from any folder of any host.
  base: './',
  srcDir: '..',
  srcExclude: ['!(docs|bench)/**', 'bench/*/**'].map((folder) => `${folder}/*.md`),
  additionalConfig: {},
  rewrites: (path) => addressOf(path) ?? path,
  cacheDir: inProject('.cache/vitepress'),
  head: [['link', { rel: 'icon', href: ICON }]],
  vite: {
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    // Vite would search every HTML page of the repository.
    optimizeDeps: { entries: [] },
    // The examples and the reference are written to the same folder meanwhile.
    build: { emptyOutDir: false, reportCompressedSize: false, chunkSizeWarningLimit: Infinity },
  },
  markdown: {
    // The pages mean here what they mean on a forge.
    html: false,
    attrs: false,
    container: false,
    emoji: false,
    include: false,
    snippet: false,
    anchor: { slugify: anchorOf },
    config: (md) =>
      void md.use(plainText).use(hiddenComments).use(siteLinks).use(examplePanel).use(pageCards),
  },
  themeConfig: {
    logo: ICON,
    nav: [
      { text: 'Manual', link: '/' },
      outside('API reference', '/reference/index.html'),
      outside('Gallery', '/../gallery/index.html'),
      outside('Play pong', '/../index.html'),
    ],
    sidebar: [...sidebar(), { text: 'The project', collapsed: true, items: outsidePages() }],
    // The example needs the width. The bar at the top lists the page's headings instead.
    aside: false,
    outline: [2, 3],
    search: { provider: 'local', options: { detailedView: true } },
  },
});
