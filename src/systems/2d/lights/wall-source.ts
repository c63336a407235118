import type { AnyComponent } from '../../../ecs/component';
import type { RenderScene } from '../../core/extraction/scene';
import type { World } from '../../core/world';
import type { EdgeList } from './edge-list';

/** Finds the walls of one kind. */
export interface WallSource {
  /** Adds those in the list's region. `view` counts the calls of one frame, so that each can have a cache of its own. */
  gather(edges: EdgeList, view: number): void;
}

export interface WallKind {
  create(scene: RenderScene): WallSource;
  advise(world: World): Iterable<string>;
}

// A component brings its source with it, so a game without maps does not download the code for them.
const kinds = new WeakMap<AnyComponent, WallKind>();

export function withWalls<C extends AnyComponent>(component: C, kind: WallKind): C {
  kinds.set(component, kind);
  return component;
}

/** Those that some entity has. */
export function wallKindsInUse(world: World): WallKind[] {
  return world.tables.flatMap((table) => (table.count && kinds.get(table.definition)) || []);
}
