/** Codes that browsers and systems use for one another. */
const ALIASES = new Map([
  ['no', 'nb'],
  ['iw', 'he'],
  ['in', 'id'],
  ['tl', 'fil'],
]);
const TRADITIONAL = ['tw', 'hk', 'mo'];

export const isLanguageTag = (tag: string): boolean => /^[a-z]{2,3}([-_][a-z\d]{1,8})*$/i.test(tag);

/** The parts of a BCP 47 tag in lower case. Chinese always gets its script, since the region alone implies it. */
export function subtagsOf(tag: string): string[] {
  const [code, ...rest] = tag.trim().toLowerCase().split(/[-_]/);
  if (code === 'zh' && rest[0]?.length !== 4) rest.unshift(TRADITIONAL.includes(rest[0]) ? 'hant' : 'hans');
  return [ALIASES.get(code) ?? code, ...rest];
}

/** Those of `offered` that are the same language as `wanted`, the closest first: for `pt-BR`, itself, `pt` and `pt-PT`. */
export function relativesOf(wanted: string, offered: readonly string[]): string[] {
  const parts = subtagsOf(wanted);
  return offered
    .map((tag) => {
      const own = subtagsOf(tag);
      let shared = 0;
      while (shared < own.length && own[shared] === parts[shared]) shared++;
      return { tag, score: shared && 2 * shared + Number(shared === own.length) };
    })
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score)
    .map(({ tag }) => tag);
}
