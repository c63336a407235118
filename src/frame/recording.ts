import { partitionPoint } from '../math/search';
import type { InputEvent, Viewport } from './input';

/** A piece of the state that is hashed by itself, so that a difference can be given a name. */
export interface Part {
  readonly kind: 'world' | 'component' | 'resource';
  readonly name: string;
  /** Those that count. A field that a later game adds does not make it differ. */
  readonly fields: string[];
}

export interface Check {
  readonly tick: number;
  /** One for each of the first parts. It is 0, or left off the end, for a part that holds nothing. */
  readonly hashes: Uint32Array;
}

/** What tells one game's files from another's. */
export interface Identity {
  /** The game's `saves.name`, or ''. */
  readonly name: string;
  /** The names that its author chose, each after its kind, as in `action jump`. */
  readonly vocabulary: string[];
}

/** Every tick of a replay looks through them all. */
export const MAX_EDITS = 10_000;

export interface FieldPath {
  /** A reference to the entity, or null for a resource. */
  readonly entity: number | null;
  /** The full name of the component or the resource. */
  readonly table: string;
  readonly field: string;
}

/** A value that a tool wrote once this tick had run. It is part of that tick's state. */
export interface Edit extends FieldPath {
  readonly tick: number;
  readonly value: unknown;
}

/** A recording's new edits, and the first tick whose state they change. */
export interface Revision {
  readonly edits: readonly Edit[];
  readonly from: number;
}

/** All that it takes to repeat a run, as plain data. The page and the worker each keep one. */
export interface Recording {
  /** The version of the engine that made it. */
  readonly engine: string;
  /** The first version wrote none. */
  readonly identity?: Identity;
  readonly seed: number | string;
  readonly params: object;
  readonly viewport: Viewport;
  readonly tickRate: number;
  /** Set if the run was an online match. */
  readonly online?: true;
  /** The encoded state at `start`, unless the run begins with the game's setup. */
  base?: Uint8Array;
  readonly start: number;
  end: number;
  /** Every input event, and the tick before which each applies. */
  readonly events: InputEvent[];
  readonly ticks: number[];
  /** In the order in which they were made. */
  edits?: readonly Edit[];
  /** By ascending tick. */
  readonly checks: Check[];
  parts: Part[];
  /** Hashes of the game's definition and of each asset that has loaded, by name. */
  readonly game: Record<string, number>;
  assets: Record<string, number>;
}

/** What the worker has found out since it last told the page. */
export interface RecordingNews extends Pick<Recording, 'checks' | 'parts' | 'assets'> {
  /** What follows the tick `after`, where the page cannot know that: in a game whose local part makes the input. */
  readonly input?: { readonly after: number } & Pick<Recording, 'end' | 'events' | 'ticks'>;
}

/** Notes that `count` ticks follow `tick`, the first with this input. What followed it before is dropped. */
export function record(
  recording: Recording,
  tick: number,
  count: number,
  input: readonly InputEvent[],
): void {
  const { ticks, events, checks } = recording;
  if (tick < recording.end) {
    ticks.length = events.length = partitionPoint(ticks, (other) => other <= tick);
    checks.length = partitionPoint(checks, (check) => check.tick <= tick);
    recording.edits &&= recording.edits.filter((edit) => edit.tick <= tick);
  }
  for (const event of input) {
    ticks.push(tick + 1);
    events.push(event);
  }
  recording.end = tick + count;
}

/** The input after an edit is kept. The hashes of the states that it led to no longer hold. */
export function revise(recording: Recording, { edits, from }: Revision): void {
  recording.edits = edits;
  recording.checks.length = partitionPoint(recording.checks, ({ tick }) => tick < from);
}

export function addNews(recording: Recording, { checks, parts, assets, input }: RecordingNews): void {
  if (input) {
    record(recording, input.after, input.end - input.after, []);
    input.events.forEach((event, i) => recording.ticks.push(input.ticks[i]) && recording.events.push(event));
  }
  for (const check of checks)
    if (check.tick > (recording.checks.at(-1)?.tick ?? -1)) recording.checks.push(check);
  Object.assign(recording, { parts, assets });
}
