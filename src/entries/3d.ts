// For game code. The page's half is in 'tandem-engine/3d/page'.
export { type GeometryAsset, type GeometryData, geometry } from '../assets/geometry';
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
export type { Quat, Vec3 } from '../math/rotation';
export {
  Listener,
  PlacedSound,
  type PlacedSoundOptions,
  type SoundReach,
  placedSounds,
  playSoundAt,
} from '../systems/audio/placed-sound';
export * from '../systems/lights/lights';
export { type LookOptions, lookAhead } from '../systems/look/look-ahead';
export { setMaterial } from '../systems/meshes/materials';
export { DynamicGeometry, Mesh } from '../systems/meshes/mesh';
export { meshes } from '../systems/meshes/plugin';
export {
  forward,
  lookAt,
  rotate,
  setWorldPosition,
  setWorldRotation,
  worldPosition,
} from '../systems/space/aiming';
export { Billboard, Orientation, euler } from '../systems/space/orientation';
export { type Placement, worldPlacement } from '../systems/space/placement';

export * from '../systems/controllers';
export * from '../systems/models';
export * from '../systems/probes';
