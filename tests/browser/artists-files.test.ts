import { Sprite, Text, Transform, bitmapFont, svg } from 'tandem-engine';
import { Translated, languages } from 'tandem-engine/language';
import { browserLanguages } from 'tandem-engine/language/page';
import { SheetSprite, sheet, sheets } from 'tandem-engine/sheets';
import { expect, it, onTestFinished, vi } from 'vitest';
import { asBinary, asText } from '../support/bitmap-fonts';
import { draw, expectColor, launch, painted, solid } from '../support/stage';
import { inkBounds } from '../support/text-pixels';
import { utf8 } from '../support/tiled-maps';

const [BLACK, RED, GREEN, BLUE] = ['0,0,0', '255,0,0', '0,255,0', '0,0,255'];
const boxOf = (picture, color) => inkBounds(picture, (rgb) => rgb.join() === color);

async function png(fill, rectangle, background) {
  const canvas = new OffscreenCanvas(16, 8);
  const pen = canvas.getContext('2d');
  if (background) pen.fillRect(0, 0, 16, 8);
  pen.fillStyle = fill;
  pen.fillRect(...rectangle);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** A is white on black, with its lower half empty. V is yellow, on a page with transparency. */
const pages = async () => ({
  'my font_0.png': await png('white', [1, 1, 4, 3], true),
  'my font_1.png': await png('yellow', [8, 0, 3, 5]),
});

it('a bitmap font puts each texel where the file says, tinted, even when textures are packed', async () => {
  const assets = { font: bitmapFont(asBinary(), { files: await pages() }), other: solid([0, 0, 0]) };
  const setup = (world) => {
    world.spawn(Sprite({ image: 'other' }), Transform({ x: -40 }));
    world.spawn(Text({ font: 'font', text: 'AV', size: 24, anchorX: 0, anchorY: 1, color: 'magenta' }));
  };
  const picture = await draw(setup, { assets, textureSlots: 1 });
  expect(boxOf(picture, '255,0,255')).toEqual({ left: 3, right: 15, top: -3, bottom: -12, count: 108 });
  // V starts at 6 - 2 - 1 texels, and covers the black half of A, which is clear.
  expect(boxOf(picture, RED)).toEqual({ left: 9, right: 18, top: -12, bottom: -27, count: 135 });
  expect(picture.colors()).toEqual([BLACK, RED, '255,0,255']);
});

it('a bitmap font has an outline and a shadow', async () => {
  const assets = { font: bitmapFont(utf8(asText()), { files: await pages() }) };
  const style = { outline: 2, outlineColor: 'lime', shadowX: 20, shadowColor: 'blue', color: 'red' };
  const setup = (world) =>
    world.spawn(Text({ font: 'font', text: 'A', size: 16, anchorX: 0, anchorY: 1, ...style }));
  const picture = await draw(setup, { assets });
  expect(boxOf(picture, RED)).toEqual({ left: 2, right: 10, top: -2, bottom: -8, count: 48 });
  expect(boxOf(picture, GREEN)).toEqual({ left: 0, right: 12, top: 0, bottom: -10, count: 120 - 48 });
  expect(boxOf(picture, BLUE)).toEqual({ left: 20, right: 32, top: 0, bottom: -10, count: 120 });
});

it('a rotated and trimmed Starling frame stands upright', async () => {
  const file = `<TextureAtlas imagePath="a.png"><SubTexture name="a" x="0" y="0" width="6" height="4" rotated="true"
    frameX="-1" frameY="-2" frameWidth="10" frameHeight="10"/></TextureAtlas>`;
  // Turned clockwise, the picture's red top lies on the right.
  const image = painted(6, 4, (x) => (x >= 4 ? [255, 0, 0] : [0, 0, 255]), { filter: 'nearest' });
  const assets = { atlas: sheet(utf8(file), { files: { 'a.png': image } }) };
  const picture = await draw((world) => world.spawn(SheetSprite({ sheet: 'atlas' })), {
    assets,
    plugins: [sheets()],
  });
  expect(boxOf(picture, RED)).toEqual({ left: -4, right: 0, top: 3, bottom: 1, count: 8 });
  expect(boxOf(picture, BLUE)).toEqual({ left: -4, right: 0, top: 1, bottom: -3, count: 16 });
});

const SHAPES =
  '<rect width="1" height="1" fill="red"/><rect x="2" y="1" width="2" height="1" fill="#0f0" opacity="0.5"/>';
const ILLUSTRATOR = `<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>`;

it.each([
  ['only a viewBox', `<svg viewBox="0 0 4 2">${SHAPES}</svg>`],
  [
    'only a size',
    `<svg xmlns="http://www.w3.org/2000/svg" width='4px' height='2px' style="max-width: 4px">${SHAPES}</svg>`,
  ],
  ['entities', `${ILLUSTRATOR}<!-- 😀 --><svg xmlns="&ns;" width="100%" viewBox="0 0 4 2" >${SHAPES}</svg>`],
  [
    'a script',
    `<svg viewBox="0 0 4 2" onload="this.innerHTML = ''">${SHAPES}<foreignObject width="1" height="1"/>
    <script>document.querySelector('rect').remove()</script></svg>`,
  ],
])('an SVG with %s is drawn sharp at the stated size', async (_, file) => {
  const assets = { art: svg(utf8(file), { width: 80 }) };
  const picture = await draw((world) => world.spawn(Sprite({ image: 'art' })), { assets });
  expect(boxOf(picture, RED)).toEqual({ left: -40, right: -20, top: 20, bottom: 0, count: 400 });
  expectColor(picture.at(39, -20), [0, 128, 0]);
  expect(picture.colors()).toHaveLength(3);
});

it("a game starts in the browser's language", async () => {
  const spy = vi.spyOn(Navigator.prototype, 'languages', 'get').mockReturnValue(['xx', 'pl-PL']);
  onTestFinished(() => spy.mockRestore());
  const messages = { en: { n: '{n}' }, pl: { n: '{n, plural, one {a} few {# b} many {c} other {d}}' } };
  const game = {
    plugins: [languages({ messages })],
    setup: (world) => world.spawn(Text, Translated({ key: 'n', args: { n: 22 } })),
    view: (world) => world.get(world.single(Text), Text).text,
  };
  expect((await launch(game, { extras: [browserLanguages()] })).view).toBe('22 b');
});
