import { checkOptions, describe, unknownName, usageError } from '../errors';
import { POSITIONS_PER_TICK } from './event-queues';
import type { EventScope } from './inboxes';

// Written as a method so that a system typed for any game also fits a game with named actions.
export type SystemFunction<W> = { run(world: W): unknown }['run'];
export type Condition<W> = { holds(world: W): boolean }['holds'] & {
  /** Whether it only sets a pace, so that events wait for the system's next turn. Otherwise a skipped system is off. */
  readonly keepsEvents?: boolean;
  /** The stretch of the game that the system belongs to, if it has begun. While that is paused, messages wait. */
  scope?(world: W): EventScope | undefined;
};
/** A system's function or name. */
type SystemReference<W> = SystemFunction<W> | string;
type OneOrMany<T> = T | readonly T[];

/** A system with its place in the schedule. */
export interface SystemOptions<W> {
  readonly run: SystemFunction<W>;
  /** Shown in errors. Defaults to the function's name, which a minifier may shorten. */
  readonly name?: string;
  /** Defaults to the stage of the first system in `before` or `after`, or else to `update`. */
  readonly stage?: string;
  readonly before?: OneOrMany<SystemReference<W>>;
  readonly after?: OneOrMany<SystemReference<W>>;
  /** The system runs only in ticks when these all hold. */
  readonly when?: OneOrMany<Condition<W>>;
  /** Whether events wait for the system while any of its conditions skips it. With `every()` they always do. */
  readonly keepsEvents?: boolean;
  /** Also runs once right after setup, so that the first frame shows what the system derives. */
  readonly atStart?: boolean;
  /**
   * For a plugin's system that calls the game's own code. In the local part, the other systems of a plugin that both
   * parts have pass over shared entities, and such a system must not.
   */
  readonly runsGameCode?: boolean;
  /** Lets a plugin's system read `world.screen` in the shared part, where that is the same for everybody. */
  readonly readsScreen?: boolean;
}

export type SystemEntry<W> = SystemFunction<W> | SystemOptions<W>;

/** A stage of the game's own, placed before or after an existing one. Those in one place run as listed. */
export type StageOptions<W> = { readonly name: string; readonly when?: OneOrMany<Condition<W>> } & (
  { readonly before: string; readonly after?: never } | { readonly after: string; readonly before?: never }
);

export interface ScheduledSystem<W> {
  readonly name: string;
  readonly run: SystemFunction<W>;
  readonly conditions: readonly Condition<W>[];
  /** What its inbox goes by, if a condition may keep anything for it. */
  readonly inbox?: string;
  readonly keepsEvents?: boolean;
  readonly atStart?: boolean;
}

const BUILT_IN_STAGES = ['input', 'update', 'physics', 'late'];

function toList<T>(value: OneOrMany<T> | undefined): readonly T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value as T];
}

