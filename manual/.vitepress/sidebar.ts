import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import type { DefaultTheme } from 'vitepress';
import { inProject } from '../../scripts/site-config.js';

/** A group for each heading of docs/README.md, with the list items under it that begin with a link to a topic. */
export function sidebar(): DefaultTheme.SidebarItem[] {
  const tokens = new MarkdownIt().parse(readFileSync(inProject('docs/README.md'), 'utf8'), {});
  const groups: { text: string; items: DefaultTheme.SidebarItem[] }[] = [];
  for (const [index, { type, content }] of tokens.entries()) {
    if (type !== 'inline') continue;
    if (tokens[index - 1].type === 'heading_open') groups.push({ text: content, items: [] });
    const [, text, page] = content.match(/^\[(.+?)\]\(([\w-]+)\.md\)/) ?? [];
    if (page && tokens[index - 2].type === 'list_item_open')
      groups.at(-1)!.items.push({ text, link: `/${page}` });
  }
  return groups
    .filter(({ items }) => items.length > 0)
    .map((group, index) => ({ ...group, collapsed: index > 0 }));
}
