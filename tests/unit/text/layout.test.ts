import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { missingBox, systemEmoji } from '../../../src/text/fonts/stand-ins';
import { FILES, lay, open, placings } from '../../support/text-fonts';

let inter, arabic, chinese, mono, all;
beforeAll(async () => {
  let devanagari;
  [inter, arabic, chinese, mono, devanagari] = await Promise.all(
    ['inter', 'arabic', 'chinese', 'pixel', 'devanagari'].map((name) => open(FILES[name])),
  );
  all = [inter, arabic, devanagari, chinese];
});

const linesOf = (...args) => lay(...args).metrics.lines.map(({ text }) => text);
/** In the pixel font every letter is one em wide, so at size 1 a width is a count. */
const inCells = (text, style) => lay(text, mono, { size: 1, ...style });
const wrapped = (text, maxWidth) => linesOf(text, mono, { size: 1, maxWidth });
const xs = ({ glyphs }) => glyphs.map(({ x }) => x);

describe('lines', () => {
  it.each(['\r\n', '\r', '\u2028', '\u0085'])('end at %j as at a line feed', (end) => {
    const text = 'One\n\nTwo AV\n';
    expect(placings(lay(text.replaceAll('\n', end), inter))).toEqual(placings(lay(text, inter)));
    expect(linesOf(text.replaceAll('\n', end), inter)).toEqual(['One', '', 'Two AV', '']);
  });

  it('show nothing of a byte-order mark, a control character or a joiner', () => {
    expect(placings(lay('\ufeffa\0b\u200bc\x1b\u2060', inter))).toEqual(placings(lay('abc', inter)));
  });

  it('align within the widest, and start at the right when they read from there', () => {
    const lefts = (text, style, faces = mono) =>
      lay(text, faces, { size: 1, ...style }).metrics.lines.map(({ left }) => left);
    expect(
      ['left', 'center', 'right', 'start', 'end'].map((align) => lefts('abcde\na', { align })[1]),
    ).toEqual([0, 2, 4, 0, 4]);
    expect(lefts('abcde\na', { align: 'start', direction: 'rtl' })).toEqual([0, 4]);
    const [, latin, short] = lefts('a long first line\na\nب', { align: 'start' }, all);
    expect([latin, short > 4]).toEqual([0, true]);
  });

  it('are as high as the font says, or as lineHeight does', () => {
    // Inter's ascent is 1984 and its descent 494, of 2048.
    expect(lay('a\nb', inter, { size: 2048 }).metrics).toMatchObject({
      height: 4956,
      lines: [{ baseline: 1984 }, { baseline: 4462 }],
    });
    expect(lay('a\nب\nc', all, { size: 10, lineHeight: 1.5 }).metrics.height).toBeCloseTo(45);
  });

  it('have letter spacing between letters, and not after the last', () => {
    const layout = inCells('abc', { letterSpacing: 0.5 });
    expect([xs(layout), layout.metrics.width]).toEqual([[0, 1.5, 3], 4]);
  });

  it('go on at the next stop after a tab', () => {
    expect(xs(inCells('a\tb\t\tc\nabcd\te', { tabSize: 4 }))).toEqual([0, 4, 12, 0, 1, 2, 3, 8]);
  });
});

