import { Camera, Text, defaultFont, defineGame, json, measureText } from 'tandem-engine';

const MOST_LINES = 60;
const LONGEST_LINE = 100;
const MARGIN = 1.25;

export default defineGame({
  params: { url: '' },
  assets: ({ url }) => ({ shown: json(url), defaultFont }),
  setup(world) {
    const lines = JSON.stringify(world.assets.get('shown'), null, 4).split('\n');
    const shown = lines
      .slice(0, MOST_LINES)
      .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
    if (lines.length > MOST_LINES) shown.push(`… and ${lines.length - MOST_LINES} more lines`);
    const { width, height } = measureText(
      world,
      world.spawn(Text({ text: shown.join('\n'), direction: 'ltr' })),
    );
    const frame = { width: Math.max(width * MARGIN, 600), height: Math.max(height * MARGIN, 600) };
    world.spawn(Camera({ ...frame, fit: 'expand', clearColor: '#30343f' }));
  },
  view: () => 'valid JSON',
});
