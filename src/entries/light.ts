// For game code. The page's half is in 'tandem-engine/light/page'.
export {
  type NormalImage,
  type NormalImages,
  type NormalMapAsset,
  type NormalMapData,
  type NormalMapOptions,
  normalMap,
} from '../assets/normal-map';
export { Darkness, IgnoresLight, Light, ShadowCaster } from '../systems/2d/lights/components';
export { MapShadows } from '../systems/2d/lights/map-shadows';
export { lighting } from '../systems/2d/lights/plugin';
