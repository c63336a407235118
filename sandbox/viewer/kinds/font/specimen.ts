import { Camera, type Font, Text, type World, measureText } from 'tandem-engine';

const MARGIN = 1.25;
const SIZE = 32;
const MOST_CHARACTERS = 160;
/** Each is shown if the font has all of it. */
const SAMPLES = ['Sphinx of black quartz, judge my vow', 'مرحبا بالعالم', 'नमस्ते दुनिया', 'ನಮಸ್ಕಾರ', '你好世界'];

/** Sets samples and characters in the font named `shown`. */
export function showFont(world: World): void {
  const { codePoints } = world.assets.get<Font>('shown');
  const has = (character: string): boolean => codePoints.includes(character.codePointAt(0)!);
  const printable = codePoints.filter((code) => code > 0x20 && (code < 0x7f || code > 0xa0));
  // An even spread over all that the font has, after the whole of ASCII.
  const stride = Math.ceil(printable.length / MOST_CHARACTERS);
  const characters = [...printable.filter((code, i) => code < 0x7f || i % stride === 0)];
  const text = {
    font: 'shown',
    align: 'center',
    direction: 'ltr',
    size: SIZE,
    maxWidth: SIZE * 26,
    spans: [
      ...SAMPLES.filter((sample) => [...sample].every(has)).map((sample) => ({
        text: `${sample}\n`,
        size: SIZE * 1.4,
      })),
      { text: characters.map((code) => String.fromCodePoint(code)).join(' ') },
    ],
  } as const;
  const { width, height } = measureText(world, text);
  const frame = { width: (width + SIZE) * MARGIN, height: (height + SIZE) * MARGIN };
  world.spawn(Camera({ ...frame, fit: 'expand', clearColor: '#30343f' }));
  world.spawn(Text(text));
}