describe('wrapping', () => {
  it.each([
    ['one two three', 7, ['one two', 'three']],
    ['one    two', 4, ['one', 'two']],
    ['well-known fact', 7, ['well-', 'known', 'fact']],
    ['a 10\xa0km run', 6, ['a', '10\xa0km', 'run']],
    ['ab (cd) !', 7, ['ab', '(cd) !']],
    ['a unbreakable', 5, ['a', 'unbre', 'akabl', 'e']],
    ['  in dent', 5, ['  in', 'dent']],
    ['ab', 0.1, ['a', 'b']],
    ['a\tb c', 9, ['a\tb', 'c']],
  ])('breaks %j at width %d', (text, width, lines) => {
    expect(wrapped(text, width)).toEqual(lines);
  });

  it('shows a soft hyphen only where it breaks', () => {
    const widths = (maxWidth) =>
      inCells('sun\xadshine', { maxWidth }).metrics.lines.map(({ width }) => width);
    expect([widths(8), widths(6)]).toEqual([[8], [4, 5]]);
  });

  it('breaks forty Chinese characters without spaces, and never before a comma or full stop', () => {
    const text = '天地玄黄宇宙洪荒日，月盈辰宿列张寒来暑。往秋收冬藏闰余成岁，律吕调阳云腾致雨露。';
    expect(text).toHaveLength(40);
    for (let maxWidth = 20; maxWidth < 200; maxWidth += 7) {
      const { lines } = lay(text, chinese, { size: 10, maxWidth }).metrics;
      expect(lines.map((line) => line.text).join('')).toBe(text);
      expect(lines.length).toBeLessThanOrEqual(Math.ceil(40 / (Math.floor(maxWidth / 10) - 1)));
      for (const line of lines) {
        expect(line.width).toBeLessThanOrEqual(maxWidth);
        expect(line.text).not.toMatch(/^[，。]/);
      }
    }
  });

  it('keeps a joined, toned, flag or keycap emoji in one piece at every width', () => {
    const emoji = [
      '👨‍👩‍👧‍👦',
      '👍🏽',
      '🇧🇷',
      '🇯🇵',
      '1️⃣',
      '❤️',
      '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}',
    ];
    for (let maxWidth = 1; maxWidth < 100; maxWidth++) {
      const { glyphs, metrics } = lay(emoji.join(''), inter, { size: 8, maxWidth });
      expect(glyphs.map(({ id, source, advance }) => [id, source, advance])).toEqual(
        emoji.map((id) => [id, systemEmoji, 10]),
      );
      expect(metrics.lines).toHaveLength(Math.ceil(7 / Math.max(1, Math.floor(maxWidth / 10))));
    }
  });

  it('loses nothing, splits no grapheme and overflows only with a single one, in any mix of scripts', () => {
    const words = [
      'AVA',
      'office',
      'e\u0301\u0323',
      ' ',
      '  ',
      '\t',
      '-',
      '\xad',
      'سلام',
      '(',
      ')',
      '12',
      'हिन्दी',
      'क्षि',
      '世界',
      '。',
      '👩‍🚀',
      '\n',
      '\u0e01',
    ];
    const style = fc.record({
      maxWidth: fc.integer({ min: 1, max: 120 }),
      letterSpacing: fc.constantFrom(0, 2, -1),
    });
    const segmenter = new Intl.Segmenter();
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...words), { maxLength: 25 }), style, (parts, style) => {
        const text = parts.join('');
        const { lines } = lay(text, all, { size: 10, ...style }).metrics;
        const starts = [...segmenter.segment(text)].map(({ index }) => index).concat(text.length);
        expect(
          lines
            .map((line) => line.text)
            .join('')
            .replace(/\s/g, ''),
        ).toBe(text.replace(/\s/g, ''));
        for (const line of lines) {
          expect(starts).toContain(line.index);
          if ([...segmenter.segment(line.text)].length > 1)
            expect(line.width).toBeLessThan(style.maxWidth + 0.001);
        }
      }),
      { numRuns: 300 },
    );
  });

  it('shapes each character a few times at most, and in short runs, however long the text', () => {
    let [shaped, longest] = [0, 0];
    const counting = {
      ...inter,
      shape: (run) => (
        (shaped += run.to - run.from),
        (longest = Math.max(longest, run.to - run.from)),
        inter.shape(run)
      ),
    };
    for (const text of [
      'word '.repeat(2000),
      'W'.repeat(10_000),
      `W${' '.repeat(9998)}W`,
      `a${'\u0301'.repeat(9999)}`,
    ]) {
      shaped = 0;
      lay(text, counting, { size: 10, maxWidth: 200 });
      expect(shaped).toBeLessThanOrEqual(30_000);
      expect(longest).toBeLessThanOrEqual(2000);
    }
  });
});

describe('fonts and direction', () => {
  it('takes each character from the first font that has it, and boxes the rest', () => {
    const sources = lay('aد世\u10d0\ud800', [inter, arabic, chinese]).glyphs.map(({ source }) => source);
    expect(sources.map((source) => [inter, arabic, chinese, missingBox].indexOf(source))).toEqual([
      0, 1, 2, 3, 3,
    ]);
  });

  it('leaves room, and no box, for a space that the font lacks', () => {
    const layout = lay('a\u3000b', mono, { size: 1 });
    expect([layout.metrics.width, layout.glyphs.some(({ source }) => source === missingBox)]).toEqual([
      3,
      false,
    ]);
  });

  const shownOrder = (text, style) =>
    lay(text, all, style)
      .glyphs.map(({ cluster }) => text[cluster])
      .join('');

  it('orders runs by the bidirectional algorithm', () => {
    expect(shownOrder('ab دو 12 ر cd')).toBe('ab ر 12 ود cd');
    expect(shownOrder('دو ab 12!')).toBe('!ab 12 ود');
    expect(shownOrder('ab!', { direction: 'rtl' })).toBe('!ab');
  });

  it('counts an emoji as neutral between right-to-left words', () => {
    expect(lay('a د😀ر', all).glyphs.map(({ cluster }) => cluster)).toEqual([0, 1, 5, 3, 2]);
  });

  it('turns brackets round in right-to-left text, also those of a Latin font', () => {
    const [open, close] = lay('()', inter).glyphs.map(({ id }) => id);
    const { glyphs } = lay('د(ر)', all);
    expect([glyphs[0].id, glyphs[2].id]).toEqual([open, close]);
  });

  it('wraps right-to-left text from its first word', () => {
    expect(linesOf('واحد اثنان ثلاثة', all, { size: 10, maxWidth: 28 })).toEqual(['واحد', 'اثنان', 'ثلاثة']);
  });
});
