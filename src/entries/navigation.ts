// For game code.
export { Arrived, ChaseTarget } from '../systems/agents/agents';
export { Chase3D, NavAgent, WalkTo3D } from '../systems/3d/navigation/agents';
export { NavIgnored, NavMesh, PathObstacle3D } from '../systems/3d/navigation/components';
export { navigation } from '../systems/3d/navigation/plugin';
export {
  type Path3D,
  type PathOptions3D,
  findPath3D,
  isPathClear3D,
  navMeshGeometry,
  nearestNavPoint,
} from '../systems/3d/navigation/queries';
