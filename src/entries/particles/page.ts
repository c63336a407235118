export { particleRenderer } from '../../render/2d/particle-renderer';
