export {
  Listener,
  PlacedSound,
  type PlacedSoundOptions,
  type SoundReach,
  placedSounds,
  playSoundAt,
} from '../audio/placed-sound';
export { setWorldPosition, setWorldRotation } from '../space/aiming';
export type { MeshFilter, MeshSelection } from './filter';
export { meshesInSphere } from './overlap';
export { type CanvasPoint, type PickOptions, pickMesh, pointerRay } from './pick';
export { type MeshHit, type Ray3D, type RayOptions, raycastMeshes, raycastMeshesBatch } from './raycast';
export { Passable, Walker } from './walker';
export { walking } from './walking';
