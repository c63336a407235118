import type { AnyComponent } from '../../ecs/component';
import { isCoded } from '../../ecs/fields';
import { findDefinition } from '../../ecs/schema';
import type { Snapshot, TableState } from '../../ecs/snapshot';
import type { SavedField, SavedState } from '../../formats/save-file';
import type { Simulation } from '../simulation';

/** Describes a snapshot of this simulation by names, so that another version of the game can read it. */
export function exportState({ world, game, systems }: Simulation, snapshot: Snapshot): SavedState {
  const { storage } = world;
  const describeFields = ({ signature, fields }: TableState): Map<string, SavedField> => {
    const definition = findDefinition(signature)!;
    const table =
      definition.kind === 'component'
        ? storage.component(definition as AnyComponent)
        : storage.resource(definition);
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
  const { name = '', version = 1 } = game.game.saves ?? {};
  return {
    game: { name, version },
    tickRate: game.tickRate,
    clock,
    random,
    allocator,
    entities,
    components: mapOf(components, (state) => ({ entities: state.entities, fields: describeFields(state) })),
    resources: mapOf(resources, (state) => ({ fields: describeFields(state) })),
    systems: systems.map((system) => system.name),
    events: mapOf(events, (queue) => queue),
  };
}

function mapOf<From, To>(items: Record<string, From>, convert: (item: From) => To): Map<string, To> {
  return new Map(Object.entries(items).map(([name, item]) => [name, convert(item)]));
}
