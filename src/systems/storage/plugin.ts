import { type Field, data } from '../../ecs/fields';
import { hashData } from '../../ecs/plain-data';
import { type Resource, resource } from '../../ecs/resource';
import type { Definition, Schema } from '../../ecs/schema';
import { checkOptions, describe, usageError } from '../../errors';
import {
  StorageChanged,
  type StorageNews,
  StoreRequest,
  type StoredValues,
} from '../../frame/features/stored';
import type { Plugin } from '../core/plugin';
import type { World } from '../core/world';
import { HighScores } from './high-scores';
import { fromText, toText } from './stored-text';

/** The options of `storage`. */
export interface StorageOptions {
  /** The resources whose fields outlast the page. */
  readonly keep: readonly Definition[];
  /** Tells the game from others on the same site. By default the name in the project's package.json. */
  readonly name?: string;
}

/** What a game may want to tell its player. */
export const StorageStatus = resource('tandem:StorageStatus', {
  /** False while the browser refuses to store, or the page has no `browserStorage()`. */
  works: false,
  /** The fields, as `Resource.field`, whose stored values could not be used. */
  damaged: data<string[]>([]),
});

/** The hash of each kept field when the page last knew its value. */
const Known = resource('tandem:StorageKnown', { hashes: data<Record<string, string>>({}) });

/** One field of a kept resource. */
interface Slot {
  readonly key: string;
  readonly field: Field;
  /** The default, where it tells the shape of the values. */
  readonly model: unknown;
  read(world: World): unknown;
  write(world: World, value: unknown): void;
}

const keptSlots = (): Slot[] => [];

/** Fills resources from the browser's storage before setup, and stores each field when it changes. */
export function storage(options: StorageOptions): Plugin {
  checkOptions('storage', options, ['keep', 'name']);
  if (!Array.isArray(options?.keep)) {
    throw usageError(`storage()'s \`keep\` is ${describe(options?.keep)}. Give a list of resources.`);
  }
  const clash = options.keep.find((a) => options.keep.some((b) => a?.name === b?.name && a?.id !== b?.id));
  if (clash) {
    throw usageError(
      `storage() cannot keep both the engine's ${clash.name} and the game's. Rename the game's.`,
    );
  }
  const slots = options.keep.flatMap(slotsOf);
  return {
    name: 'storage',
    side: 'local',
    options,
    page: { module: 'tandem-engine/storage/page', export: 'browserStorage', argument: options.name },
    messages: [StorageChanged],
    readsStorage: true,
    params: { stored: { values: {}, complete: true, works: false } satisfies StorageNews },
    setup(world, params) {
      world.local(keptSlots).push(...slots);
      takeIn(world, slots, { ...(params as { stored: StorageNews }).stored, complete: true });
    },
    advise: process.env.NODE_ENV !== 'production' ? adviseOnScores : undefined,
    stages: [
      { name: 'loadStored', before: 'input' },
      { name: 'store', after: 'late' },
    ],
    systems: [
      {
        name: 'loadStored',
        stage: 'loadStored',
        run: (world) => world.events(StorageChanged).forEach((news) => takeIn(world, slots, news)),
      },
      { name: 'storeChanges', stage: 'store', run: (world) => storeChanges(world, slots) },
    ],
  };
}

function* adviseOnScores(world: World): Iterable<string> {
  const isKept = world.local(keptSlots).some(({ key }) => key.startsWith('HighScores.'));
  if (!isKept && world.resource(HighScores).tables.size)
    yield 'The high scores will be lost with the page. Add HighScores to storage({ keep }).';
}

function slotsOf(definition: Definition): Slot[] {
  if (definition?.kind !== 'resource') {
    throw usageError(
      `storage() cannot keep ${definition?.name ?? describe(definition)}. Give what resource() returned.`,
    );
  }
  return Object.entries(definition.fields).map(([name, field]) => {
    const key = `${definition.name}.${name}`;
    if (field.type === 'entity') {
      throw usageError(
        `${key} is an entity, which means nothing in another run. Move it to a resource that is not kept.`,
      );
    }
    return {
      key,
      field,
      model: field.type === 'data' || field.type[0] === 'f' ? field.initial : null,
      read: (world) => world.resource(definition as Resource<Schema>)[name],
      write: (world, value) => void (world.resource(definition as Resource<Schema>)[name] = value as never),
    };
  });
}

function takeIn(world: World, slots: readonly Slot[], { values = {}, complete, works }: StorageNews): void {
  const status = world.resource(StorageStatus);
  status.works = !!works;
  for (const { key, field, model, read, write } of slots) {
    if (!complete && !(key in values)) continue;
    status.damaged = status.damaged.filter((other) => other !== key);
    write(world, field.initial);
    try {
      const text = values[key];
      if (text != null) write(world, fromText(text, model));
    } catch {
      status.damaged.push(key);
    }
    world.resource(Known).hashes[key] = hashData(read(world), key).digest();
  }
}

function storeChanges(world: World, slots: readonly Slot[]): void {
  const { hashes } = world.resource(Known);
  let changes: StoredValues | undefined;
  for (const { key, model, read } of slots) {
    const hash = hashData(read(world), key).digest();
    if (hash === hashes[key]) continue;
    hashes[key] = hash;
    (changes ??= {})[key] = toText(read(world), model);
  }
  if (changes) world.send(StoreRequest, { tick: world.tick, values: changes });
}

/** Parameters for `simulate()` that start a game as the next visit would find it. */
export function nextVisit(world: World): object {
  const values = Object.fromEntries(
    world.local(keptSlots).map(({ key, model, read }) => [key, toText(read(world), model)]),
  );
  return { stored: { values, complete: true, works: true } satisfies StorageNews };
}
