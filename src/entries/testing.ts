export { type Sim, type SimulateOptions, simulate } from '../testing/simulate';
export type { Place } from '../testing/virtual-player';
