import { type LoadOptions, loadModel } from '../../../assets/models/load-model';
import type { ModelData } from '../../../assets/models/model-data';
import { type AssetOptions, type AssetSource, type FileSource, fileAsset } from '../../../assets/source';
import { checkOptions } from '../../../errors';
import type { PartMaterialsSource } from '../meshes/part-materials';
import type { ModelSource } from '../meshes/plugin';
import { animateModels } from './animate-models';
import { bakeShear } from './bake-shear';
import { reconcileLateModels, reconcileModels } from './reconcile';
import { partMaterials } from './resolve-look';

/** What `model` declares. */
export type ModelAsset = AssetSource<'model', ModelData>;
/** The options of `model`. */
export interface ModelOptions extends AssetOptions, LoadOptions {}

/** A glTF, GLB or OBJ file, for `spawnModel`. */
export function model(file: FileSource, options: ModelOptions = {}): ModelAsset {
  checkOptions('model', options, ['lazy', 'scene', 'files', 'allowMissing']);
  const source = fileAsset('model', file, options, (bytes, context) =>
    loadModel(bytes, context, file, options).then(bakeShear),
  );
  const animated: ModelAsset & ModelSource & PartMaterialsSource = {
    ...source,
    partMaterials,
    code: {
      animate(world) {
        reconcileLateModels(world);
        animateModels(world);
      },
      reconcile: reconcileModels,
    },
  };
  return animated;
}
