import { meshes } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { effects } from 'tandem-engine/effects';
import { effectsRenderer } from 'tandem-engine/effects/page';
import { launch, look, painted } from '../../support/stage';

export const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];

export const glsl = (text) => ({ file: 'test.glsl', text });
export const fragment = (body) => glsl(`void fragment(inout Fragment f) { ${body} }`);

/** Red and green above, blue and white below. */
export const quarters = () =>
  painted(2, 2, (x, y) => [RED, GREEN, BLUE, WHITE][y * 2 + x], { filter: 'nearest' });

export async function run(game, { spatial = false, ...options } = {}) {
  const app = await launch(
    { ...game, plugins: spatial ? [meshes(), effects()] : [effects()] },
    {
      ...{ width: 64, height: 64, antialias: false },
      renderers: spatial ? [meshRenderer, effectsRenderer] : [effectsRenderer],
      ...options,
    },
  );
  return { app, ...look(app) };
}

export const failure = (game, options) =>
  run(game, { onError() {}, ...options }).then(
    () => 'It started.',
    (error) => error.message,
  );
