// @ts-check
// Finds each topic's opening example in its Markdown.
import { readFileSync, readdirSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { inProject } from './site-config.js';

/** @typedef {{ type: string, info: string, content: string }} Token */
/** @typedef {{ name: string, files: Record<string, string>, html: string }} Example */

/**
 * `// game.ts` as a block's first line names its file, and `// game.ts, …` adds to the end of that file.
 * @param {string} code
 */
export function fileOf(code) {
  const [, name, comma] = code.match(/^\/\/ ([\w./-]+\.(?:tsx?|glsl))\b(,?)/) ?? [];
  return { name, continues: !!comma };
}

/**
 * A page's first `ts` block, if that is a whole game.
 * @template {Token} T
 * @param {T[]} tokens
 */
export function openingGame(tokens) {
  const first = tokens.find(({ type, info }) => type === 'fence' && info === 'ts');
  return first?.content.includes('export default defineGame(') ? first : undefined;
}

const START = `import { start } from 'tandem-engine/page';
const app = await start({ canvas, game: () => import('./game') });
`;

/**
 * The `// main.ts` and `html` blocks that come straight after the game, in its section.
 * @param {Token} game
 * @param {Token[]} tokens
 */
function companionsOf(game, tokens) {
  /** @type {{ main?: string, html?: string }} */
  const found = {};
  for (const { type, info, content } of tokens.slice(tokens.indexOf(game) + 1)) {
    if (type === 'heading_open') break;
    if (type !== 'fence' || info === 'glsl') continue;
    const { name, continues } = fileOf(content);
    if (info === 'html') found.html ??= content;
    else if (name === 'main.ts') found.main ??= continues ? START + content : content;
    else break;
  }
  return found;
}

/**
 * @param {string} name
 * @returns {Example | undefined}
 */
function exampleOf(name) {
  const tokens = new MarkdownIt().parse(readFileSync(inProject(`docs/${name}.md`), 'utf8'), {});
  const game = openingGame(tokens);
  if (!game) return undefined;
  const { main = START, html = '' } = companionsOf(game, tokens);
  // Other named blocks, such as a shader, are there for those two to import.
  /** @type {Record<string, string>} */
  const files = {};
  for (const { content } of tokens.filter(({ type }) => type === 'fence')) {
    const { name: file } = fileOf(content);
    if (file) files[file] ??= content;
  }
  const gameFile = fileOf(game.content).name ?? 'game.ts';
  if (gameFile !== 'game.ts') files['game.ts'] = `export { default } from './${gameFile}';`;
  return { name, html, files: { ...files, [gameFile]: game.content, 'main.ts': main } };
}

/**
 * The tutorials build on the starter's files, step by step, and the guide to other engines has nothing to show.
 * @param {string} name
 */
export const isTopic = (name) => !/^(README$|tutorial|coming-from$)/.test(name);

/** The opening examples, each with its page's `name`, its `files` by their names, and any `html` of its own. */
export const manualExamples = () =>
  readdirSync(inProject('docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => file.slice(0, -'.md'.length))
    .filter(isTopic)
    .flatMap((name) => exampleOf(name) ?? []);
