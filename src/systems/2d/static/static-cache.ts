import type { AnyComponent } from '../../../ecs/component';
import type { ComponentView } from '../../../ecs/views';
import type { Entity } from '../../../ecs/entity';
import type { SceneGraph } from '../../core/extraction/scene-graph';
import { POSE_KEYS } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { EntityList } from './entity-list';
import { affectsPicture, isAnimated } from './rules';

/** Rebuilding costs as much as a few ordinary frames, so it waits for this many changes, and this many seconds. */
const WORTHWHILE_CHANGES = 16;
const PAUSE = 2;

/**
 * Which static entities are cached, so that extraction need not look at them. One that is changed is dirty at
 * once, and is then treated like any other until all are cached anew.
 */
export class StaticCache {
  /** By entity. */
  readonly isCached: Uint8Array;
  /** As of the last rebuild, so some may be dirty. */
  readonly cached: EntityList;
  readonly uncached: EntityList;
  /** Rises when entities become dirty. */
  dirtyVersion = 0;
  private uncachedAs = '';
  private changes = 0;
  private last = { tick: 0, count: 0, version: 0 };

  constructor(
    private readonly world: World,
    private readonly graph: SceneGraph,
    private readonly tagged: ComponentView,
  ) {
    this.isCached = new Uint8Array(world.capacity + 1);
    this.cached = new EntityList(world, this.isCached, 1);
    this.uncached = new EntityList(world, this.isCached, 0);
    world.onEdit((entity, component) => this.markDirty(entity, component));
  }

  get isDue(): boolean {
    const { world, tagged, last } = this;
    const changes = this.changes + tagged.version - last.version;
    if (changes < WORTHWHILE_CHANGES && last.count) return false;
    return tagged.count > 2 * last.count || (changes > 0 && (world.tick - last.tick) * world.dt >= PAUSE);
  }

  /** The scene graph must be up to date for every entity. */
  rebuild(): void {
    const { world, graph, tagged, isCached } = this;
    const { tables: components, hierarchy } = world;
    const animated = components.filter((store) => store.count && isAnimated(store.definition));
    const columns = POSE_KEYS.map((key) => [graph.current[key], graph.previous[key]]);
    const members = tagged.members();
    isCached.fill(0);
    for (let i = 0; i < members.length; i++) isCached[members[i]] = 1;
    for (const store of animated) for (const entity of store.members()) isCached[entity] = 0;
    this.changes = 0;
    for (const [current, previous] of columns) {
      for (let i = 0; i < members.length; i++) {
        const e = members[i];
        // One that still glides must wait for the next time.
        if (!isCached[e] || Object.is(current[e], previous[e])) continue;
        isCached[e] = 0;
        this.changes++;
      }
    }
    for (const entity of graph.descendants) isCached[entity] &= isCached[hierarchy.parent[entity]];
    this.last = { tick: world.tick, count: tagged.count, version: tagged.version };
    this.cached.refresh();
  }

  /** Until the next rebuild. */
  clear(): void {
    this.isCached.fill(0);
    this.cached.refresh();
  }

  /** Undefined while nothing is cached. */
  findUncached(): EntityList | undefined {
    if (!this.cached.entities.length) return undefined;
    const state = `${this.cached.version} ${this.dirtyVersion} ${this.world.entities.version}`;
    if (state !== this.uncachedAs) this.uncached.refresh();
    this.uncachedAs = state;
    return this.uncached;
  }

  markDirty(entity: Entity, component?: AnyComponent): void {
    if (!this.isCached[entity] || (component && !affectsPicture(component))) return;
    this.dirtyVersion++;
    for (const member of this.world.hierarchy.family(entity)) {
      this.changes += this.isCached[member];
      this.isCached[member] = 0;
    }
  }
}
