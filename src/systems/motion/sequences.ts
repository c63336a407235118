import type { AnyComponent } from '../../ecs/component';
import type { Entity, EntityRef } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { copyData } from '../../ecs/plain-data';
import { resource } from '../../ecs/resource';
import { checkOptions, usageError } from '../../errors';
import { TIME_TOLERANCE } from '../core/time/timers';
import type { World } from '../core/world';
import { type Playhead, SHORTEST_LOOP, beginLink, checkWaits, horizonOf, skipWaits } from './script';
import type { Step } from './steps';
import { lengthOf, schedule } from './timeline';
import {
  type Claims,
  type Progress,
  type TweenAction,
  applyTween,
  beginTween,
  copyClaims,
  releaseClaims,
  rowFor,
  tableOf,
} from './tweens';

/** The options of `animate`. */
export interface AnimateOptions {
  /** Starts again at its end, until it is cancelled. */
  readonly loop?: boolean;
  /** Ignores `world.timeScale`, for a menu that moves during a pause. */
  readonly unscaled?: boolean;
}

interface Sequence extends Required<AnimateOptions>, Playhead {
  readonly owner: EntityRef | null;
  /** Seconds. It means nothing in a sequence with waits. */
  readonly length: number;
}

/**
 * How far `advance`, `runTo` and `moveTweens` are to go, in seconds from the start of the present round. They read it at once.
 * As an argument, the number would be allocated for each sequence in each tick.
 */
const until = { time: 0.5 };

export const Sequences = resource('tandem:Sequences', {
  lastId: 0,
  running: data(new Map<number, Sequence>(), { copy: copySequences }),
  claims: data<Claims>(new Map(), { copy: copyClaims }),
});

/** Cues never change, and neither does a tween unless it is relative, so snapshots share those. */
function copySequences(running: Map<number, Sequence>): Map<number, Sequence> {
  const copies = new Map<number, Sequence>();
  running.forEach((sequence, id) => {
    const { owner, cues, length, loop, unscaled, time, next } = sequence;
    const tweens = sequence.tweens.slice();
    for (let i = 0; i < tweens.length; i++) {
      const { cue, id, ends } = tweens[i];
      if ((cues[cue].action as TweenAction).relative)
        tweens[i] = { cue, id, ends: ends.map(({ claim, from, to }) => ({ claim, from, to })) };
    }
    // Spreading these objects would take several times as long.
    const copy: Sequence = { owner, cues, length, loop, unscaled, time, next, tweens };
    if (sequence.script) copy.script = { ...sequence.script };
    copies.set(id, copy);
  });
  return copies;
}

/** The ids of each entity's sequences, for the map of running ones that it was made from. A restore replaces that map. */
const ownerIndex = (): { of?: Map<number, Sequence>; ids: Map<EntityRef | null, Set<number>> } => ({
  ids: new Map(),
});

function idsByOwner(world: World): Map<EntityRef | null, Set<number>> {
  const index = world.local(ownerIndex);
  const { running } = world.resource(Sequences);
  if (index.of === running) return index.ids;
  Object.assign(index, { of: running, ids: new Map() });
  for (const [id, { owner }] of running)
    index.ids.set(owner, (index.ids.get(owner) ?? new Set<number>()).add(id));
  return index.ids;
}

/** Whether the game has the plugin, without which a sequence would never move. */
export const installed = (): { value: boolean } => ({ value: false });

/**
 * Starts a sequence, and returns its id. Its steps act on `entity` unless they name another, and it ends when
 * that entity does. What is due at its very start happens at once.
 */
export function animate(
  world: World,
  entity: Entity | null,
  steps: Step,
  options: AnimateOptions = {},
): number {
  if (!world.local(installed).value)
    throw usageError("animate() needs a plugin. Add motion() to the game's `plugins`.");
  checkOptions('animate', options, ['loop', 'unscaled']);
  const { loop = false, unscaled = false } = options;
  const owner = entity === null ? null : world.ref(entity);
  const { parts, length } = copyData(schedule(world, entity, steps), 'A step');
  if (loop && parts.length === 1 && length < SHORTEST_LOOP) {
    throw usageError(
      `A looping sequence lasts ${length} seconds. Add a tween or a wait of ${SHORTEST_LOOP} or more.`,
    );
  }
  const state = world.resource(Sequences);
  const id = ++state.lastId;
  const sequence: Sequence = {
    owner,
    cues: parts[0].cues,
    length,
    loop,
    unscaled,
    time: 0,
    next: 0,
    tweens: [],
  };
  if (parts.length > 1) sequence.script = { parts, waiting: [], arrivals: [], roundStart: 0 };
  state.running.set(id, sequence);
  const index = world.local(ownerIndex);
  if (index.of === state.running) index.ids.set(owner, (index.ids.get(owner) ?? new Set<number>()).add(id));
  until.time = 0;
  advance(world, id, sequence);
  return id;
}

/** Whether the sequence with this id still runs. */
export function isSequenceRunning(world: World, id: number): boolean {
  const sequence = world.resource(Sequences).running.get(id);
  return !!sequence && !isOrphan(world, sequence);
}

