import type { AnyComponent } from '../../ecs/component';
import { POSITIONS_PER_TICK } from '../../ecs/event-queues';
import { type FieldColumn, type Field, isCoded } from '../../ecs/fields';
import { hashData } from '../../ecs/plain-data';
import { type Definition, displayName } from '../../ecs/schema';
import type { Snapshot, TableState } from '../../ecs/snapshot';
import { messageOf } from '../../errors';
import { refusal } from '../../formats/container';
import type { SavedField, SavedState } from '../../formats/save-file';
import { FIRST_ENGINE_VERSION } from '../../frame/version';
import { InputResource } from '../../systems/core/input/state';
import { identitiesOfSave, upgradeState } from '../first-version';
import { identityOf, whyForeign } from '../identity';
import type { Simulation } from '../simulation';
import { migrate, valueAt } from './migrate';

const NUMBER_ARRAYS = [Float32Array, Float64Array, Int32Array, Uint32Array, Uint8Array];
export const MIGRATE = 'raise `saves.version` in defineGame() and deal with it in `saves.migrate`.';

export interface ImportOptions {
  /** Drops what the game no longer knows, where a player's save would be refused rather than lose it. */
  readonly lenient?: boolean;
}

/** Lays a saved state out as a snapshot, by the game's present fields and codes. It changes no world. */
export function importState(
  simulation: Simulation,
  original: SavedState,
  { lenient = false }: ImportOptions = {},
): Snapshot {
  const { world, game } = simulation;
  const isFirstVersion = original.engine === FIRST_ENGINE_VERSION;
  if (!lenient) refuseForeign(simulation, original);
  const state = migrate(simulation, isFirstVersion ? upgradeState(simulation, original) : original);
  const lostPlugins = (state.plugins ?? []).filter(
    (name) => !game.plugins.some((plugin) => plugin.name === name),
  );
  const living = new Set(state.entities.ids);
  // Entity fields refer to the saved world, and names to this game.
  const context = Object.create(world, {
    isAlive: { value: (entity: number) => living.has(entity) },
  }) as typeof world;

  function importField(
    field: Field,
    saved: SavedField | undefined,
    rows: number,
    where: string,
  ): FieldColumn {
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
    const entries = [...tables].flatMap(([id, saved]) => {
      const name = displayName(id);
      const definition = world.storage.findDefinition(kind, id);
      if (!definition && lenient) return [];
      if (!definition) {
        const problem = `it holds the ${kind} "${name}", which this game does not declare. It may be another game's.`;
        throw refusal('save', `${problem} If the ${kind} was renamed or removed, ${MIGRATE}`);
      }
      const { plugin } = (definition as Partial<AnyComponent>).options ?? {};
      if (plugin && lostPlugins.includes(plugin)) {
        if (lenient) return [];
        const problem = `its ${kind} "${name}" needs the plugin ${plugin}(), which this game no longer has.`;
        throw refusal('save', `${problem} For old saves, ${MIGRATE}`);
      }
      const rows = saved.entities?.length ?? 1;
      const fields = Object.entries(definition.fields).map(
        ([key, field]) => [key, importField(field, saved.fields.get(key), rows, `${name}.${key}`)] as const,
      );
      return [
        [id, { ...saved, signature: definition.signature, fields: Object.fromEntries(fields) }] as const,
      ];
    });
    return Object.fromEntries(entries);
  }

  const resources = importTables('resource', state.resources);
  // No game's migration could know what a later engine keeps of the controls.
  const controls = resources[InputResource.id]?.fields.state;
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

/** Refuses another game's save, or a later version's. */
function refuseForeign(simulation: Simulation, state: SavedState): void {
  const { version = 1, migrate } = simulation.game.game.saves ?? {};
  const { name, vocabulary, version: savedVersion } = state.game;
  const [file, game] = vocabulary
    ? [{ name, vocabulary }, identityOf(simulation)]
    : identitiesOfSave(simulation, state);
  // However much an author has renamed, a migration must be able to reach the old saves.
  const isClaimed = !name && migrate && savedVersion < version;
  const reason = !isClaimed && whyForeign(file, game);
  if (reason) {
    const otherwise = name ? '' : ` If it is from an earlier version of this one, ${MIGRATE}`;
    throw refusal('save', `${reason} Open it there.${otherwise}`);
  }
  if (savedVersion > version) {
    const problem = `it is from version ${savedVersion} of the game's saves, and this is ${version}.`;
    throw refusal('save', `${problem} Update the game.`);
  }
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
