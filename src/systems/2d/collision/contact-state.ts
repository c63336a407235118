import type { Entity } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';

/** The numbers of one contact: ids, spawn orders (which tell a reused id apart), then point and normal. */
export const ROW = 8;
export const SPAWN_ORDERS = 2;
export const PLACE = 4;

/** One contact with a map that has reached over a join. */
export interface JoinedContact {
  /** The piece that its start named. */
  readonly first: Entity;
  readonly spawnOrder: number;
  /** The pieces that are touched now. */
  readonly pieces: Entity[];
}

export const Contacts = resource('tandem:Contacts', {
  /**
   * Ascending by `a`, then `b`, up to `end`; zeros after it. A concave polygon has a row for each side that is
   * touched. Wrapped, so that it can grow without a copy.
   */
  table: data({ rows: new Float64Array(0), end: 0 }),
  /** What lately despawned colliders were, for picking out their exits by component. */
  departed: data(new Map<Entity, { tick: number; components: string[]; surface?: string }>()),
  /** By the entity that touches the map. */
  joined: data(new Map<Entity, JoinedContact[]>()),
});

/** Whether a row is about the same pair as the one before it. */
export function repeatsPair(rows: Float64Array, at: number): boolean {
  return at > 0 && rows[at] === rows[at - ROW] && rows[at + 1] === rows[at + 1 - ROW];
}
