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

/** Cosines. */
const GENTLE_BEND = 0.9;
const GROUND = 0.5;

type Normal = Readonly<Record<'normalX' | 'normalY', number>>;

/** Whether a solid contact goes on from one piece to the next: round a gentle bend, or a sharper one from ground to ground. */
export function isSmoothJoin(from: Normal, to: Normal): boolean {
  const bend = from.normalX * to.normalX + from.normalY * to.normalY;
  return !(bend < GENTLE_BEND) || Math.min(bend, from.normalY, to.normalY) > GROUND;
}
