import type { CameraPose } from '../../../frame/camera';
import { SortGroup } from '../transform/appearance';
import type { World } from '../world';
import type { DrawItems } from './draw-items';
import type { Drawer, Order } from './scene';
import type { SceneGraph } from './scene-graph';
import {
  type Direction,
  type Placing,
  compareDrawOrder,
  leaderOf,
  sortDirection,
  sortable,
} from './sort-keys';

/** One camera's items, sorted as `compareDrawOrder` says. */
export class DrawOrder implements Order, Placing {
  readonly spawnOrder: Float64Array;
  entities = new Uint32Array(0);
  readonly layerEnds: Uint32Array;
  readonly directions: Float64Array;
  private kinds = new Uint8Array(0);
  private itemsVersion = -1;
  private wasGrouped = false;
  /** Whether every layer sorts by z alone. */
  private byZ = false;
  /** By item: its layer, its key, and with groups its leader and its key within the group. */
  private layers = new Uint8Array(0);
  private keys = new Uint32Array(0);
  private leaders = new Uint32Array(0);
  private innerKeys = new Uint32Array(0);

  constructor(
    private readonly world: World,
    private readonly graph: SceneGraph,
    private readonly items: DrawItems,
  ) {
    this.spawnOrder = world.entities.spawnOrder;
    this.directions = new Float64Array(world.layers.length * 3);
    this.layerEnds = new Uint32Array(world.layers.length);
  }

  /** Orders the items for a camera, if any key has changed. */
  update(camera: CameraPose): void {
    const { items, layerEnds } = this;
    const { sorter } = items;
    const room = items.entities.length;
    if (room > this.entities.length) {
      [this.entities, this.keys] = [0, 0].map(() => new Uint32Array(room));
      [this.kinds, this.layers] = [0, 0].map(() => new Uint8Array(room));
    }
    const grouped = this.world.table(SortGroup).count > 0 || !!this.graph.rotations?.hasGroups;
    if (grouped && room > this.leaders.length)
      [this.leaders, this.innerKeys] = [0, 0].map(() => new Uint32Array(room));
    this.aim(camera);
    const changed = this.byZ && !grouped ? this.updateZKeys() : this.updateKeys(grouped);
    if (!changed && items.version === this.itemsVersion && grouped === this.wasGrouped) return;
    this.itemsVersion = items.version;
    this.wasGrouped = grouped;

    sorter.reset(items.count);
    if (grouped) {
      sorter.sortBy(this.innerKeys);
      items.sortBySpawnOrder(this.leaders);
    }
    sorter.sortBy(this.keys);
    sorter.sortBy(this.layers);
    layerEnds.fill(0);
    for (let i = 0, { order } = sorter; i < items.count; i++) {
      this.entities[i] = items.entities[order[i]];
      this.kinds[i] = items.kinds[order[i]];
      layerEnds[this.layers[order[i]]] = i + 1;
    }
    for (let layer = 1; layer < layerEnds.length; layer++) layerEnds[layer] ||= layerEnds[layer - 1];
  }

  draw(drawers: readonly Drawer[], from: number, to: number): void {
    const { entities, kinds } = this;
    for (let start = from, end = drawers.length === 1 ? to : from; start < to; start = end) {
      while (end < to && kinds[end] === kinds[start]) end++;
      drawers[kinds[start]](entities, start, end);
    }
  }

  compare(entity: number, other: number): number {
    return compareDrawOrder(this, entity, other);
  }

  /** The index of an entity's layer. */
  layerOf(entity: number): number {
    return this.graph.layer[entity];
  }

  groupOf(entity: number): number {
    return this.graph.group[entity];
  }

  /** An entity's z in the world, as if nothing above it were turned in space. */
  zOf(entity: number): number {
    const { graph } = this;
    return this.world.hierarchy.parent[entity] ? graph.flatZ[entity] : graph.current.z[entity];
  }

  depthOf(entity: number): number {
    const { directions, graph } = this;
    const { x, y, z } = graph.current;
    const d = graph.layer[entity] * 3;
    // A coordinate that does not count must not change the key by being NaN.
    return (
      (directions[d] && directions[d] * x[entity]) +
      (directions[d + 1] && directions[d + 1] * y[entity]) +
      (directions[d + 2] && directions[d + 2] * z[entity])
    );
  }

  private aim({ rotation: [x, y, z, w] }: CameraPose): void {
    const towardsCamera: Direction = [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)];
    this.byZ = true;
    this.world.layers.forEach((layer, index) => {
      const direction = sortDirection(layer, towardsCamera);
      this.directions.set(direction, index * 3);
      if (direction[2] !== 1 || direction[0] || direction[1]) this.byZ = false;
    });
  }

  /** Returns whether any key differs from the last frame's. */
  private updateKeys(grouped: boolean): boolean {
    const { keys, layers, leaders, innerKeys } = this;
    const { count, entities } = this.items;
    const { layer } = this.graph;
    let differences = 0;
    for (let i = 0; i < count; i++) {
      const entity = entities[i];
      let leader = entity;
      if (grouped) {
        leader = leaderOf(this, entity);
        const innerKey = sortable(this.zOf(entity));
        differences |= (innerKeys[i] ^ innerKey) | (leaders[i] ^ leader);
        innerKeys[i] = innerKey;
        leaders[i] = leader;
      }
      const outerKey = sortable(this.depthOf(leader));
      differences |= (keys[i] ^ outerKey) | (layers[i] ^ layer[entity]);
      keys[i] = outerKey;
      layers[i] = layer[entity];
    }
    return differences !== 0;
  }

  /** The same, for most flat games, at a third of the cost. */
  private updateZKeys(): boolean {
    const { keys, layers } = this;
    const { count, entities } = this.items;
    const { layer } = this.graph;
    const { z } = this.graph.current;
    let changed = false;
    for (let i = 0; i < count; i++) {
      const entity = entities[i];
      const outerKey = z[entity] === 0 ? 1 << 31 : sortable(z[entity]);
      if ((keys[i] | 0) === outerKey && layers[i] === layer[entity]) continue;
      keys[i] = outerKey;
      layers[i] = layer[entity];
      changed = true;
    }
    return changed;
  }
}
