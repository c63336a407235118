import {
  Camera,
  type Entity,
  GlyphAtlasView,
  Rectangle,
  Text,
  type TextOptions,
  Transform,
  type World,
  defineGame,
  every,
  glyphAtlas,
  math,
  measureText,
  tag,
} from 'tandem-engine';
import { fonts } from './fonts';

const Pulse = tag('Pulse');
const Ticker = tag('Ticker');

const DIM = '#8a97c4';
const MAX_ZOOM = 40;
const SCRIPTS = {
  Latin: 'AVATAR, Café, 1->2, naïve',
  Arabic: 'مرحبا بالعالم (Tandem) ١٢٣',
  Devanagari: 'नमस्ते दुनिया, क्षत्रिय, हिन्दी',
  Chinese: '你好，世界。永远清晰',
  Emoji: '🎮 👍🏽 👩‍🚀 🇧🇷',
};

function write(world: World, x: number, y: number, options: TextOptions): Entity {
  return world.spawn(Transform({ x, y }), Text({ font: 'body', anchorX: 0, ...options }));
}

function setup(world: World): void {
  world.spawn(Camera({ width: 800, height: 540, fit: 'expand', clearColor: '#10162b' }));
  write(world, -370, 222, {
    font: 'bold',
    size: 44,
    outline: 2.5,
    outlineColor: '#2c3c80',
    shadowY: -5,
    shadowBlur: 4,
    shadowColor: 'black',
    spans: [{ text: 'Sharp ', color: 'gold' }, { text: 'at any size' }],
  });
  Object.entries(SCRIPTS).forEach(([name, text], row) => {
    write(world, -370, 160 - row * 42, { text: name, size: 13, color: DIM });
    write(world, -280, 160 - row * 42, { text, size: 26 });
  });
  write(world, -370, -50, { text: 'Pixel', size: 13, color: DIM });
  write(world, -280, -50, {
    text: 'INSERT COIN',
    font: 'pixel',
    size: 16,
    color: '#7dffb0',
    outline: 2,
    outlineColor: '#14603c',
  });

  const paragraph: TextOptions = {
    font: 'body',
    size: 15,
    maxWidth: 270,
    lineHeight: 1.5,
    anchorY: 1,
    spans: [
      { text: 'Lines wrap by Unicode’s rules, in ' },
      { text: 'any', font: 'bold', color: '#ff9ab0' },
      { text: ' weight', font: 'thin' },
      { text: ' or script: 中文没有空格，也可以在任何两个字之间换行。' },
      { text: 'This panel fits what measureText says.', color: '#7fd8ff' },
    ],
  };
  const { width, height } = measureText(world, paragraph);
  world.spawn(
    Transform({ x: -356 + width / 2, y: -105 - height / 2 }),
    Rectangle({ width: width + 28, height: height + 24, radius: 10, color: '#1d2950' }),
  );
  write(world, -356, -105, paragraph);
  world.add(write(world, 40, -150, { text: 'A永', size: 100, anchorX: 0.5, color: '#ff9ab0' }), Pulse);

  world.spawn(Transform({ x: 270, y: 110 }), Rectangle({ width: 226, height: 226, color: 'black' }));
  world.spawn(Transform({ x: 270 }), GlyphAtlasView({ size: 220, color: DIM }));
  world.add(write(world, 270, -130, { size: 26, maxWidth: 210, anchorX: 0.5, color: DIM }), Ticker);
  showNewCharacters(world);
}

function pulse(world: World): void {
  const scale = 0.55 + 0.45 * math.cos(world.time - 1);
  world.set(world.single(Pulse), Transform, { scaleX: scale, scaleY: scale });
}

/** Keeps asking for new glyphs, so that the atlas fills and then evicts. */
function showNewCharacters(world: World): void {
  const han = world.assets.get(fonts.chinese).codePoints.filter((code) => code >= 0x4e00 && code < 0xa000);
  const picks = Array.from({ length: 24 }, () => han[Math.floor(world.random.range(0, han.length))]);
  world.set(world.single(Ticker), Text, { text: String.fromCodePoint(...picks) });
}

function zoomAtPointer(world: World): void {
  const camera = world.single(Camera);
  const { pointer, wheel } = world.input;
  const { zoom } = world.get(camera, Camera);
  const held = pointer.isDown ? 2 : pointer.kind === 'touch' ? -2 : 0;
  const next = math.clamp(zoom * math.exp(held * world.dt - wheel.y / 400), 1, MAX_ZOOM);
  if (next === zoom) return;
  const { x, y } = world.get(camera, Transform);
  // In, the point under the pointer stays put; out, the view returns to the middle.
  const [towards, share] =
    next > zoom ? [pointer, 1 - zoom / next] : [{ x: 0, y: 0 }, 1 - (1 - 1 / next) / (1 - 1 / zoom)];
  world.set(camera, Camera, { zoom: next });
  world.set(camera, Transform, { x: math.lerp(x, towards.x, share), y: math.lerp(y, towards.y, share) });
}

export default defineGame({
  assets: fonts,
  plugins: [glyphAtlas({ pages: 4 })],
  setup,
  systems: [pulse, zoomAtPointer, { run: showNewCharacters, when: every(2) }],
});
