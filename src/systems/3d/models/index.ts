export type { ModelData } from '../../../assets/models/model-data';
export { AnimationEnded, type AnimationOptions, Animator, playAnimation, stopAnimation } from './animator';
export { Model } from './model';
export { type ModelAsset, type ModelOptions, model } from './model-asset';
export { modelBounds } from './model-bounds';
export { ModelLook, setModelMaterial, setVariant } from './model-look';
export { morphWeights, setMorphWeights } from './morphs';
export { findNode, modelMeshes, nodeExtras, spawnModel } from './spawn-model';
