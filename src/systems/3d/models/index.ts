export type { ModelData } from '../../../assets/models/model-data';
export { AnimationEvent } from './animation-events';
export { AnimationEnded, Animator } from './animator';
export { blendWeights } from './blend-weights';
export {
  type AnimationOptions,
  type AnimationState,
  type AnimationWeights,
  animationState,
  playAnimation,
  stopAnimation,
} from './play-animation';
export { type RigClipOptions, type RigLayerOptions, type RigOptions, rigged } from './rigged';
export { RootMotion } from './root-motion';
export type { RootMotionOptions } from './root-path';
export { Model } from './model';
export { type ModelAsset, type ModelOptions, model } from './model-asset';
export { modelBounds } from './model-bounds';
export { ModelLook, setModelMaterial, setVariant } from './model-look';
export { morphWeights, setMorphWeights } from './morphs';
export { findNode, modelMeshes, nodeExtras, spawnModel } from './spawn-model';
