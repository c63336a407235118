export { type DeterminismOptions, checkDeterminism } from '../testing/check-determinism';
export type { Sim } from '../testing/sim';
export { type SimulateOptions, simulate } from '../testing/simulate';
export type { Place } from '../testing/virtual-player';
export { type MemorySlots, memorySlots } from '../testing/memory-slots';
