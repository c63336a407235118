import { Text, Transform, font, measureText } from 'tandem-engine';
import { describe, expect, it, onTestFinished } from 'vitest';
import { draw } from '../support/stage';
import { URLS } from '../support/text-pixels';

const [WIDTH, HEIGHT, LEFT] = [1500, 640, 30];
/** Rows from the top: where each size's strip starts, its baseline, and where it ends. */
const STRIPS = { 16: [0, 24, 40], 48: [40, 104, 140], 300: [140, 480, 640] };

/** Draws each line with Tandem and with the browser's canvas, from the same files, and compares the two. */
async function compare(names, lines, { weight, features } = {}) {
  const assets = Object.fromEntries(
    names.map((name, i) => [
      name,
      font(URLS[name], i ? {} : { fallbacks: names.slice(1), weight, features }),
    ]),
  );
  const widths = {};
  const setup = (world) => {
    for (const [size, text] of Object.entries(lines)) {
      const fields = { text, font: names[0], size: Number(size), direction: 'ltr', anchorX: 0, anchorY: 1 };
      const {
        width,
        lines: [{ baseline }],
      } = measureText(world, fields);
      widths[size] = width;
      world.spawn(
        Transform({ x: LEFT - WIDTH / 2, y: HEIGHT / 2 - STRIPS[size][1] + baseline }),
        Text(fields),
      );
    }
  };
  const ours = await draw(setup, { assets, width: WIDTH, height: HEIGHT });

  for (const name of names) {
    const face = await new FontFace(name, `url(${URLS[name]})`, { weight: String(weight ?? 400) }).load();
    document.fonts.add(face);
    onTestFinished(() => document.fonts.delete(face));
  }
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });
  // Otherwise the browser fits each letter to the pixel grid.
  context.textRendering = 'geometricPrecision';
  return Object.entries(lines).map(([size, text]) => {
    const [top, baseline, bottom] = STRIPS[size];
    context.font = `${weight ?? 400} ${size}px ${names}`;
    context.fillText(text, LEFT, baseline);
    const theirs = context.getImageData(0, 0, WIDTH, HEIGHT).data;
    let [both, either] = [0, 0];
    for (let row = top; row < bottom; row++) {
      for (let column = 0; column < WIDTH; column++) {
        const a = ours.data[((HEIGHT - 1 - row) * WIDTH + column) * 4];
        const b = theirs[(row * WIDTH + column) * 4 + 3];
        both += Math.min(a, b);
        either += Math.max(a, b);
      }
    }
    return { size, widthRatio: widths[size] / context.measureText(text).width, overlap: both / either };
  });
}

/** In small text most ink is in partly covered pixels, which the browser also darkens for contrast. */
const LEAST_OVERLAP = { 16: 0.85, 48: 0.93, 300: 0.97 };

function expectMatch(results) {
  for (const { size, widthRatio, overlap } of results) {
    expect(Math.abs(widthRatio - 1), `width at ${size} px`).toBeLessThan(0.01);
    expect(overlap, `overlap at ${size} px`).toBeGreaterThanOrEqual(LEAST_OVERLAP[size]);
  }
}

describe("text matches the browser's own rendering at 16, 48 and 300 px", () => {
  it.each([
    ['inter', 'AVATAR: To sphinx of black quartz, 1->2, café!', 'AVOg&é'],
    ['arabic', 'السلام عليكم ورحمة الله، كَيْفَ حَالُكَ؟', 'السَّلام علي'],
    ['devanagari', 'नमस्ते दुनिया क्षत्रिय हिन्दी श्री द्वार कर्म', 'क्षत्रिय हिन्दी'],
    ['chinese', '天地玄黄宇宙洪荒日月盈辰宿列张', '永龍警好'],
  ])('in %s', async (name, sentence, word) => {
    expectMatch(await compare([name], { 16: sentence, 48: sentence, 300: word }));
  });

  it('in a variable weight, whose contours overlap', async () => {
    const sentence = 'A "bold" Key, 48 Ångström';
    expectMatch(await compare(['variable'], { 16: sentence, 48: sentence, 300: 'AK4"é' }, { weight: 750 }));
  });

  it('in accents that have no letter of their own, which HarfBuzz places for the basic shaper', async () => {
    const accents = { 300: 'I\u0303\u0301\u0323 j\u0308\u0304 l\u0304\u0301 J\u0308\u0301' };
    expectMatch(await compare(['inter'], accents, { features: { calt: false } }));
  });

  it('in order and joining, where Arabic, digits and Latin mix', async () => {
    const sentence = 'Level 3: مرحبا (Ali) بالعالم 120 و ١٢٣, ok';
    expectMatch(await compare(['inter', 'arabic'], { 16: sentence, 48: sentence, 300: 'a بب 12 (لا)' }));
  });
});
