import { bitmapFont, defaultFont, defineGame, image, json, measureText, svg } from 'tandem-engine';
import { sheet } from 'tandem-engine/sheets';
import { simulate } from 'tandem-engine/testing';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { RECORDS, asBinary, asText, asXml } from '../support/bitmap-fonts';
import { blank, utf8 } from '../support/tiled-maps';

const worldWith = async (assets) => (await simulate(defineGame({ capacity: 8, assets }))).world;
const load = async (asset) => (await worldWith({ it: asset })).assets.get(asset);
const bytesOf = (file) => (file instanceof Uint8Array ? file : utf8(file));
const utf16 = (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, 'utf16le'));

describe('Starling atlases', () => {
  const atlas = (body) =>
    `<?xml version="1.0"?>\n<TextureAtlas imagePath="art\\a.png">\n${body}</TextureAtlas>`;
  const open = (file) => load(sheet(bytesOf(file), { files: { 'a.png': blank(32, 16) } }));
  const FILE = atlas(`<SubTexture name="run_10.png" x="1" y="2" width="6" height="4" rotated="true"
      frameX="-3" frameY="-1" frameWidth="10" frameHeight="8" pivotX="2" pivotY="6"/>
    <SubTexture name="run_9.png" x="8" y="0" width="4" height="8"/>
    <SubTexture name="A &amp; B" x="0" y="0" width="32" height="16" frameWidth="0" frameHeight="0"/>`);

  test.each([FILE, `\ufeff\r\n${FILE.replaceAll('\n', '\r\n')}`, utf16(FILE)])(
    'has its frames, pivots and clips (%#)',
    async (file) => {
      const { frames, clips } = await open(file);
      expect(frames).toMatchObject([
        {
          x: 1,
          y: 2,
          rotated: true,
          width: 10,
          height: 8,
          kept: { x: 3, y: 1, width: 4, height: 6 },
          anchorX: 0.2,
          anchorY: 0.25,
        },
        { x: 8, rotated: false, width: 4, height: 8, anchorX: 0.5, anchorY: 0.25 },
        { name: 'A & B', width: 32, height: 16, anchorY: 0.5 },
      ]);
      expect([...clips].map(([name, { frames }]) => [name, frames])).toEqual([['run', [1, 0]]]);
    },
  );

  test.each([
    [FILE.slice(0, -5), /not valid XML/],
    ['<map/>', /no <TextureAtlas>/],
    [atlas('<sprite n="a"/>'), /no <SubTexture>/],
    [
      atlas('<SubTexture name="a" x="30" y="0" width="3" height="3"/>'),
      /<SubTexture> on line 3, the frame reaches outside/,
    ],
    [atlas('<SubTexture name="a" x="0" y="0" width="wide" height="3"/>'), /"width" is "wide"/],
    [FILE.replace('a.png', 'b.png'), /needs art\/b.png/],
    [atlas('<a/>'.repeat(500_000)), /limit of 500000 tags/],
  ])('refuses a broken one (%#)', (file, cause) => expect(open(file)).rejects.toThrow(cause));
});

describe('bitmap fonts', () => {
  const files = { 'my font_0.png': blank(16, 8), 'my font_1.png': blank(16, 8) };
  const fontOf = (file, options) => bitmapFont(bytesOf(file), { files, ...options });
  const changed = (from, to) => asText().replace(from, to);

  test.each([
    ['text', asText()],
    ['text from Windows', `\ufeff${asText().replaceAll(' x', '\t  x').replaceAll('\n', '\r\n')}`],
    ['text with letters', changed('id=65', 'id=65 letter="""')],
    ['a face in a code page', new Uint8Array(Buffer.from(changed('Two', 'Caf\xe9'), 'latin1'))],
    ['XML', asXml()],
    [
      'XML with letters',
      asXml().replace('id="65"', 'id="65" letter="<"').replace('id="86"', 'letter=""" id="86"'),
    ],
    ['binary', asBinary()],
  ])('measures the same from %s', async (_, file) => {
    const font = fontOf(file);
    const world = await worldWith({ font });
    expect(world.assets.get(font)).toMatchObject({ size: 8, ascent: 7 / 8, descent: 3 / 8 });
    const measure = (text, more) => measureText(world, { font, size: 16, text, ...more });
    const widths = ['AV', 'VA', 'A V', 'ą', 'a\u0328', '\u{1f5e1}', 'A\u2068V'].map(
      (text) => measure(text).width,
    );
    expect(widths).toEqual([18, 22, 28, 14, 14, 18, 18]);
    expect(measure('AA VV', { maxWidth: 30 })).toMatchObject({
      width: 24,
      height: 40,
      lines: [{ baseline: 14 }, { text: 'VV' }],
    });
  });

  test('takes a fallback for what it lacks', async () => {
    const font = fontOf(asText(), { fallbacks: [defaultFont] });
    const world = await worldWith({ font, defaultFont });
    expect(measureText(world, { font, text: 'Ax', size: 8 }).width).toBeCloseTo(
      6 + measureText(world, { text: 'x', size: 8 }).width,
    );
  });

  test.each([
    ['hello', /not a BMFont file/],
    [changed('x=8', 'x=14'), /line 8, the character reaches outside its page of 16×8/],
    [changed('page=1', 'page=2'), /no page 2/],
    [changed('xadvance=6', 'xadvance=six'), /line 7, "xadvance" is "six"/],
    [changed('packed=0', 'packed=1'), /colour channels/],
    [changed('charset="" unicode=1', 'charset="RUSSIAN" unicode=0'), /charset RUSSIAN/],
    [changed('_1.png', '_2.png'), /needs my font_2.png/],
    [asText(RECORDS.slice(0, 7)), /5 characters are announced, but 2 follow/],
    [asXml([...RECORDS, ['distanceField', { fieldType: 'msdf' }]]), /distance field/],
    [utf8('BMF\x02'), /version 2/],
    [asBinary().slice(0, -3), /cut short/],
    [asBinary().slice(0, 6), /cut short/],
  ])('refuses a broken one (%#)', (file, cause) => expect(load(fontOf(file))).rejects.toThrow(cause));
});

