export { particleRenderer } from '../../render/particles/particle-renderer';
