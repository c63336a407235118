import type { Entity, EntityRef } from '../../ecs/entity';
import { displayName } from '../../ecs/schema';
import { describe, unknownName, usageError } from '../../errors';
import type { World } from '../core/world';
import type { Action, Step } from './steps';
import { type Wait, knownConditions } from './waits';

const MAX_STEPS = 100_000;
const MAX_DEPTH = 100;

/** What leads from one part to another: a wait, its timeout, the end of a branch of `parallel`, or the sequence's end. */
type Link = Wait | { readonly do: 'timeout' } | { readonly do: 'join' } | { readonly do: 'end' };

/** An action with its time, in seconds from the start of its sequence or its part. */
export interface Cue {
  readonly at: number;
  readonly target: EntityRef | null;
  readonly action: Action | Link;
  /** The index of the part that a link leads to. */
  readonly then?: number;
  /** Whether a skip leaves it out. */
  readonly optional?: true;
}

/** Steps with no wait between them, in the order of time. */
export interface Part {
  readonly cues: Cue[];
  /** If it follows a `parallel`, how many branches must end first. */
  readonly branches: number;
}

export function lengthOf(action: Cue['action']): number {
  return action.do === 'tween' ? action.seconds * (action.yoyo ? 2 : 1) : 0;
}

/** Turns nested steps into lists of cues. Without waits there is one part, and `length` is the whole sequence's. */
export function schedule(world: World, owner: Entity | null, steps: Step): { parts: Part[]; length: number } {
  const parts: Part[] = [{ cues: [], branches: 0 }];
  let { cues } = parts[0];
  let count = 0;
  let optional = false;

  /** Makes a new part the one that is being filled, and returns its index. */
  const addPart = (branches: number): number => parts.push({ cues: (cues = []), branches }) - 1;

  /** Returns when the step ends, in the part that is then being filled. */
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
      case 'waitFor':
      case 'waitUntil':
        return placeWait(single, at);
      case 'parallel':
        return placeBranches(single.steps, at, depth + 1);
      case 'repeat':
        for (let i = 0; i < single.times; i++) at = place(single.step, at, depth + 1);
        return at;
      case 'unlessSkipped': {
        const outer = optional;
        optional = true;
        at = place(single.step, at, depth + 1);
        optional = outer;
        return at;
      }
      case undefined:
        throw usageError(
          `A sequence holds ${describe(step)}. Give steps such as tweenTo() and wait(); to run code, send it an event with thenEmit().`,
        );
      default: {
        const cue = { at, target: targetOf(world, single, single.entity ?? owner), action: single };
        cues.push(optional ? { ...cue, optional } : cue);
        return at + lengthOf(single);
      }
    }
  }

  function placeWait(wait: Wait, at: number): number {
    const known = world.local(knownConditions);
    if (wait.do === 'waitUntil' && !known.has(wait.condition))
      throw unknownName('condition of motion()', wait.condition, known.keys());
    const entity = wait.do === 'waitUntil' ? (wait.entity ?? owner) : null;
    const before = cues;
    const then = addPart(0);
    // A skip may leave out what would have ended the wait.
    const action = optional ? { ...wait, skippable: true } : wait;
    before.push({ at, target: entity === null ? null : world.ref(entity), action, then });
    if (wait.timeout) before.push({ at: at + wait.timeout, target: null, action: { do: 'timeout' }, then });
    return 0;
  }

  function placeBranches(branches: readonly Step[], at: number, depth: number): number {
    const first = cues;
    const ends = branches.map((branch) => {
      cues = first;
      return { at: place(branch, at, depth), last: cues };
    });
    if (ends.every(({ last }) => last === first)) return ends.reduce((end, one) => Math.max(end, one.at), at);
    const then = addPart(ends.length);
    for (const { at, last } of ends) last.push({ at, target: null, action: { do: 'join' }, then });
    return 0;
  }

  const length = place(steps, 0, 0);
  if (parts.length > 1) cues.push({ at: length, target: null, action: { do: 'end' }, then: 0 });
  for (const part of parts) part.cues.sort((a, b) => a.at - b.at);
  return { parts, length };
}

function targetOf(world: World, action: Action, entity: Entity | null): EntityRef | null {
  if (action.do === 'emit' || (action.do !== 'despawn' && action.subject.kind === 'resource')) return null;
  if (entity !== null) return world.ref(entity);
  const what = action.do === 'despawn' ? 'thenDespawn()' : `A step on ${displayName(action.subject.name)}`;
  throw usageError(`${what} has no entity. Give one to animate(), or to the step.`);
}
