import type { Plugin } from '../core/plugin';
import { followTargets } from './camera-rig';
import { reconcileSequences } from './reconcile';
import { advanceSequences, installed } from './sequences';
import { applyShakes, removeShakes } from './shake';

/** Tweens and sequences, `CameraRig` and shakes. */
export function motion(): Plugin {
  return {
    name: 'motion',
    side: 'both',
    setup: (world) => (world.local(installed).value = true),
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
