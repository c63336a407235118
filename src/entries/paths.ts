// For game code.
export { Chase, WalkTo } from '../systems/2d/paths/agents';
export { Arrived, ChaseTarget } from '../systems/agents/agents';
export { PathGrid, PathLayer, PathObstacle } from '../systems/2d/paths/components';
export { type FlowField, flowField } from '../systems/2d/paths/flow-field';
export { type PathCells, setPathCost } from '../systems/2d/paths/own-costs';
export { paths } from '../systems/2d/paths/plugin';
export {
  type AgentOptions,
  type Path,
  type PathCell,
  type PathOptions,
  findPath,
  isPathClear,
  pathCellAt,
} from '../systems/2d/paths/queries';