/** Puts systems in running order: by stage, then by `before` and `after`, then as they were listed. */
export function orderSystems<W>(
  entries: readonly SystemEntry<W>[],
  ownStages: readonly StageOptions<W>[],
): ScheduledSystem<W>[] {
  if (process.env.NODE_ENV !== 'production' && entries.length >= POSITIONS_PER_TICK) {
    throw usageError(
      `The game has ${entries.length} systems. Merge some: the limit is ${POSITIONS_PER_TICK - 1}.`,
    );
  }
  const stages = orderStages(ownStages);
  const systems = entries.map(normalize);
  type System = (typeof systems)[number];

  const find = (references: SystemOptions<W>['before']): System[] =>
    toList(references).flatMap((reference) => {
      const matches = systems.filter(({ run, name }) => run === reference || name === reference);
      if (matches.length) return matches;
      const name = typeof reference === 'string' ? reference : reference?.name;
      throw unknownName('system', name, new Set(systems.map((system) => system.name)));
    });

  const stageOf = (system: System, asking: readonly System[] = []): string => {
    if (system.stage !== undefined) return system.stage;
    const anchor = [...find(system.after), ...find(system.before)].find((other) => !asking.includes(other));
    return anchor ? stageOf(anchor, [...asking, system]) : 'update';
  };
  const ranks = new Map(systems.map((system) => [system, indexOfStage(stages, stageOf(system))]));

  const earlier = new Map(systems.map((system) => [system, find(system.after)]));
  for (const system of systems) for (const later of find(system.before)) earlier.get(later)!.push(system);

  const ordered = new Set<System>();
  const place = (system: System, waiting: readonly System[]): void => {
    if (ordered.has(system)) return;
    if (process.env.NODE_ENV !== 'production' && waiting.includes(system)) {
      const cycle = [...waiting.slice(waiting.indexOf(system)), system]
        .map(({ name }) => name)
        .join(' after ');
      throw usageError(`The systems cannot be ordered: ${cycle}. Remove one \`before\` or \`after\`.`);
    }
    for (const other of earlier.get(system)!) {
      if (process.env.NODE_ENV !== 'production' && ranks.get(other)! > ranks.get(system)!) {
        throw usageError(
          `System "${system.name}" must run after "${other.name}", but its stage "${stageOf(system)}" comes ` +
            `before "${stageOf(other)}". Move one of them to another stage.`,
        );
      }
      place(other, [...waiting, system]);
    }
    ordered.add(system);
  };
  for (const system of systems.toSorted((a, b) => ranks.get(a)! - ranks.get(b)!)) place(system, []);

  const namesakes = new Map<string, number>();
  return [...ordered].map((system) => {
    const { name, run, atStart, keepsEvents } = system;
    const stage = ownStages.find((other) => other.name === stageOf(system));
    const conditions = [...toList(stage?.when), ...toList(system.when)];
    namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    const hasInbox = keepsEvents || conditions.some((holds) => holds.keepsEvents || holds.scope);
    const inbox = hasInbox ? `${name} ${namesakes.get(name)}` : undefined;
    return { name, run, atStart, conditions, keepsEvents, inbox };
  });
}

function normalize<W>(entry: SystemEntry<W>, index: number): SystemOptions<W> & { name: string } {
  const options = typeof entry === 'function' ? { run: entry } : entry;
  if (process.env.NODE_ENV !== 'production' && typeof options?.run !== 'function') {
    throw usageError(
      `A system is ${describe(entry)}. List functions, uncalled, or objects with a \`run\` function.`,
    );
  }
  checkOptions('system', options, [
    'run',
    'name',
    'stage',
    'before',
    'after',
    'when',
    'keepsEvents',
    'atStart',
    'runsGameCode',
    'readsScreen',
  ]);
  return { ...options, name: options.name ?? (options.run.name || `anonymous ${index}`) };
}

function checkStages<W>(ownStages: readonly StageOptions<W>[]): void {
  const known = [...BUILT_IN_STAGES];
  for (const stage of ownStages) {
    checkOptions('stage', stage, ['name', 'before', 'after', 'when']);
    const { name, before, after } = stage;
    if (known.includes(name)) throw usageError(`There are two stages named "${name}". Rename one of them.`);
    if ((before === undefined) === (after === undefined)) {
      throw usageError(`The stage "${name}" has no single place. Give it either \`before\` or \`after\`.`);
    }
    indexOfStage(known, before ?? after);
    known.push(name);
  }
}

function orderStages<W>(ownStages: readonly StageOptions<W>[]): string[] {
  if (process.env.NODE_ENV !== 'production') checkStages(ownStages);
  const beside = (side: 'before' | 'after', name: string): string[] =>
    ownStages.filter((stage) => stage[side] === name).flatMap((stage) => withNeighbours(stage.name));
  const withNeighbours = (name: string): string[] => [
    ...beside('before', name),
    name,
    ...beside('after', name),
  ];
  return BUILT_IN_STAGES.flatMap(withNeighbours);
}

function indexOfStage(stages: readonly string[], name: string): number {
  if (!stages.includes(name)) throw unknownName('stage', name, stages);
  return stages.indexOf(name);
}
