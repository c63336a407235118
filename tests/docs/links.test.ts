import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { anchorOf } from '../../manual/.vitepress/plain-markdown';
import { inProject } from '../../scripts/site-config.js';
import { BROKEN_PAGE, PAGES, parsePage } from './support/blocks';

const anchorsOf = (page) =>
  parsePage(page)
    .filter((_, i, tokens) => tokens[i - 1]?.type === 'heading_open')
    .map(({ content }) => anchorOf(content));

const linksOf = (page) =>
  parsePage(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet('href') ?? token.attrGet('src'))
    .filter((link) => link && !/^\w+:/.test(link));

const deadLinksOf = (page) =>
  linksOf(page).filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(inProject(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });

it.each(PAGES)('the links of %s lead somewhere', (page) => expect(deadLinksOf(page)).toEqual([]));

it.each(['starter', 'starter-online'])('the README of %s links to the installed manual', (starter) => {
  const pages = linksOf(`${starter}/README.md`).map((link) =>
    link.replace('node_modules/tandem-engine/', ''),
  );
  expect(pages).toContain('docs/README.md');
  expect(PAGES).toEqual(expect.arrayContaining(pages));
});

it('a missing page or heading is found', () =>
  expect(deadLinksOf(BROKEN_PAGE)).toEqual(['absent.md', '../../README.md#absent']));

it('the index lists every page', () => {
  const listed = linksOf('docs/README.md').map((link) => `docs/${link}`);
  expect(PAGES.filter((page) => !page.endsWith('README.md') && !listed.includes(page))).toEqual([]);
});