describe('svg()', () => {
  test.each([
    ['viewBox="0 0 20 10"', { width: 50 }, [50, 25]],
    ['viewBox="0,0,20,10" width="100%" height="100%"', { height: 7 }, [14, 7]],
    ['viewBox="0 0 20 10"', { width: 9, height: 9 }, [9, 9]],
    ['width="1in" height="25.4mm" viewBox="0 0 20 10"', {}, [96, 96]],
    ['height="30" viewBox="0 0 20 10"', {}, [60, 30]],
    ['width="3" height="2"', { width: 30 }, [30, 20]],
  ])('<svg %s> with %j', async (attributes, options, [width, height]) => {
    expect(await load(svg(utf8(`<svg ${attributes}/>`), options))).toMatchObject({ width, height });
  });

  test.each([
    ['<svg viewBox="0 0 1 1">', /not valid XML/],
    ['<font/>', /no <svg>/],
    ['<svg/>', /neither a viewBox/],
    ['<svg viewBox="0 0 0 1"/>', /"viewBox" is "0 0 0 1"/],
    ['<svg viewBox="0 0 1 1000"/>', /100×100000, which is too large/],
    ['<svg viewBox="0 0 1 1">\n<image href="a.png"/></svg>', /<image> on line 2, there is a link to "a.png"/],
  ])('refuses %s', (file, cause) => expect(load(svg(utf8(file), { width: 100 }))).rejects.toThrow(cause));

  test('refuses a bad size, and image() points to it', async () => {
    expect(() => svg('a.svg', { width: 1.5 })).toThrow(/whole texels/);
    await expect(load(image(utf8('<svg width="1" height="1"></svg>')))).rejects.toThrow(/use svg\(\)/);
  });
});

describe('json()', () => {
  const schema = v.object({
    foes: v.array(v.object({ hp: v.number(), 'top speed': v.optional(v.number(), 4) })),
  });

  test("gives the schema's output, read-only", async () => {
    const value = await load(json(utf8('\ufeff{"foes": [{"hp": 1}]}\r\n'), { schema }));
    expect(value).toEqual({ foes: [{ hp: 1, 'top speed': 4 }] });
    expect(() => value.foes.pop()).toThrow();
    expect(await load(json(utf8('null')))).toBe(null);
  });

  test('names the file and each key', async () => {
    const file = `data:,${JSON.stringify({ foes: [{ hp: 1, 'top speed': '' }, ...Array(6).fill({})] })}`;
    await expect(load(json(file, { schema }))).rejects.toThrow(
      /from data:.*at foes\[0\]\["top speed"\], Invalid type.*; at foes\[1\]\.hp, .*and 2 more/,
    );
    await expect(load(json(utf8('3'), { schema }))).rejects.toThrow(/at the top level/);
    await expect(load(json(utf8('{\n"a": 1,\n}')))).rejects.toThrow(/not valid JSON at line 3/);
  });

  test('waits for a validator, and refuses what is none', async () => {
    const slow = {
      '~standard': { validate: async () => ({ issues: [{ message: 'No.', path: ['a', 0] }] }) },
    };
    await expect(load(json(utf8('1'), { schema: slow }))).rejects.toThrow(/at a\[0\], No\. Correct/);
    expect(() => json('a.json', { schema: {} })).toThrow(/Standard Schema/);
    expect(() => json('a.json', schema)).toThrow(/\{ schema \}/);
  });
});
