import { Application, BufferImageSource } from 'pixi.js';
import { HEIGHT, WIDTH } from '../../sandbox/stress/scene.ts';

/** Not to be awaited at a module's top level: PixiJS loads its renderer with import(), which would wait for that. */
export async function startPixi(options) {
  const pixi = new Application();
  await pixi.init({
    width: WIDTH,
    height: HEIGHT,
    antialias: false,
    preference: 'webgl',
    background: 'black',
    ...options,
  });
  document.body.append(pixi.canvas);
  return pixi;
}

export const sourceOf = (resource, width, height) =>
  new BufferImageSource({ resource, format: 'rgba8unorm', width, height });
