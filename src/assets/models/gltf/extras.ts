import type { GLTF } from '@gltf-transform/core';
import type { ModelExtras } from '../model-data';

/** The `extras` of everything but nodes. */
export function readExtras(json: GLTF.IGLTF, scene: GLTF.IScene | undefined): ModelExtras {
  const byName = (list: readonly { name?: string; extras?: unknown }[] = []): Map<string, unknown> =>
    new Map(
      list.flatMap(({ name, extras }, index) =>
        extras === undefined ? [] : [[String(name || index), extras]],
      ),
    );
  return {
    file: json.extras,
    asset: json.asset.extras,
    scene: scene?.extras,
    meshes: byName(json.meshes),
    materials: byName(json.materials),
    animations: byName(json.animations),
  };
}
