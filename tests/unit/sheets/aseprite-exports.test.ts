import fc from 'fast-check';
import { sheet } from 'tandem-engine/sheets';
import { describe, expect, it } from 'vitest';
import { blank, utf8 } from '../../support/tiled-maps';
import { load } from '../tiled/support';

const files = { 'a.png': blank(64, 1) };

/** Names are parted by commas, and tags are written `name from-to`. The nth frame lies at x = n. */
function exported(names, tags, meta = {}) {
  const frameTags = (tags ? tags.split(', ') : []).map((text) => {
    const [, name, from, to] = /(.*) (\d+)-(\d+)/.exec(text);
    return { name, from: Number(from), to: Number(to), direction: 'forward' };
  });
  const frames = names.split(', ').map((filename, x) => ({ filename, frame: { x, y: 0, w: 1, h: 1 } }));
  return { frames, meta: { app: 'https://www.aseprite.org/', image: 'a.png', frameTags, ...meta } };
}

const read = (json) => load(sheet(utf8(json), { files }));
const layers = (...names) => ({ layers: names.map((name) => ({ name })) });
const asHash = (json) => ({
  ...json,
  frames: Object.fromEntries(json.frames.map((frame) => [frame.filename, frame]).sort()),
});

/** Each clip but `all` as the places of its frames in the image, with _ for a blank. */
async function clipsOf(json) {
  const { frames, clips } = await read(json);
  const places = (clip) => clip.frames.map((i) => (frames[i].kept.width ? frames[i].x : '_')).join('');
  const named = [...clips].filter(([name]) => name !== 'all');
  return Object.fromEntries(named.map(([name, clip]) => [name, places(clip)]));
}

