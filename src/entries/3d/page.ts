export { meshes } from '../../render/meshes/mesh-renderer';
