import url from '@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff2?url';
import { Text, defineGame, font } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';

const chinese = font(url);

function setup(world) {
  // One character, so that the shader is compiled before anything is measured.
  world.spawn(Text({ text: '一', font: chinese, size: 24, maxWidth: 600, lineHeight: 1 }));
}

function showCharacters(world) {
  if (!world.input.justPressed('show')) return;
  const characters = world.assets.get(chinese).codePoints.filter((code) => code > 0x4e00 && code < 0xa000);
  const spread = characters.filter((_, i) => i % 12 === 0).slice(0, 500);
  world.set(world.single(Text), Text, { text: String.fromCodePoint(...spread) });
}

serve(defineGame({ assets: { chinese }, actions: { show: ['Space'] }, setup, systems: [showCharacters] }));