/** Stops a sequence where it is. Does nothing if it has ended. */
export function cancelSequence(world: World, id: number): void {
  const { running, claims } = world.resource(Sequences);
  const sequence = running.get(id);
  if (!sequence) return;
  for (const tween of sequence.tweens) releaseClaims(tween, claims);
  running.delete(id);
  const { ids } = world.local(ownerIndex);
  if (ids.get(sequence.owner)?.delete(id) && !ids.get(sequence.owner)!.size) ids.delete(sequence.owner);
}

/**
 * Does at once all that a sequence had left to do, events included, but for steps in `unlessSkipped`. A loop ends with its
 * present round. At a wait that is not `skippable`, the skip ends and the sequence goes on as usual.
 */
export function skipSequence(world: World, id: number): void {
  const sequence = world.resource(Sequences).running.get(id);
  if (!sequence) return;
  if (isOrphan(world, sequence)) return cancelSequence(world, id);
  if (sequence.script) return skipParts(world, id, sequence);
  until.time = sequence.length;
  runTo(world, id, sequence, true);
  cancelSequence(world, id);
}

function skipParts(world: World, id: number, sequence: Sequence): void {
  if (sequence.script!.waiting.some(({ cue }) => cue.action.do === 'end')) return cancelSequence(world, id);
  skipWaits(sequence);
  for (let end = horizonOf(sequence); end !== null; end = horizonOf(sequence)) {
    until.time = end;
    if (!runTo(world, id, sequence, true)) return;
  }
}

/** The ids of the sequences that were started on an entity and still run. */
export function sequencesOf(world: World, entity: Entity): number[] {
  return world.isAlive(entity) ? [...(idsByOwner(world).get(world.ref(entity)) ?? [])] : [];
}

export function advanceSequences(world: World): void {
  const { running, lastId } = world.resource(Sequences);
  running.forEach((sequence, id) => {
    if (id > lastId) return;
    if (sequence.script && !isOrphan(world, sequence)) checkWaits(world, sequence);
    until.time = sequence.time + (sequence.unscaled ? world.unscaledDt : world.dt);
    advance(world, id, sequence);
  });
}

function isOrphan(world: World, { owner }: Sequence): boolean {
  return owner !== null && !world.deref(owner);
}

function advance(world: World, id: number, sequence: Sequence): void {
  let { time } = until;
  if (isOrphan(world, sequence)) return cancelSequence(world, id);
  if (sequence.script) return void runTo(world, id, sequence, false);
  while (runTo(world, id, sequence, false) && time >= sequence.length - TIME_TOLERANCE) {
    if (!sequence.loop || isOrphan(world, sequence)) return cancelSequence(world, id);
    until.time = time -= sequence.length;
    sequence.next = 0;
  }
}

/** Returns false if the sequence has ended meanwhile, by its last cue or by a hook that one of its steps set off. */
function runTo(world: World, id: number, sequence: Sequence, isSkipping: boolean): boolean {
  const { time } = until;
  while (sequence.next < sequence.cues.length && sequence.cues[sequence.next].at <= time + TIME_TOLERANCE) {
    const cue = sequence.cues[sequence.next];
    // A step starts from exactly what those before it left, even in the middle of a tick.
    until.time = cue.at;
    moveTweens(world, sequence);
    const index = sequence.next++;
    if (cue.action.do === 'end' && (isSkipping || !sequence.loop || isOrphan(world, sequence)))
      cancelSequence(world, id);
    else if (cue.then !== undefined) beginLink(world, sequence, cue, isSkipping);
    else if (!(isSkipping && cue.optional)) begin(world, sequence, index);
    if (!world.resource(Sequences).running.has(id)) return false;
  }
  until.time = time;
  moveTweens(world, sequence);
  return true;
}

const progress: Progress = { elapsed: 0.5, before: 0.5 };

function moveTweens(world: World, sequence: Sequence): void {
  const { cues, tweens } = sequence;
  const { time } = until;
  const { claims } = world.resource(Sequences);
  let kept = 0;
  for (const tween of tweens) {
    const cue = cues[tween.cue];
    const isOver = time - cue.at >= lengthOf(cue.action) - TIME_TOLERANCE;
    progress.elapsed = isOver ? Infinity : time - cue.at;
    progress.before = sequence.time - cue.at;
    applyTween(world, cue, tween, progress, claims);
    if (isOver) releaseClaims(tween, claims);
    else tweens[kept++] = tween;
  }
  tweens.length = kept;
  sequence.time = time;
}

function begin(world: World, sequence: Sequence, index: number): void {
  const cue = sequence.cues[index];
  const { action } = cue;
  if (action.do === 'tween') {
    const state = world.resource(Sequences);
    const id = ++state.lastId;
    sequence.tweens.push({ cue: index, id, ends: beginTween(world, cue, id, state.claims) });
  } else if (action.do === 'set') {
    const table = tableOf(world, action.subject);
    const row = rowFor(world, cue, table);
    if (row > 0) world.noteEdit(row as Entity, table.definition as AnyComponent);
    if (row >= 0) table.write(row, action.values);
  } else if (action.do === 'emit') world.emit<unknown>({ name: action.event }, action.payload);
  else {
    const entity = world.deref(cue.target);
    if (entity) world.despawn(entity);
  }
}