describe('tags find their frames', () => {
  // prettier-ignore
  it.each([
    ['an empty frame', 'imp 0.ase, imp 2.ase, imp 3.ase, imp 4.ase', 'blink 0-1, walk 2-3', { blink: '0', walk: '12' }],
    ['an empty first frame', 'imp 1.ase, imp 2.ase, imp 3.ase', 'blink 0-1, walk 2-3', { blink: '0', walk: '12' }],
    ['an empty last frame', 'imp 0.ase, imp 2.ase, imp 3.ase', 'blink 0-1, walk 2-4', { blink: '0', walk: '12' }],
    ['an empty tag', 'imp 0.ase, imp 3.ase', 'idle 0-0, gone 1-2, hit 3-3', { idle: '0', hit: '1' }],
    ['a range with its own numbers', 'imp 4.ase, imp 5.ase', 'idle 0-3, jump 4-5', { jump: '01' }],
    ['the first tag alone', 'imp 0.ase, imp 1.ase', 'idle 0-1, jump 2-5', { idle: '01' }],
    ['one tag', 'imp #jump 0.ase, imp #jump 1.ase', 'idle 0-1, jump 2-3', { jump: '01' }],
    ['split tags, without the untagged frames', 'imp #a 0.ase, imp #a 1.ase, imp #b 0.ase, imp #b 1.ase', 'a 1-2, b 5-6', { a: '01', b: '23' }],
    ['split tags that overlap', 'imp #a 0.ase, imp #a 1.ase, imp #a 2.ase, imp #b 0.ase, imp #b 1.ase', 'a 0-2, b 1-2', { a: '012', b: '34' }],
    ['split tags that end in numbers', 'imp #hit 0.ase, imp #hit 1.ase, imp #hit 2.ase, imp #hit 3 0.ase, imp #hit 3 1.ase', 'hit 0-1, hit 2 4-4, hit 3 6-7', { hit: '01', 'hit 2': '2', 'hit 3': '34' }],
    ['{tag}_{tagframe} within an outer tag', 'air_0, up_0, up_1, air_3, _4', 'air 0-3, up 1-2', { air: '0123', up: '12' }],
    ['the format that a refusal advises', 'imp () # 0, imp () #a 0, imp () #b 1', 'a 1-2, b 3-5', { a: '1', b: '2' }],
    ['{tag}{frame}', 'a0, a1, b3, b4', 'a 0-2, b 3-4', { a: '01', b: '23' }],
    ['{tag}/{tagframe001}', 'a/001, a/002, b/001', 'a 1-2, b 4-4', { a: '01', b: '2' }],
    ['{frame1}', 'imp1, imp2, imp4', 'a 0-1, b 2-3', { a: '01', b: '2' }],
    ['{frame100}', 'imp100, imp101, imp102', 'a 0-0, b 1-2', { a: '0', b: '12' }],
    ['a frame that was renamed', 'stand, imp 1.ase, imp 2.ase, imp 3.ase', 'a 0-1', { a: '01' }],
    ['split tags that the names omit', 'imp 0.ase, imp 1.ase, imp 0.ase', 'a 0-1, b 2-2', { a: '01', b: '2' }],
    ['names that count nothing', 'one, two, three, four', 'a 1-2', { a: '12' }],
    ['a title that is also a tag', 'run 0.ase, run 1.ase, run 2.ase', 'start 0-0, run 1-2', { start: '0', run: '12' }],
    ['a title with brackets', 'imp (2) 0.ase, imp (2) 2.ase', 'a 0-1, b 2-2', { a: '0', b: '1' }],
    ['split layers', 'imp (body) 0.ase, imp (body) 1.ase, imp (body) 2.ase, imp (Layer 2) 2.ase', 'a 1-2', { a: '12', 'body/a': '12', 'Layer 2/a': '_3' }],
    ['split layers and tags', 'imp (x) #a 0.ase, imp (x) #a 1.ase, imp (y) #a 0.ase, imp (y) #a 1.ase', 'a 3-4', { a: '01', 'x/a': '01', 'y/a': '23' }],
    ['{layer}-{frame}', 'body-0, body-1, hat-0, hat-1', 'a 1-1', { a: '1', 'body/a': '1', 'hat/a': '3' }],
    ['two sprites', 'imp 0.ase, imp 1.ase, imp 2.ase, bat 0.ase, bat 1.ase', 'idle 0-0, run 1-2, idle 0-1', { idle: '0', run: '12', 'imp/idle': '0', 'imp/run': '12', 'bat/idle': '34' }],
    ['two sprites with a tag each', 'imp 0.ase, imp 1.ase, bat 0.ase, bat 1.ase', 'go 0-1, fly 0-1', { go: '01', fly: '23', 'imp/go': '01', 'bat/fly': '23' }],
    ['a sprite after a still', 'coin.ase, imp 0.ase, imp 1.ase', 'go 0-1', { go: '12', 'imp/go': '12' }],
    ['two sprites with split tags', 'imp #go 0.ase, imp #go 1.ase, bat #go 0.ase', 'go 2-3, go 5-6', { go: '01', 'imp/go': '01', 'bat/go': '2' }],
    ['two sprites, with {title}_{tag} for tags', 'imp_go:0, imp_go:2, bat_go:0, bat_go:1, bat_go:2, bat_go:3', 'imp_go 0-2, bat_go 0-3', { imp_go: '01', bat_go: '2345' }],
  ])('with %s', async (_, names, tags, expected) => {
    expect(await clipsOf(exported(names, tags))).toEqual(expected);
  });

  it('with a listed layer after the number', async () => {
    const json = exported('a/0/Layer 1, a/1/Layer 1, a/1/Layer 2', 'a 2-3', layers('Layer 1', 'Layer 2'));
    expect(await clipsOf(json)).toEqual({ a: '01', 'Layer 1/a': '01', 'Layer 2/a': '_2' });
  });

  it('with merged duplicates, which keep their own durations', async () => {
    const json = exported('imp 0.ase, imp 2.ase, imp 3.ase', 'a 2-3');
    json.frames = json.frames.map((frame, i) => ({
      ...frame,
      frame: json.frames[0].frame,
      duration: 250 * i,
    }));
    expect((await read(json)).clips.get('a')).toMatchObject({ frames: [1, 2], ends: [0.25, 0.75] });
  });

  it('from a version that moved its tags', async () => {
    const json = exported('imp 0.ase, imp 3.ase, imp 4.ase', 'a 0-0, gone 1-0, b 1-2', {
      version: '1.2.25-x64',
    });
    expect(await clipsOf(json)).toEqual({ a: '0', b: '12' });
  });

  it('in any sprite, whatever is left out or split, as an array or a sorted hash', async () => {
    const cels = fc.array(fc.array(fc.boolean(), { minLength: 1, maxLength: 6 }), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(cels, fc.boolean(), fc.boolean(), async (chosen, splitsTags, isHash) => {
        const drawn = structuredClone(chosen);
        // The sprite's first and last frames are drawn; the refusals below cover the others.
        drawn[0][0] = true;
        drawn.at(-1).push(true);
        const [names, tags, expected] = [[], [], {}];
        let from = 0;
        drawn.forEach((frames, t) => {
          tags.push(`t${t} ${from}-${from + frames.length - 1}`);
          frames.forEach((isDrawn, i) => {
            if (!isDrawn) return;
            expected[`t${t}`] = `${expected[`t${t}`] ?? ''}${names.length}`;
            const number = frames.length > 1 ? ` ${i}` : '';
            names.push(splitsTags ? `imp #t${t}${number}.ase` : `imp ${from + i}.ase`);
          });
          from += frames.length;
        });
        const json = exported(names.join(', '), tags.join(', '));
        expect(await clipsOf(isHash ? asHash(json) : json)).toEqual(expected);
      }),
    );
  });
});

