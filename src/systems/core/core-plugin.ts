import { locatePointers } from './input/apply-input';
import type { Plugin } from './plugin';
import { quadExtractor } from './quads/quad-writer';
import { expireLifetimes } from './time/lifetime';
import { numberSavedTimers, timerQueue } from './time/timer-queue';
import { fireTimers } from './time/timers';
import { applyVelocity } from './transform/velocity';

/** What every game has. The names are spelt out because minifiers rename functions. */
export const corePlugin: Plugin = {
  name: 'core',
  side: 'both',
  systems: [
    { name: 'locatePointers', run: locatePointers, stage: 'input' },
    { name: 'fireTimers', run: fireTimers, stage: 'input' },
    { name: 'applyVelocity', run: applyVelocity, stage: 'physics' },
    { name: 'expireLifetimes', run: expireLifetimes, stage: 'late' },
  ],
  reconcile: numberSavedTimers,
  shiftTime: (world, seconds) => timerQueue(world).shift(seconds),
  extractors: [quadExtractor],
};
