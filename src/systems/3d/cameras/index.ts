export { FirstPersonCamera } from './first-person';
export { FlyCamera } from './fly';
export { FollowCamera } from './follow';
export { OrbitCamera } from './orbit';
export { type CameraAction, cameraControls } from './plugin';
