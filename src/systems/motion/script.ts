// A sequence with waits is cut into parts, within which every time is known. Its clock never stops: when a wait ends, the
// part after it joins the cues to come.
import type { World } from '../core/world';
import { type Cue, type Part, lengthOf } from './timeline';
import type { Tween } from './tweens';
import { type Wait, isMatch, knownConditions } from './waits';

/** How far a sequence has come through its cues. */
export interface Playhead {
  cues: Cue[];
  /** Seconds, to which its tweens have been moved. Without waits, they count from the start of the round. */
  time: number;
  /** The first cue that has not begun. */
  next: number;
  readonly tweens: Tween[];
  /** Only in a sequence with waits. */
  script?: Script;
}

interface Waiting {
  readonly cue: Cue;
  /** Until the first look: how many events of its type there had been in the tick in which it began. */
  readonly since: { readonly tick: number; readonly count: number } | null;
}

/** Its arrays are replaced and never changed, so snapshots share them. */
export interface Script {
  readonly parts: readonly Part[];
  waiting: readonly Waiting[];
  /** The part that follows a `parallel`, once for each of its branches that has ended. */
  arrivals: readonly number[];
  /** When this round began, or null once it has had to wait. */
  roundStart: number | null;
}

/** The events that came in one tick after the one that ended a wait. */
interface Surplus {
  readonly event: string;
  readonly payloads: readonly unknown[];
}

/** Lets three waits in a row count three events of one tick. These cues are due at once, so none outlasts the tick. */
const surplusFor = new WeakMap<Cue, Surplus>();

/** Seconds. A shorter loop would run without bound in one tick. */
export const SHORTEST_LOOP = 0.001;

/** Adds a part's cues to those to come, and drops those that are done with. */
function startPart(head: Playhead, part: number, at: number, surplus?: Surplus): void {
  const { cues, tweens } = head;
  const script = head.script!;
  const added = script.parts[part].cues.map((cue) => {
    const placed = { ...cue, at: at + cue.at };
    if (surplus && !cue.at) surplusFor.set(placed, surplus);
    return placed;
  });
  // Whatever else leads to this part is the wait that has just ended, or its timeout.
  const toCome = cues.slice(head.next).filter(({ then }) => then !== part);
  script.waiting = script.waiting.filter(({ cue }) => cue.then !== part);
  if (!part) script.roundStart = at;
  head.cues = tweens.map(({ cue }) => cues[cue]).concat(toCome.concat(added).sort((a, b) => a.at - b.at));
  tweens.forEach(({ id, ends }, cue) => (tweens[cue] = { cue, id, ends }));
  head.next = tweens.length;
}

function holds(world: World, condition: string, { target }: Cue): boolean {
  return world.local(knownConditions).get(condition)!(world, world.deref(target));
}

/** Ends a wait if one of these events is what it waits for. */
function hear(head: Playhead, cue: Cue, at: number, payloads: readonly unknown[]): boolean {
  const { event, matching } = cue.action as Extract<Wait, { do: 'waitFor' }>;
  const found = payloads.findIndex((payload) => isMatch(payload, matching));
  if (found < 0) return false;
  head.script!.roundStart = null;
  startPart(head, cue.then!, at, { event, payloads: payloads.slice(found + 1) });
  return true;
}

/** Begins a cue that leads to another part. */
export function beginLink(world: World, head: Playhead, cue: Cue, isSkipping: boolean): void {
  const { action, at } = cue;
  const script = head.script!;
  const then = cue.then!;
  const surplus = surplusFor.get(cue);
  let since: Waiting['since'] = null;
  if (action.do === 'waitFor' || action.do === 'waitUntil') {
    if (isSkipping && action.skippable) return startPart(head, then, at);
    if (action.do === 'waitFor') {
      if (surplus?.event === action.event && hear(head, cue, at, surplus.payloads)) return;
      const { tick, counts } = world.markEvents();
      since = { tick, count: counts.get(action.event) ?? 0 };
    } else if (holds(world, action.condition, cue)) return startPart(head, then, at, surplus);
  } else if (action.do === 'join') {
    const others = script.arrivals.filter((part) => part !== then);
    const isLast = script.arrivals.length - others.length + 1 === script.parts[then].branches;
    script.arrivals = isLast ? others : [...script.arrivals, then];
    return isLast ? startPart(head, then, at, surplus) : undefined;
  } else if (action.do === 'timeout' || script.roundStart === null || at - script.roundStart >= SHORTEST_LOOP)
    return startPart(head, then, at, surplus);
  // A loop whose round took no time comes here too, and goes on in the next tick.
  script.waiting = [...script.waiting, { cue, since }];
}

/** Once a tick, before the clock moves on: ends the waits whose event has come or whose condition holds. */
export function checkWaits(world: World, head: Playhead): void {
  const script = head.script!;
  const { waiting } = script;
  if (waiting.some(({ since }) => since)) script.waiting = waiting.map(({ cue }) => ({ cue, since: null }));
  for (const { cue, since } of waiting) {
    const { action } = cue;
    if (action.do === 'waitFor') {
      const type = { name: action.event };
      const mark = since && { tick: since.tick, counts: new Map([[action.event, since.count]]) };
      hear(head, cue, head.time, mark ? world.eventsSince(type, mark) : world.events(type));
    } else if (action.do !== 'waitUntil' || holds(world, action.condition, cue)) {
      script.roundStart = null;
      startPart(head, cue.then!, head.time);
    }
  }
}

/** Ends the waits that may be skipped. */
export function skipWaits(head: Playhead): void {
  for (const { cue } of head.script!.waiting)
    if ((cue.action as Wait).skippable) startPart(head, cue.then!, head.time);
}

/** When all that does not hang on a wait will be over, or null if it is. */
export function horizonOf({ cues, tweens, next }: Playhead): number | null {
  const left = tweens.map(({ cue }) => cues[cue]).concat(cues.slice(next));
  const ends = left.flatMap(({ at, action }) => (action.do === 'timeout' ? [] : at + lengthOf(action)));
  return ends.length ? ends.reduce((a, b) => Math.max(a, b)) : null;
}

/** The cues that run now, or that may yet. */
export function cuesToCome({ cues, tweens, next, script }: Playhead, loop: boolean): Cue[] {
  const found = cues.filter((_, i) => loop || i >= next || tweens.some(({ cue }) => cue === i));
  if (!script) return found;
  for (const { cue } of script.waiting) found.push(cue);
  const seen = new Set<number>();
  for (const { then } of found) {
    if (then === undefined || seen.has(then) || (!then && !loop)) continue;
    seen.add(then);
    for (const cue of script.parts[then].cues) found.push(cue);
  }
  return found;
}
