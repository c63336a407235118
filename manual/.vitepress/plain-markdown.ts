import type { MarkdownRenderer } from 'vitepress';

/** As GitHub makes an anchor from a heading. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/** Keeps Vue from reading `{{` in a page as an expression. */
export function plainText(md: MarkdownRenderer): void {
  for (const type of ['text', 'code_inline']) {
    const render = md.renderer.rules[type]!;
    md.renderer.rules[type] = (...args) => render(...args).replaceAll('{', '&#123;');
  }
}

/** Hides a line that is only an HTML comment. All other HTML in a page is shown as text. */
export function hiddenComments(md: MarkdownRenderer): void {
  md.block.ruler.before(
    'paragraph',
    'comment',
    (state, line, _, silent) => {
      const isComment = /^<!--.*-->$/.test(state.src.slice(state.bMarks[line], state.eMarks[line]));
      if (isComment && !silent) state.line = line + 1;
      return isComment;
    },
    { alt: ['paragraph', 'blockquote'] },
  );
}
