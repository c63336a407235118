import { Transform } from '../transform/transform';
import type { World } from '../world';
import { RadixSorter, roomFor } from './radix-sort';
import type { Drawable } from './scene';
import type { Subset } from './scene-graph';

const WORD = 0x1_0000_0000;

/** Every drawable of every entity, in spawn order. */
export class DrawItems {
  count = 0;
  entities = new Uint32Array(0);
  /** Indices into the list of drawables. */
  kinds = new Uint8Array(0);
  /** Rises when the list changes. */
  version = 0;
  /** The cameras' orders borrow it. */
  readonly sorter = new RadixSorter();
  private sourceVersion = '';
  private scratch = new Uint32Array(0);

  constructor(private readonly world: World) {}

  /** `drawables` are in ascending rank. */
  update(drawables: readonly Drawable[], subset?: Subset): void {
    const { world, sorter } = this;
    const components = [Transform, ...drawables.map(({ component }) => component)];
    const version = [
      world.restores,
      subset?.version,
      ...components.flatMap((component) => [component.id, world.table(component).version]),
    ].join();
    if (version === this.sourceVersion) return;
    this.sourceVersion = version;
    this.version++;

    const lists = drawables.map(({ component }) => (subset ?? world).query(component, Transform));
    const count = (this.count = lists.reduce((sum, list) => sum + list.length, 0));
    if (count > this.entities.length) {
      [this.entities, this.scratch] = [0, 0].map(() => new Uint32Array(roomFor(count)));
      this.kinds = new Uint8Array(roomFor(count));
    }
    const { entities, kinds, scratch } = this;
    let at = 0;
    const ends = lists.map((list) => {
      entities.set(list, at);
      return (at += list.length);
    });
    sorter.reset(count);
    this.sortBySpawnOrder(entities);
    scratch.set(entities);
    for (let i = 0, { order } = sorter; i < count; i++) {
      let kind = 0;
      while (order[i] >= ends[kind]) kind++;
      entities[i] = scratch[order[i]];
      kinds[i] = kind;
    }
  }

  /** `entities` holds one entity for each item. */
  sortBySpawnOrder(entities: Uint32Array): void {
    const { spawnOrder, spawned } = this.world.entities;
    let hasFractions = false;
    for (let i = 0; i < this.count; i++) hasFractions ||= !Number.isInteger(spawnOrder[entities[i]]);
    for (let unit = hasFractions ? 1 / WORD : 1; unit <= spawned; unit *= WORD) {
      for (let i = 0; i < this.count; i++) this.scratch[i] = spawnOrder[entities[i]] / unit;
      this.sorter.sortBy(this.scratch);
    }
  }
}
