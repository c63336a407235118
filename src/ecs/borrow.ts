// Whoever has had `world.columns` may write at any time, so from then on a cache must compare values to stay right.
// Code that uses these two instead lets caches go by a table's count of writes.
import type { Component } from './component';
import type { Columns, Schema } from './schema';
import type { EcsWorld } from './world';

/** Like `world.columns`, with a promise never to write to them. */
export function peekColumns<S extends Schema>(world: EcsWorld, component: Component<S>): Columns<S> {
  return world.storage.component(component).byName as Columns<S>;
}

/**
 * Like `world.columns`, with a promise to finish writing before anything else looks at the world, and to call
 * `world.noteEdit` for each entity that has no `animated` component.
 */
export function borrowColumns<S extends Schema>(world: EcsWorld, component: Component<S>): Columns<S> {
  const table = world.storage.component(component);
  const { isExposed } = table;
  // Development checks listen to this call.
  const columns = world.columns(component);
  table.isExposed = isExposed;
  table.writes++;
  return columns;
}
