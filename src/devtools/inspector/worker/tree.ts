import type { Entity, EntityRef } from '../../../ecs/entity';
import type { World } from '../../../systems/core/world';
import { findEntities, labelOf } from './search';

export interface ListRequest {
  /** With any words, the matches are listed in place of the tree. */
  readonly query: string;
  /** The entities whose children show. */
  readonly unfolded: ReadonlySet<EntityRef>;
  readonly offset: number;
  readonly count: number;
  /** Moves the page to the row that is `step` rows after this entity's, and unfolds its ancestors. */
  readonly reveal?: { readonly ref: EntityRef; readonly step: number };
}

export interface EntityRow {
  readonly id: Entity;
  readonly ref: EntityRef;
  readonly label: string;
  readonly depth: number;
  readonly hasChildren: boolean;
  /** In a game of two parts, the one that it belongs to. */
  readonly side?: 'shared' | 'local';
}

export interface EntityPage {
  /** How many entities match, and how many rows there are to scroll through. */
  readonly matches: number;
  readonly total: number;
  readonly offset: number;
  readonly rows: EntityRow[];
  readonly revealed?: EntityRow;
  /** What was unfolded to reveal it. */
  readonly ancestors: EntityRef[];
}

/** The rows of the entity tree that are in view. */
export function listEntities(world: World, { query, unfolded, reveal, ...view }: ListRequest): EntityPage {
  const { hierarchy } = world.storage;
  const isTree = !query.trim();
  const ancestorsOf = (id: number): Entity[] => {
    const found: Entity[] = [];
    for (let above = hierarchy.parent[id]; above && isTree; above = hierarchy.parent[above])
      found.push(above as Entity);
    return found;
  };
  const target = world.deref(reveal?.ref ?? null);
  const ancestors = ancestorsOf(target ?? 0).map((id) => world.ref(id));
  const matches = findEntities(world, query);
  const ids = isTree ? flatten(world, matches, new Set([...unfolded, ...ancestors])) : matches;

  const found = target === null ? -1 : ids.indexOf(target);
  const at = found < 0 ? -1 : Math.min(Math.max(found + reveal!.step, 0), ids.length - 1);
  const { count } = view;
  const nearest = at < 0 ? view.offset : Math.min(Math.max(view.offset, at - count + 1), at);
  const offset = Math.max(Math.min(nearest, ids.length - count), 0);
  const rows = Array.from(
    ids.subarray(offset, offset + count) as Iterable<number> as Iterable<Entity>,
    (id) => ({
      id,
      ref: world.ref(id),
      label: labelOf(world, id),
      depth: ancestorsOf(id).length,
      hasChildren: isTree && hierarchy.hasChildren(id),
      side: world.side && (id <= world.shared.capacity ? ('shared' as const) : ('local' as const)),
    }),
  );
  const revealed = at < 0 ? undefined : rows[at - offset];
  return { matches: matches.length, total: ids.length, offset, rows, revealed, ancestors };
}

/** Each root, followed by its descendants as far as they are unfolded. */
function flatten(world: World, all: Uint32Array, unfolded: ReadonlySet<EntityRef>): Uint32Array {
  const { hierarchy } = world.storage;
  const rows = new Uint32Array(all.length);
  const waiting = Array.from(all.filter((id) => !hierarchy.parent[id]).reverse()) as Entity[];
  let count = 0;
  for (let id = waiting.pop(); id; id = waiting.pop()) {
    rows[count++] = id;
    if (hierarchy.hasChildren(id) && unfolded.has(world.ref(id)))
      for (const child of hierarchy.children(id).reverse()) waiting.push(child);
  }
  return rows.subarray(0, count);
}
