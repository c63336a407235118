// One camera draws two sorted lists: the cached entities, whose quads stay on the GPU, and the moving ones, which are packed
// anew in each frame. This merges them. Say the cached order is A B C D E, C has become dirty, and x moves between D and E:
//
//   cached   A B . D   E      the dot is a hole: C is now among the moving entities
//   moving       C   x        each has an insertion point, an index into the cached order
//   drawn    [A B] C [D] x [E]
//
// Each bracketed run is shown from the retained quads if it is long, and is otherwise packed anew.
import type { DrawItems } from '../../core/extraction/draw-items';
import { DrawOrder } from '../../core/extraction/draw-order';
import type { Extraction } from '../../core/extraction/extraction';
import { roomFor } from '../../core/extraction/radix-sort';
import type { Drawer, Order } from '../../core/extraction/scene';
import { partitionPoint } from '../../../math/search';
import { BLOCK, RetainedQuads } from './retained-quads';
import type { StaticCache } from './static-cache';

/** A run of fewer quads is packed anew in each frame, which costs less than its two draw calls would. */
const WORTH_A_DRAW = 1024;

type DrawRun = (from: number, to: number) => void;

/** One camera's cached entities in drawing order, and where the moving ones go among them. */
export class StaticView {
  readonly retained: RetainedQuads;
  /** Into how many runs the moving entities cut the cached order. */
  cuts = 0;
  private readonly cached: DrawOrder;
  private cachedDrawers: readonly Drawer[] = [];
  private moving!: Order;
  /** The indices in the cached order of dirty entities, ascending. */
  private holes: number[] = [];
  /** For each moving item, the index in the cached order that it is drawn before. */
  private insertionPoints = new Uint32Array(0);
  /** What the cached order and the holes were last worked out for. */
  private orderKey = '';
  private holesKey = '';

  constructor(
    private readonly scene: Extraction,
    private readonly cache: StaticCache,
    private readonly items: DrawItems,
  ) {
    this.cached = new DrawOrder(scene.world, scene.graph, items);
    this.retained = new RetainedQuads(scene);
  }

  /** The first step of a frame: brings the order, the holes and the insertion points up to date. */
  arrange(moving: Order, cachedDrawers: readonly Drawer[]): void {
    this.moving = moving;
    this.cachedDrawers = cachedDrawers;
    const orderKey = [this.items.version, moving.directions].join();
    if (orderKey !== this.orderKey) this.cached.update(this.scene.camera.pose);
    this.orderKey = orderKey;
    const holesKey = `${orderKey} ${this.cache.dirtyVersion}`;
    if (holesKey !== this.holesKey) this.findHoles();
    this.holesKey = holesKey;
    this.findInsertionPoints();
  }

  /** The second: packs the retained quads again, if the camera or anything that they depend on has changed. */
  pack(shownLayers: readonly boolean[], assetsVersion: number): void {
    this.retained.update(this.cached, shownLayers, `${this.orderKey} ${assetsVersion}`, (from, to) =>
      this.skippingHoles(from, to, this.packRun),
    );
  }

  hasLayer(layer: number): boolean {
    const { layerEnds } = this.cached;
    return layerEnds[layer] > (layerEnds[layer - 1] ?? 0);
  }

  /** The third, for each layer: draws its cached entities, and among them the moving items from `from` to `to`. */
  draw(movingDrawers: readonly Drawer[], from: number, to: number): void {
    const { insertionPoints, cached } = this;
    const { layer } = this.scene;
    let drawnUpTo = cached.layerEnds[layer - 1] ?? 0;
    for (let start = from, end = from; start < to; start = end) {
      const point = insertionPoints[start];
      while (end < to && insertionPoints[end] === point) end++;
      this.skippingHoles(drawnUpTo, point, this.showRun);
      this.moving.draw(movingDrawers, start, end);
      drawnUpTo = point;
    }
    this.skippingHoles(drawnUpTo, cached.layerEnds[layer], this.showRun);
  }

  private findHoles(): void {
    const { entities } = this.cached;
    const { isCached } = this.cache;
    this.holes = [];
    for (let i = 0; i < this.items.count; i++) if (!isCached[entities[i]]) this.holes.push(i);
  }

  private findInsertionPoints(): void {
    const { cached, moving } = this;
    const count = moving.layerEnds.at(-1)!;
    if (count > this.insertionPoints.length) this.insertionPoints = new Uint32Array(roomFor(count));
    this.cuts = 0;
    for (let layer = 0, item = 0; item < count; layer++) {
      // Both lists are sorted, so each search begins where the last one ended.
      let previous = cached.layerEnds[layer - 1] ?? 0;
      for (; item < moving.layerEnds[layer]; item++) {
        const point = this.search(moving.entities[item], previous, cached.layerEnds[layer]);
        if (point > previous) this.cuts++;
        this.insertionPoints[item] = previous = point;
      }
    }
  }

  /** A binary search for an entity's insertion point. It tries `low` first, since neighbours mostly share theirs. */
  private search(entity: number, low: number, high: number): number {
    const { entities } = this.cached;
    const { isCached } = this.cache;
    for (let middle = low; low < high; middle = (low + high) >> 1) {
      // A dirty entity may have moved, so its place in the order says nothing.
      let probe = middle;
      while (probe < high && !isCached[entities[probe]]) probe++;
      if (probe < high && this.moving.compare(entities[probe], entity) < 0) low = probe + 1;
      else high = middle;
    }
    return low;
  }

  /** Calls `draw` for each part of a range of the cached order that lies between holes. */
  private skippingHoles(from: number, to: number, draw: DrawRun): void {
    const { holes } = this;
    let start = from;
    for (let i = holes.length && partitionPoint(holes, (hole) => hole < from); holes[i] < to; i++) {
      if (holes[i] > start) draw(start, holes[i]);
      start = holes[i] + 1;
    }
    if (to > start) draw(start, to);
  }

  private readonly packRun: DrawRun = (from, to) => this.cached.draw(this.cachedDrawers, from, to);

  /** Retained quads come in whole blocks, so the ends of a run are always packed anew. */
  private readonly showRun: DrawRun = (from, to) => {
    const firstBlock = Math.ceil(from / BLOCK);
    const endBlock = Math.floor(to / BLOCK);
    if (endBlock <= firstBlock) return this.packRun(from, to);
    this.packRun(from, firstBlock * BLOCK);
    const isLong = this.retained.countIn(firstBlock, endBlock) >= WORTH_A_DRAW;
    if (isLong && !this.scene.watched) this.retained.show(firstBlock, endBlock);
    else this.packBlocksInSight(firstBlock, endBlock);
    this.packRun(endBlock * BLOCK, to);
  };

  /** A block that has no retained quads is out of sight. */
  private packBlocksInSight(firstBlock: number, endBlock: number): void {
    for (let start = firstBlock, end = start; start < endBlock; start = ++end) {
      while (end < endBlock && this.retained.countIn(end, end + 1)) end++;
      this.packRun(start * BLOCK, end * BLOCK);
    }
  }
}
