export type { MeshFilter, MeshSelection } from './filter';
export { meshesInSphere } from './overlap';
export { type CanvasPoint, type PickOptions, pickMesh, pointerRay } from './pick';
export { type MeshHit, type Ray3D, type RayOptions, raycastMeshes, raycastMeshesBatch } from './raycast';
export { Passable, Walker } from './walker';
export { walking } from './walking';
