import type { AnyComponent } from '../../ecs/component';
import type { ComponentStore } from '../../ecs/component-store';
import type { Entity } from '../../ecs/entity';
import { POSE_KEYS, type SceneGraph } from '../extraction/scene-graph';
import type { World } from '../world';
import { EntityList } from './entity-list';
import { affectsPicture, isRestless } from './rules';

/** Settling anew costs as much as a few ordinary frames, so it waits for this many changes, and this many seconds. */
const WORTHWHILE_CHANGES = 16;
const PAUSE = 2;

/**
 * Which static entities are settled, so that extraction need not look at them. One that is changed comes loose at
 * once, and is then treated like any other until all are settled anew.
 */
export class Settlement {
  /** By entity. */
  readonly isSettled: Uint8Array;
  /** As of the last settling, so some may have come loose. */
  readonly settled: EntityList;
  readonly loose: EntityList;
  /** Rises when entities come loose. */
  loosenings = 0;
  private looseAs = '';
  private changes = 0;
  private last = { tick: 0, count: 0, version: 0 };

  constructor(
    private readonly world: World,
    private readonly graph: SceneGraph,
    private readonly tagged: ComponentStore,
  ) {
    this.isSettled = new Uint8Array(world.capacity + 1);
    this.settled = new EntityList(world, this.isSettled, 1);
    this.loose = new EntityList(world, this.isSettled, 0);
    world.storage.onEdit = (entity, component) => this.loosen(entity, component);
  }

  get isDue(): boolean {
    const { world, tagged, last } = this;
    const changes = this.changes + tagged.version - last.version;
    if (changes < WORTHWHILE_CHANGES && last.count) return false;
    return tagged.count > 2 * last.count || (changes > 0 && (world.tick - last.tick) * world.dt >= PAUSE);
  }

  /** The scene graph must be up to date for every entity. */
  settle(): void {
    const { world, graph, tagged, isSettled } = this;
    const { components, hierarchy } = world.storage;
    const restless = components.filter((store) => store.count && isRestless(store.definition));
    const columns = POSE_KEYS.map((key) => [graph.current[key], graph.previous[key]]);
    const members = tagged.members();
    isSettled.fill(0);
    for (let i = 0; i < members.length; i++) isSettled[members[i]] = 1;
    for (const store of restless) for (const entity of store.members()) isSettled[entity] = 0;
    this.changes = 0;
    for (const [current, previous] of columns) {
      for (let i = 0; i < members.length; i++) {
        const e = members[i];
        // One that still glides must wait for the next time.
        if (!isSettled[e] || Object.is(current[e], previous[e])) continue;
        isSettled[e] = 0;
        this.changes++;
      }
    }
    for (const entity of graph.descendants) isSettled[entity] &= isSettled[hierarchy.parent[entity]];
    this.last = { tick: world.tick, count: tagged.count, version: tagged.version };
    this.settled.refresh();
  }

  /** Until the next settling. */
  loosenAll(): void {
    this.isSettled.fill(0);
    this.settled.refresh();
  }

  /** Undefined while nothing is settled. */
  findLoose(): EntityList | undefined {
    if (!this.settled.entities.length) return undefined;
    const state = `${this.settled.version} ${this.loosenings} ${this.world.storage.entities.version}`;
    if (state !== this.looseAs) this.loose.refresh();
    this.looseAs = state;
    return this.loose;
  }

  loosen(entity: Entity, component?: AnyComponent): void {
    if (!this.isSettled[entity] || (component && !affectsPicture(component))) return;
    this.loosenings++;
    for (const member of this.world.storage.hierarchy.family(entity)) {
      this.changes += this.isSettled[member];
      this.isSettled[member] = 0;
    }
  }
}
