export { lightRenderer } from '../../render/2d/lights/light-renderer';
