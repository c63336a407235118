import type { MarkdownRenderer } from 'vitepress';
import { sourceOf } from './links.ts';

/** Marks the front page's lists of `[Title](page.md): what it covers`, which the style sheet shows as cards. */
export function pageCards(md: MarkdownRenderer): void {
  md.core.ruler.push('page-cards', ({ tokens, env }) => {
    if (!env.path || sourceOf(env) !== 'docs/README.md') return;
    for (const [index, { children }] of tokens.entries()) {
      const [link, , , rest] = children ?? [];
      if (link?.type !== 'link_open' || !rest?.content.startsWith(': ')) continue;
      rest.content = rest.content.slice(': '.length);
      if (tokens[index - 3].type === 'bullet_list_open') tokens[index - 3].attrSet('class', 'pages');
    }
  });
}
