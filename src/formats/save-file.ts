import * as v from 'valibot';
import type { FieldColumn } from '../ecs/fields';
import { BUILT_IN } from '../ecs/schema';
import { FIRST_ENGINE_VERSION } from '../frame/version';
import { toCbor } from './cbor';
import { type FileBytes, type FileKind, damaged, isPlainData, pack, parse, unpack } from './container';
import { ENGINE_FIELDS } from './engine-state';
import { byName, engineVersion, finite, plainData, tick, tickRate, whole, words } from './shapes';

const doubles = v.custom<Float64Array>((value) => value instanceof Float64Array);
const isColumn = (value: unknown): boolean =>
  Array.isArray(value)
    ? isPlainData(value)
    : ArrayBuffer.isView(value) && typeof (value as Uint8Array)[0] !== 'bigint';

const Field = v.object({
  type: v.string(),
  values: v.custom<FieldColumn>(isColumn),
  /** What each code in `values` stands for. */
  names: v.optional(v.map(v.number(), plainData)),
});

const State = v.object({
  engine: engineVersion,
  game: v.object({ name: v.string(), version: whole, vocabulary: v.optional(v.array(v.string())) }),
  tickRate,
  clock: v.object({ tick, scaledTicks: finite, timeScale: v.pipe(finite, v.minValue(0)), dt: finite }),
  random: words,
  allocator: v.object({ spawned: whole, generations: words, freeIds: words, freedAt: doubles }),
  entities: v.object({ ids: words, spawnOrder: doubles, parent: words }),
  components: byName(v.object({ entities: words, fields: byName(Field) })),
  resources: byName(v.object({ fields: byName(Field) })),
  systems: v.array(v.string()),
  plugins: v.optional(v.array(v.string())),
  eagerAssets: v.optional(v.array(v.string())),
  events: byName(v.object({ moments: v.array(whole), payloads: v.array(plainData) })),
});

/** A world by names, as a file holds it. */
export type SavedState = v.InferOutput<typeof State>;
export type SavedField = v.InferOutput<typeof Field>;

/** The body of a save, which is also the base of a replay. */
export const encodeState: (state: SavedState) => Uint8Array = toCbor;

/** Reads the base of a replay that starts at this tick. */
export function decodeState(body: Uint8Array, start: number): SavedState {
  const state = readState('replay', body);
  if (state.clock.tick !== start) throw damaged('replay', 'its ticks do not fit together');
  return state;
}

export function encodeSave(state: SavedState): Promise<Uint8Array<ArrayBuffer>> {
  return pack('save', encodeState(state));
}

export async function decodeSave(file: FileBytes): Promise<SavedState> {
  return readState('save', await unpack('save', file));
}

function readState(kind: FileKind, body: Uint8Array): SavedState {
  const state = parse(kind, State, body);
  const flaw = findFlaw(state);
  if (flaw) throw damaged(kind, `${flaw} do not fit together`);
  return state;
}

/** A checksum shows that a file is as it was written, not that it was written well. */
function findFlaw({
  engine,
  random,
  allocator,
  entities,
  components,
  resources,
  events,
}: SavedState): string | undefined {
  const { ids, parent, spawnOrder } = entities;
  const { generations, freeIds, freedAt } = allocator;
  const [UNUSED, FREE, ALIVE, ON_PATH, ROOTED] = [0, 1, 2, 3, 4];
  const status = new Uint8Array(generations.length);
  const claim = (as: number) => (id: number) => id > 0 && status[id] === UNUSED && !!(status[id] = as);
  const ascending = (list: Uint32Array): boolean => list.every((id, i) => !i || id > list[i - 1]);
  const lengthsFit =
    random.length === 4 &&
    parent.length === ids.length &&
    spawnOrder.length === ids.length &&
    freedAt.length === freeIds.length &&
    ids.length + freeIds.length === generations.length - 1;
  if (!lengthsFit || !ascending(ids) || !ids.every(claim(ALIVE)) || !freeIds.every(claim(FREE)))
    return 'its entities';

  const parents = new Uint32Array(generations.length);
  ids.forEach((id, i) => (parents[id] = parent[i]));
  for (const id of ids) {
    let above = id;
    for (; status[above] === ALIVE; above = parents[above]) status[above] = ON_PATH;
    if (above && status[above] !== ROOTED) return 'its parents';
    for (above = id; status[above] === ON_PATH; above = parents[above]) status[above] = ROOTED;
  }

  const allHave = (fields: Map<string, SavedField>, rows: number): boolean =>
    [...fields.values()].every(({ values }) => values.length === rows);
  for (const [name, { entities: members, fields }] of components) {
    const fits = ascending(members) && members.every((id) => status[id] === ROOTED);
    if (!fits || !allHave(fields, members.length)) return `the rows of ${name}`;
  }
  for (const [name, { fields }] of resources) if (!allHave(fields, 1)) return `the fields of ${name}`;
  const prefix = engine === FIRST_ENGINE_VERSION ? '' : BUILT_IN;
  for (const [name, key, schema] of ENGINE_FIELDS)
    if (!v.is(schema, resources.get(prefix + name)?.fields.get(key))) return `the fields of ${name}`;
  for (const [name, queue] of events)
    if (queue.moments.length !== queue.payloads.length) return `the ${name} events`;
  return undefined;
}
