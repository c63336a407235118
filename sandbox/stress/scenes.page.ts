import type { App, StartOptions } from 'tandem-engine/page';
import { boot } from '../shared/boot.page';
import type sprites from './game';
import type cubes from './meshes/game';

type Options = Pick<StartOptions, 'paused'>;

export function startSprites(
  params: { sprites?: number; textures?: number },
  options?: Options,
): Promise<App> {
  const worker = (): Worker => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' });
  return boot<typeof sprites>({ worker, params, ...options });
}

export async function startCubes(params: { meshes?: number }, options?: Options): Promise<App> {
  const worker = (): Worker =>
    new Worker(new URL('./meshes/game.worker.ts', import.meta.url), { type: 'module' });
  const { meshRenderer } = await import('tandem-engine/3d/page');
  return boot<typeof cubes>({ worker, params, antialias: false, ...options });
}
