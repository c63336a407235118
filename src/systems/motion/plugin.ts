import { checkOptions, describe, usageError } from '../../errors';
import type { Plugin } from '../core/plugin';
import { followTargets } from './camera-rig';
import { reconcileSequences } from './reconcile';
import { advanceSequences, installed } from './sequences';
import { applyShakes, removeShakes } from './shake';
import { type SequenceCondition, knownConditions } from './waits';

/** The options of `motion`. */
export interface MotionOptions {
  /** What `waitUntil` can wait for. A save holds only the name, so the function is always that of the running code. */
  readonly conditions?: Readonly<Record<string, SequenceCondition>>;
}

/** Tweens and sequences, `CameraRig` and shakes. */
export function motion(options?: MotionOptions): Plugin {
  checkOptions('motion', options ?? {}, ['conditions']);
  const conditions = Object.entries(options?.conditions ?? {});
  for (const [name, holds] of conditions) {
    if (typeof holds !== 'function')
      throw usageError(`The condition "${name}" is ${describe(holds)}. Give a function of the world.`);
  }
  return {
    name: 'motion',
    side: 'both',
    options,
    setup(world) {
      world.local(installed).value = true;
      for (const [name, holds] of conditions) world.local(knownConditions).set(name, holds);
    },
    reconcile: reconcileSequences,
    systems: [
      { name: 'removeShakes', run: removeShakes, stage: 'input' },
      // Ahead of collisions and physics, which then see a tweened platform move.
      { name: 'advanceSequences', run: advanceSequences, before: 'applyVelocity', runsGameCode: true },
      { name: 'followTargets', run: followTargets, stage: 'late', atStart: true },
      { name: 'applyShakes', run: applyShakes, stage: 'late' },
    ],
  };
}
