export { type DeterminismOptions, checkDeterminism } from '../testing/check-determinism';
export type { Sim } from '../testing/sim';
export { type SimulateOptions, simulate } from '../testing/simulate';
export type { Place } from '../testing/virtual-player';
export type { Machine } from '../testing/machine';
export { type MachineOptions, type Match, type MatchOptions, simulateMatch } from '../testing/simulate-match';
export type { NetworkConditions } from '../testing/simulated-network';
export { type MemorySlots, memorySlots } from '../testing/memory-slots';
