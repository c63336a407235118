import type { Entity, EntityRef } from '../../ecs/entity';
import { displayName } from '../../ecs/schema';
import { describe, usageError } from '../../errors';
import type { World } from '../core/world';
import type { Action, Step } from './steps';

const MAX_STEPS = 100_000;
const MAX_DEPTH = 100;

/** An action with its time, in seconds from the start of its sequence. */
export interface Cue {
  readonly at: number;
  readonly target: EntityRef | null;
  readonly action: Action;
}

export function lengthOf(action: Action): number {
  return action.do === 'tween' ? action.seconds * (action.yoyo ? 2 : 1) : 0;
}

/** Every step's length is known beforehand, so nested steps become one list in the order of time. */
export function schedule(world: World, owner: Entity | null, steps: Step): { cues: Cue[]; length: number } {
  const cues: Cue[] = [];
  let count = 0;

  /** Returns when the step ends. */
  function place(step: Step, at: number, depth: number): number {
    if (++count > MAX_STEPS || depth > MAX_DEPTH) {
      throw usageError(
        `A sequence has more than ${MAX_STEPS} steps, or nests more than ${MAX_DEPTH} deep. Shorten it, or use \`loop\`.`,
      );
    }
    if (Array.isArray(step)) return step.reduce((time: number, next) => place(next, time, depth + 1), at);
    const single = step as Exclude<Step, readonly Step[]>;
    switch (single?.do) {
      case 'wait':
        return at + single.seconds;
      case 'parallel':
        return single.steps.reduce((end: number, part) => Math.max(end, place(part, at, depth + 1)), at);
      case 'repeat':
        for (let i = 0; i < single.times; i++) at = place(single.step, at, depth + 1);
        return at;
      case undefined:
        throw usageError(
          `A sequence holds ${describe(step)}. Give steps such as tweenTo() and wait(); to run code, send it an event with thenEmit().`,
        );
      default:
        cues.push({ at, target: targetOf(world, single, single.entity ?? owner), action: single });
        return at + lengthOf(single);
    }
  }

  const length = place(steps, 0, 0);
  return { cues: cues.sort((a, b) => a.at - b.at), length };
}

function targetOf(world: World, action: Action, entity: Entity | null): EntityRef | null {
  if (action.do === 'emit' || (action.do !== 'despawn' && action.subject.kind === 'resource')) return null;
  if (entity !== null) return world.ref(entity);
  const what = action.do === 'despawn' ? 'thenDespawn()' : `A step on ${displayName(action.subject.name)}`;
  throw usageError(`${what} has no entity. Give one to animate(), or to the step.`);
}
