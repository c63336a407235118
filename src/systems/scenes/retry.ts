// By default, a change whose assets have failed waits until the player asks for another try.
import { type SceneDownload, SceneDownloadChanged, SceneRetry } from '../../frame/features/scenes';
import type { ExtractorType } from '../core/extraction/scene';
import type { World } from '../core/world';
import { type Change, SceneState, registry } from './state';

export const failedAssets = (world: World, { assets }: Change): string[] =>
  assets.filter((asset) => world.assets.status(asset) === 'failed');

/** The shared part has no page to ask. */
export const offersRetry = (world: World): boolean =>
  !world.local(registry).options.onLoadError && world.side !== 'shared';

/** Any press counts too, since a gamepad cannot reach the page's button. */
export const wantsRetry = (world: World): boolean =>
  world.events(SceneRetry).length > 0 || world.input.pressedControls.length > 0;

function downloadOf(world: World): SceneDownload {
  const { change, loading } = world.resource(SceneState);
  if (!change || !offersRetry(world) || world.assets.progress(...change.assets) === 1) return 'none';
  return loading && failedAssets(world, change).length ? 'failed' : 'loading';
}

/** It goes by the state, so that the page is also right after a load or a seek. */
export const downloadReporter: ExtractorType = {
  create({ world }) {
    // Unknown at first, since the page may still show what an earlier world told it.
    let told: SceneDownload | undefined;
    return {
      endFrame() {
        const download = downloadOf(world);
        if (download !== told) world.send(SceneDownloadChanged, (told = download));
      },
    };
  },
};
