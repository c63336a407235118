// For game code. The page's half is in 'tandem-engine/3d/page'.
export { type GeometryAsset, type GeometryData, geometry } from '../assets/geometry';
export { type HdrTexture, hdrImage } from '../assets/hdr/hdr-image';
export {
  type MaterialAsset,
  type PbrOptions,
  type PhongOptions,
  type UnlitOptions,
  pbr,
  phong,
  unlit,
} from '../assets/material';
export { box, capsule, cone, cylinder, plane, sphere, torus } from '../assets/solids';
/** Functions of rotations that give the same bits in every engine. Each makes a new one, or fills a last argument `out`. */
export * as quat from '../math/quat';
export type { Quat, Vec3 } from '../math/rotation';
/** Functions of vectors that give the same bits in every engine. Each makes a new one, or fills a last argument `out`. */
export * as vec3 from '../math/vec3';
export {
  Listener,
  PlacedSound,
  type PlacedSoundOptions,
  type SoundReach,
  placedSounds,
  playSoundAt,
} from '../systems/3d/sound/placed-sound';
export * from '../systems/3d/lights/lights';
export { type LookOptions, lookAhead } from '../systems/3d/look/look-ahead';
export { setMaterial } from '../systems/3d/meshes/materials';
export { DynamicGeometry, Mesh } from '../systems/3d/meshes/mesh';
export { Morph } from '../systems/3d/meshes/morph';
export { meshes } from '../systems/3d/meshes/plugin';
export {
  forward,
  lookAt,
  rotate,
  setWorldPosition,
  setWorldRotation,
  worldPosition,
} from '../systems/3d/space/aiming';
export { Billboard, Orientation, euler } from '../systems/3d/space/orientation';
export { type Placement, worldPlacement } from '../systems/3d/space/placement';
export { type ScreenPoint, worldToScreen } from '../systems/3d/space/world-to-screen';

export * from '../systems/3d/cameras';
export * from '../systems/3d/models';
export * from '../systems/3d/queries';
