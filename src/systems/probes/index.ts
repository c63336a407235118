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
export { overlapSphere } from './overlap';
export { type CanvasPoint, type PickOptions, pick, pointerRay } from './pick';
export { type MeshHit, type Ray, type RayOptions, raycast, raycastMany } from './raycast';
export { Passable, Walker } from './walker';
export { walking } from './walking';
