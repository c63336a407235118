import { usageError } from '../../errors';
import type { AssetRef } from '../core/assets/assets';
import type { World } from '../core/world';
import { Feedback, floatTargetCode } from './components';
import { queueSlot } from './gpu-queue';

const MAX_STEPS_PER_TICK = 1000;

/** Runs after every other stage, so that each step sees the uniforms that its tick has set. */
export function stepFeedback(world: World): void {
  const { queue } = world.local(queueSlot);
  const { target, shader, steps, carry } = world.columns(Feedback);
  const { spawnOrder } = world.entities;
  queue?.prepareTargets();
  for (const e of world.query(Feedback).toSorted((a, b) => spawnOrder[a] - spawnOrder[b])) {
    const wanted = steps[e] * (world.dt / world.unscaledDt);
    if (!(wanted >= 0 && wanted <= MAX_STEPS_PER_TICK)) {
      throw usageError(
        `The Feedback of entity ${e} asks for ${wanted} steps in a tick. Give from 0 to ${MAX_STEPS_PER_TICK}.`,
      );
    }
    // Ten tenths must make a step, although they add up to a little less than 1.
    const count = Math.floor(carry[e] + wanted + 1e-9);
    carry[e] += wanted - count;
    if (count > 0) queue?.step(target[e], shader[e], count);
  }
}

/** Clears a float target, and runs its `start` shader again with the uniforms as they are now. */
export function restartTarget(world: World, target: AssetRef<'image'>): void {
  const code = floatTargetCode(world, target);
  const { queue } = world.local(queueSlot);
  queue?.prepareTargets();
  queue?.restart(code);
}
