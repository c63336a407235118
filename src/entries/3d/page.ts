export { meshRenderer } from '../../render/meshes/mesh-renderer';
