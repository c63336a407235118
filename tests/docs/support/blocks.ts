import { readFileSync, readdirSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { fileOf } from '../../../scripts/manual-examples.js';
import { inProject } from '../../../scripts/site-config.js';

const CODE = ['ts', 'tsx', 'glsl'];
/** Any other label, or none, is refused, so that no code goes unchecked by accident. */
const NOT_CODE = ['sh', 'text', 'html', 'css', 'json', 'yaml'];

export const PAGES = [
  'README.md',
  ...readdirSync(inProject('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** A page with one mistake of each kind, to show that the checks can fail. */
export const BROKEN_PAGE = 'tests/docs/broken.md';

export const parsePage = (page) => new MarkdownIt().parse(readFileSync(inProject(page), 'utf8'), {});

/** A page's code. */
export function blocksOf(page) {
  return parsePage(page)
    .filter(({ type, info }) => type === 'fence' && !NOT_CODE.includes(info))
    .map(({ info: language, content: code, map }) => {
      const line = map[0] + 2;
      if (!CODE.includes(language))
        throw new Error(`${page}:${line}: Label the block as one of ${[...CODE, ...NOT_CODE].join(', ')}.`);
      return { line, language, code, ...fileOf(code) };
    });
}
