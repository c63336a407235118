import inter from '@fontsource/inter/files/inter-latin-400-normal.woff?url';
import { Application, BitmapFont, BitmapText } from 'pixi.js';
import { HEIGHT, LABELS, SIZE, WIDTH, placeOf, textOf } from '../labels/scene.js';

// Not awaited at the top level: PixiJS loads its renderer with import(), which would wait for this module.
async function main() {
  const pixi = new Application();
  await pixi.init({
    width: WIDTH,
    height: HEIGHT,
    antialias: false,
    preference: 'webgl',
    background: 'black',
  });
  document.body.append(pixi.canvas);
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
