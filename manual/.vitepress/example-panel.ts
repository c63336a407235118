import { posix } from 'node:path';
import type { MarkdownRenderer } from 'vitepress';
import { isTopic, openingGame } from '../../scripts/manual-examples.js';
import { sourceOf } from './links.ts';

/** Makes one panel of a topic's picture, its opening example, and the blocks that follow that without a word between. */
export function examplePanel(md: MarkdownRenderer): void {
  md.core.ruler.push('example-panel', ({ tokens, env, Token }) => {
    const source = env.path ? sourceOf(env) : '';
    const name = posix.basename(source, '.md');
    const game = source.startsWith('docs/') && isTopic(name) && openingGame(tokens);
    if (!game) return;
    const html = (content: string) => Object.assign(new Token('html_block', '', 0), { content });

    const pictureAt = tokens.findIndex(
      ({ children }) => children?.length === 1 && children[0].attrGet('src') === `images/${name}.webp`,
    );
    // The picture leaves its paragraph behind.
    const poster = pictureAt < 0 ? [] : [tokens.splice(pictureAt - 1, 3)[1]];
    const first = tokens.indexOf(game);
    let end = first;
    while (tokens[end]?.type === 'fence') end++;
    tokens.splice(end, 0, html('</div></div>'));
    tokens.splice(
      first,
      0,
      html(`<div class="example"><RunningExample name="${name}">`),
      ...poster,
      html('</RunningExample><div class="example-code">'),
    );
  });
}
