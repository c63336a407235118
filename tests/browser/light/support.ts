import { Camera } from 'tandem-engine';
import { effectsRenderer } from 'tandem-engine/effects/page';
import { Darkness, Light, lighting } from 'tandem-engine/light';
import { lightRenderer } from 'tandem-engine/light/page';

import { launch, look } from '../../support/stage';

export const grey = (value) => [value, value, value];
export const [BLACK, FLOOR] = [grey(0), grey(200)];
/** As bright all over the picture as a surface was painted. */
export const even = (more) => Light({ radius: 1000, falloff: 0, softness: 0, ...more });

export async function show(setup, { plugins = [], options, ...game } = {}) {
  const app = await launch(
    { ...game, plugins: [lighting(), ...plugins], setup },
    { renderers: [lightRenderer, effectsRenderer], ...options },
  );
  return { app, ...look(app) };
}

/** A floor of 200 in the dark. */
export const inTheDark = (setup, game) =>
  show((world) => {
    world.spawn(Camera({ clearColor: '#c8c8c8' }), Darkness({ ambient: 'black' }));
    setup(world);
  }, game);
