import { vec3 } from 'gl-matrix';
import type { CameraPose } from '../../frame/camera';
import { SortGroup } from '../transform/appearance';
import { Transform } from '../transform/transform';
import type { World } from '../world';
import { RadixSorter, roomFor } from './radix-sort';
import type { Drawable } from './scene';
import type { SceneGraph } from './scene-graph';

const WORD = 0x1_0000_0000;

/** Every drawable of every entity, in spawn order. */
export class DrawItems {
  count = 0;
  entities = new Uint32Array(0);
  /** Indices into the list of drawables. */
  kinds = new Uint8Array(0);
  /** Rises when the list changes. */
  version = 0;
  private sourceVersion = '';
  private unsorted = new Uint32Array(0);
  private unsortedKinds = new Uint8Array(0);
  private scratch = new Uint32Array(0);
  private readonly sorter = new RadixSorter();

  constructor(private readonly world: World) {}

  /** `drawables` are in ascending rank. */
  update(drawables: readonly Drawable[]): void {
    const { world, sorter } = this;
    const components = [Transform, ...drawables.map(({ component }) => component)];
    const version = [
      world.storage.restores,
      ...components.flatMap((component) => [component.name, world.storage.component(component).version]),
    ].join();
    if (version === this.sourceVersion) return;
    this.sourceVersion = version;
    this.version++;

    const lists = drawables.map(({ component }) => world.query(component, Transform));
    this.count = lists.reduce((sum, list) => sum + list.length, 0);
    if (this.count > this.entities.length) {
      const room = roomFor(this.count);
      [this.entities, this.unsorted, this.scratch] = [0, 0, 0].map(() => new Uint32Array(room));
      [this.kinds, this.unsortedKinds] = [0, 0].map(() => new Uint8Array(room));
    }
    let at = 0;
    lists.forEach((list, kind) => {
      this.unsorted.set(list, at);
      this.unsortedKinds.fill(kind, at, (at += list.length));
    });
    sorter.reset(this.count);
    this.sortBySpawnOrder(sorter, this.unsorted);
    for (let i = 0; i < this.count; i++) {
      this.entities[i] = this.unsorted[sorter.order[i]];
      this.kinds[i] = this.unsortedKinds[sorter.order[i]];
    }
  }

  /** `entities` holds one entity for each item. */
  sortBySpawnOrder(sorter: RadixSorter, entities: Uint32Array): void {
    const { spawnOrder, spawned } = this.world.storage.entities;
    for (let unit = 1; unit <= spawned; unit *= WORD) {
      for (let i = 0; i < this.count; i++) this.scratch[i] = spawnOrder[entities[i]] / unit;
      sorter.sortBy(this.scratch);
    }
  }
}

/** The items as one camera draws them: by layer, by the layer's key, then by spawn order. */
export class DrawOrder {
  entities = new Uint32Array(0);
  kinds = new Uint8Array(0);
  layers = new Uint8Array(0);
  private itemsVersion = -1;
  private wasGrouped = false;
  /** By item: its layer, its key, and with groups its leader and its key within the group. */
  private itemLayers = new Uint8Array(0);
  private keys = new Uint32Array(0);
  private leaders = new Uint32Array(0);
  private innerKeys = new Uint32Array(0);
  private readonly sorter = new RadixSorter();
  /** For each layer, the direction in which things are drawn later. */
  private readonly directions: Float64Array;
  private readonly key = new Float32Array(1);
  private readonly keyBits = new Int32Array(this.key.buffer);

  constructor(
    private readonly world: World,
    private readonly graph: SceneGraph,
    private readonly items: DrawItems,
  ) {
    this.directions = new Float64Array(world.layers.length * 3);
  }

  update(camera: CameraPose): void {
    const { items, sorter } = this;
    if (items.count > this.entities.length) {
      const room = items.entities.length;
      [this.entities, this.keys, this.leaders, this.innerKeys] = [0, 0, 0, 0].map(
        () => new Uint32Array(room),
      );
      [this.kinds, this.layers, this.itemLayers] = [0, 0, 0].map(() => new Uint8Array(room));
    }
    this.aim(camera);
    const grouped = this.world.storage.component(SortGroup).count > 0;
    const changed = this.updateKeys(grouped);
    if (!changed && items.version === this.itemsVersion && grouped === this.wasGrouped) return;
    this.itemsVersion = items.version;
    this.wasGrouped = grouped;

    sorter.reset(items.count);
    if (grouped) {
      sorter.sortBy(this.innerKeys);
      items.sortBySpawnOrder(sorter, this.leaders);
    }
    sorter.sortBy(this.keys);
    sorter.sortBy(this.itemLayers);
    for (let i = 0, { order } = sorter; i < items.count; i++) {
      this.entities[i] = items.entities[order[i]];
      this.kinds[i] = items.kinds[order[i]];
      this.layers[i] = this.itemLayers[order[i]];
    }
  }

  private aim({ rotation }: CameraPose): void {
    const isTilted = rotation[0] !== 0 || rotation[1] !== 0;
    const towardsCamera = isTilted ? vec3.transformQuat([0, 0, 0], [0, 0, 1], rotation) : [0, 0, 1];
    this.world.layers.forEach(({ sort, space }, layer) => {
      const byDepth = sort === 'depth' && space === 'world';
      this.directions.set(byDepth ? towardsCamera : sort === 'y' ? [0, -1, 0] : [0, 0, 1], layer * 3);
    });
  }

  /** Returns whether any key differs from the last frame's. */
  private updateKeys(grouped: boolean): boolean {
    const { directions, keys, itemLayers, leaders, innerKeys, key } = this;
    const { count, entities } = this.items;
    const { layer: layerOf, group } = this.graph;
    const { x, y, z } = this.graph.current;
    let differences = 0;
    for (let i = 0; i < count; i++) {
      const entity = entities[i];
      const layer = layerOf[entity];
      let leader = entity;
      if (grouped) {
        if (group[entity] && layerOf[group[entity]] === layer) leader = group[entity];
        // Within a group z decides, even on a layer that sorts by y: a hat stays on top of its wearer.
        key[0] = z[entity] + 0;
        const innerKey = this.sortableKey();
        differences |= (innerKeys[i] ^ innerKey) | (leaders[i] ^ leader);
        innerKeys[i] = innerKey;
        leaders[i] = leader;
      }
      const d = layer * 3;
      key[0] = directions[d] * x[leader] + directions[d + 1] * y[leader] + directions[d + 2] * z[leader] + 0;
      const sortable = this.sortableKey();
      differences |= (keys[i] ^ sortable) | (itemLayers[i] ^ layer);
      keys[i] = sortable;
      itemLayers[i] = layer;
    }
    return differences !== 0;
  }

  /** The bits of `key`, changed so that as unsigned integers they order as the floats do. */
  private sortableKey(): number {
    const bits = this.keyBits[0];
    return bits ^ ((bits >> 31) | 0x80000000);
  }
}