it('a sorted hash with gaps keeps the order of the timeline', async () => {
  const { frames } = await read(asHash(exported('imp 0.ase, imp 2.ase, imp 10.ase', '')));
  expect(frames.map(({ x }) => x)).toEqual([0, 1, 2]);
});

describe('slices', () => {
  const keys = [0, 2, 4].map((frame) => ({ frame, bounds: { x: frame, y: 0, w: 1, h: 1 } }));
  const boxes = async (names, tags, name = 'box') => {
    const { frames } = await read(exported(names, tags, { slices: [{ name, keys }] }));
    return frames.filter((frame) => frame.name !== name).map(({ slices }) => slices?.[name].x);
  };

  it('follow the timeline', async () => {
    expect(await boxes('imp 0.ase, imp 3.ase, imp 4.ase', '')).toEqual([0, 2, 4]);
    expect(await boxes('imp #b 0.ase, imp #b 1.ase', 'a 0-2, b 3-4')).toEqual([2, 4]);
    expect(await boxes('i (a) 0.ase, i (a) 2.ase, i (b) 0.ase, i (b) 1.ase', '')).toEqual([0, 2, 0, 0]);
  });

  it('of joined sprites need the title in their name', async () => {
    const names = 'imp 0.ase, imp 1.ase, bat 0.ase';
    expect(await boxes(names, '', 'bat box')).toEqual([undefined, undefined, 0]);
    await expect(boxes(names, '')).rejects.toThrow(
      /slices\[0\], .*whose slice it is. Put the sprite's title/,
    );
  });
});

// prettier-ignore
it.each([
  ['imp 0.ase, imp 1.ase', 'idle 0-3, jump 4-5', /frameTags\[1\], "to" is 5, but the names end at frame 1/],
  ['imp 0.ase, imp 1.ase', 'idle 0-1, jump 2-3', /do not tell which frames were left out/],
  ['imp 0.ase, imp 2.ase', 'idle 0-3, jump 4-6', /do not tell which frames were left out/],
  ['i (a) 0.ase, i (a) 1.ase, i (b) 0.ase, i (b) 1.ase', 'idle 0-1, jump 2-3', /which frames were left out/],
  ['imp 1.ase, imp 2.ase, imp 3.ase', 'idle 0-1', /may be the first frame or the second/],
  ['imp 0.ase, imp 1.ase, bat 0.ase, bat 1.ase, bat 2.ase', 'go 0-1', /"go" does not tell whose tag it is/],
])('an export that can be read in two ways is refused: %s with %s', async (names, tags, cause) => {
  const { message } = await read(exported(names, tags)).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message).toContain('Export it with the item filename {title} ({layer}) #{tag} {tagframe}');
});
