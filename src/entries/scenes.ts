// For game code. The page's half, which offers to retry a failed download, is in 'tandem-engine/scenes/page'.
export type { RetryText } from '../frame/features/scenes';
export { sceneOf } from '../systems/scenes/ownership';
export { Persistent } from '../systems/core/persistent';
export { scenes } from '../systems/scenes/plugin';
export {
  type FadeOptions,
  type OpenOptions,
  currentScene,
  goToScene,
  inScene,
  loadingProgress,
  openScenes,
  popScene,
  pushScene,
  sceneData,
} from '../systems/scenes/requests';
export { type Scene, SceneEntered, SceneExited, type SceneOptions } from '../systems/scenes/state';
export { type OpeningWith, type SceneFor, type TypedScenes, typedScenes } from '../systems/scenes/typed';
