export { meshRenderer } from '../../render/3d/mesh-renderer';
