import { isCoded } from '../../ecs/fields';
import { findDefinition } from '../../ecs/schema';
import type { Snapshot, TableState } from '../../ecs/snapshot';
import type { SavedField, SavedState } from '../../formats/save-file';
import { ENGINE_VERSION } from '../../frame/version';
import { identityOf } from '../identity';
import type { Simulation } from '../simulation';

/** Describes a snapshot of this simulation by names, so that another version of the game can read it. */
export function exportState(simulation: Simulation, snapshot: Snapshot): SavedState {
  const { world, game, systems } = simulation;
  const { storage } = world;
  const describeFields = ({ signature, fields }: TableState): Map<string, SavedField> => {
    const table = storage.table(findDefinition(signature)!);
    return new Map(
      table.keys.map((key, index): [string, SavedField] => {
        const field = table.fields[index];
        const values = fields[key];
        if (!isCoded(field)) return [key, { type: field.type, values }];
        const codes = [...new Set(values as number[])];
        return [
          key,
          { type: 'coded', values, names: new Map(codes.map((code) => [code, table.nameOf(index, code)])) },
        ];
      }),
    );
  };
  const { clock, random, allocator, entities, components, resources, events } = snapshot;
  return {
    engine: ENGINE_VERSION,
    game: { ...identityOf(simulation), version: game.game.saves?.version ?? 1 },
    tickRate: game.tickRate,
    clock,
    random,
    allocator,
    entities,
    components: mapOf(components, (state) => ({ entities: state.entities, fields: describeFields(state) })),
    resources: mapOf(resources, (state) => ({ fields: describeFields(state) })),
    systems: systems.map((system) => system.name),
    plugins: game.plugins.map((plugin) => plugin.name),
    eagerAssets: world.assets.declared.flatMap(([name, { lazy }]) => (lazy ? [] : name)),
    events: mapOf(events, (queue) => queue),
  };
}

function mapOf<From, To>(items: Record<string, From>, convert: (item: From) => To): Map<string, To> {
  return new Map(Object.entries(items).map(([name, item]) => [name, convert(item)]));
}
