export { FlyCamera } from './fly';
export { OrbitCamera } from './orbit';
export { type CameraAction, cameraControls } from './plugin';
