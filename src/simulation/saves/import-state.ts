import { POSITIONS_PER_TICK } from '../../ecs/event-queues';
import { type Column, type Field, isCoded } from '../../ecs/fields';
import { hashData } from '../../ecs/plain-data';
import { type Definition, definitions } from '../../ecs/schema';
import type { Snapshot, TableState } from '../../ecs/snapshot';
import { messageOf } from '../../errors';
import { refusal } from '../../formats/container';
import type { SavedField, SavedState } from '../../formats/save-file';
import { InputResource } from '../../systems/input/state';
import { declaredBefore } from '../game';
import type { Simulation } from '../simulation';
import { migrate, valueAt } from './migrate';

const NUMBER_ARRAYS = [Float32Array, Float64Array, Int32Array, Uint32Array, Uint8Array];
const MIGRATE = 'raise `saves.version` in defineGame() and deal with it in `saves.migrate`.';

export interface ImportOptions {
  /** Drops what the game no longer knows, where a player's save would be refused rather than lose it. */
  readonly lenient?: boolean;
}

/** Makes a snapshot for this simulation from a state that any version of its game saved. It changes no world. */
export function importState(
  simulation: Simulation,
  original: SavedState,
  { lenient = false }: ImportOptions = {},
): Snapshot {
  const { world, game } = simulation;
  const state = migrate(original, game.game.saves ?? {}, lenient);
  const living = new Set(state.entities.ids);
  // Entity fields refer to the saved world, and names to this game.
  const context = Object.create(world, {
    isAlive: { value: (entity: number) => living.has(entity) },
  }) as typeof world;

  function importField(field: Field, saved: SavedField | undefined, rows: number, where: string): Column {
    const column = field.createColumn(rows);
    const sameArray = NUMBER_ARRAYS.some((type) => column instanceof type && saved?.values instanceof type);
    if (saved?.type === field.type && sameArray) return saved.values;
    const encode = (value: unknown): unknown => {
      try {
        // A copy would part data that two fields share.
        if (field.type === 'data' && hashData(value, 'The value')) return value;
        return field.encode(value, context);
      } catch (error) {
        if (lenient) return field.encode(field.initial, context);
        throw refusal('save', `${where} no longer fits: ${messageOf(error)} For old saves, ${MIGRATE}`);
      }
    };
    const codes = new Map<unknown, unknown>();
    for (let row = 0; row < rows; row++) {
      const value = saved && valueAt(saved, row);
      if (value === undefined && !(saved?.type === 'data' && field.type === 'data')) {
        column[row] = field.encode(field.initial, context);
      } else if (isCoded(field)) {
        column[row] = codes.get(value) ?? codes.set(value, encode(value)).get(value);
      } else column[row] = encode(value);
    }
    return column;
  }

  function importTables<Saved extends { fields: Map<string, SavedField>; entities?: Uint32Array }>(
    kind: Definition['kind'],
    tables: Map<string, Saved>,
  ): Record<string, Omit<Saved, 'fields'> & TableState> {
    const entries = [...tables].flatMap(([name, saved]) => {
      const definition = findByName(simulation, kind, name);
      if (!definition && lenient) return [];
      if (!definition) {
        const problem = `it holds the ${kind} "${name}", which this game does not declare. It may be another game's.`;
        throw refusal('save', `${problem} If the ${kind} was renamed or removed, ${MIGRATE}`);
      }
      const rows = saved.entities?.length ?? 1;
      const fields = Object.entries(definition.fields).map(
        ([key, field]) => [key, importField(field, saved.fields.get(key), rows, `${name}.${key}`)] as const,
      );
      return [
        [name, { ...saved, signature: definition.signature, fields: Object.fromEntries(fields) }] as const,
      ];
    });
    return Object.fromEntries(entries);
  }

  const resources = importTables('resource', state.resources);
  // No game's migration could know what a later engine keeps of the controls.
  const controls = resources[InputResource.name]?.fields.state;
  if (controls)
    controls[0] = { ...structuredClone(InputResource.fields.state.initial), ...(controls[0] as object) };

  const { clock, random, allocator, entities } = state;
  const rate = game.tickRate / state.tickRate;
  const positions = matchPositions(
    state.systems,
    simulation.systems.map(({ name }) => name),
  );
  const move = (moment: number): number => {
    const position = moment % POSITIONS_PER_TICK;
    return moment - position + (positions[position] ?? position);
  };
  return {
    clock: { ...clock, scaledTicks: clock.scaledTicks * rate, dt: clock.dt / rate },
    random,
    allocator,
    entities,
    components: importTables('component', state.components),
    resources,
    events: Object.fromEntries(
      [...state.events].map(([name, { moments, payloads }]) => [
        name,
        { moments: moments.map(move), payloads },
      ]),
    ),
  };
}

/** What the world already uses, or else what was declared last before the game was, or else after it. */
function findByName(
  { world, game }: Simulation,
  kind: Definition['kind'],
  name: string,
): Definition | undefined {
  const matches = (definition: Definition): boolean => definition.kind === kind && definition.name === name;
  const used = [...world.storage.components, ...world.storage.resources].map((table) => table.definition);
  return (
    used.find(matches) ??
    definitions.slice(0, declaredBefore.get(game.game)).findLast(matches) ??
    definitions.findLast(matches)
  );
}

/**
 * Where each saved system is in the present schedule. A pending event carries its emitter's place, by which
 * every system sees it just once.
 */
function matchPositions(saved: readonly string[], present: readonly string[]): number[] {
  let last = -1;
  return saved.map((name) => {
    const found = present.indexOf(name, last + 1);
    // A system that cannot be found has only been renamed if the count is the same.
    return Math.max(0, (last = found >= 0 ? found : saved.length === present.length ? last + 1 : last));
  });
}
