import type { App, StartOptions } from 'tandem-engine/page';
import { boot } from '../shared/boot.page';

type Options = Pick<StartOptions, 'paused'>;

export function startSprites(
  params: { sprites?: number; textures?: number },
  options?: Options,
): Promise<App> {
  return boot({ game: () => import('./game'), params, ...options });
}

export function startCubes(params: { meshes?: number }, options?: Options): Promise<App> {
  return boot({ game: () => import('./meshes/game'), params, antialias: false, ...options });
}
