import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { describe, usageError } from '../../../errors';
import { isWithin, nearest } from '../../core/transform/ancestors';
import type { World } from '../../core/world';

/** An entity, or all that have a component; with their descendants, as a model's meshes are. */
export type MeshSelection = Entity | AnyComponent | readonly (Entity | AnyComponent)[];

/** Which meshes a query looks at. */
export interface MeshFilter {
  /** Every mesh by default. */
  readonly only?: MeshSelection;
  readonly ignore?: MeshSelection;
}

export function passes(world: World, mesh: Entity, { only, ignore }: MeshFilter): boolean {
  return (only === undefined || selects(world, only, mesh)) && !(ignore && selects(world, ignore, mesh));
}

function selects(world: World, selection: MeshSelection, mesh: Entity): boolean {
  if (Array.isArray(selection)) {
    for (let i = 0; i < selection.length; i++) if (selects(world, selection[i], mesh)) return true;
    return false;
  }
  return typeof selection === 'function'
    ? !!nearest(world, mesh, selection)
    : isWithin(world, mesh, selection as Entity);
}

export function checkFilter(caller: string, { only, ignore }: MeshFilter): void {
  for (const item of [only ?? [], ignore ?? []].flat()) {
    if (typeof item === 'number' || item?.kind === 'component') continue;
    throw usageError(
      `${caller}() got ${describe(item)} in \`only\` or \`ignore\`. Give entities, or components uncalled.`,
    );
  }
}
