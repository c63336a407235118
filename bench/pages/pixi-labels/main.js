import inter from '@fontsource/inter/files/inter-latin-400-normal.woff?url';
import { BitmapFont, BitmapText } from 'pixi.js';
import { HEIGHT, LABELS, SIZE, WIDTH, placeOf, textOf } from '../labels/scene.js';
import { startPixi } from '../start-pixi.js';

async function main() {
  const pixi = await startPixi({ width: WIDTH, height: HEIGHT });
  document.fonts.add(await new FontFace('Inter', `url(${inter})`).load());
  BitmapFont.install({
    name: 'Digits',
    chars: [['0', '9']],
    style: { fontFamily: 'Inter', fontSize: SIZE, fill: 'white' },
  });

  const style = { fontFamily: 'Digits', fontSize: SIZE };
  const labels = Array.from({ length: LABELS }, (_, label) =>
    pixi.stage.addChild(new BitmapText({ text: textOf(label, 0), style, anchor: 0.5, ...placeOf(label) })),
  );
  const stats = { frames: 0 };
  pixi.ticker.add(() => {
    stats.frames++;
    for (let label = 0; label < LABELS; label++) labels[label].text = textOf(label, stats.frames);
  });
  window.app = { stats };
  document.body.dataset.state = 'ready';
}

main();
