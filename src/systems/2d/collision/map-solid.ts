import type { Properties } from '../../../assets/tiled/map-data';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { data, string } from '../../../ecs/fields';
import type { EcsWorld } from '../../../ecs/world';

/** On each collider that `MapCollider` made. */
export const MapSolid = component('tandem:MapSolid', { class: string(), properties: data<Properties>({}) });

/** The same text for the pieces of one layer that have one class and the same properties. */
export function surfaceOf(world: EcsWorld, piece: Entity): string {
  return JSON.stringify([world.hierarchy.parent[piece], world.get(piece, MapSolid)]);
}
