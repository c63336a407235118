import type { DrawItems } from '../extraction/draw-items';
import { DrawOrder, sortable } from '../extraction/draw-order';
import type { Extraction } from '../extraction/extraction';
import { roomFor } from '../extraction/radix-sort';
import type { Drawer, Order } from '../extraction/scene';
import { BLOCK, RetainedQuads } from './retained-quads';
import type { Settlement } from './settlement';

/** A stretch of fewer quads is packed anew in each frame, which costs less than its two draw calls would. */
const WORTH_A_DRAW = 1024;

/** One camera's settled entities in drawing order, and where the others go among them. */
export class StaticView {
  readonly retained: RetainedQuads;
  /** Into how many pieces the other entities cut the order. */
  cuts = 0;
  private readonly order: DrawOrder;
  private moving!: Order;
  private drawers: readonly Drawer[] = [];
  private sortedAs = '';
  /** The indices in the order of those that have come loose, ascending. */
  private holes: number[] = [];
  private holesAs = '';
  private nextHole = 0;
  /** For each of the other items, the index in the order that it goes before. */
  private places = new Uint32Array(0);

  constructor(
    private readonly scene: Extraction,
    private readonly settlement: Settlement,
    private readonly items: DrawItems,
  ) {
    this.order = new DrawOrder(scene.world, scene.graph, items);
    this.retained = new RetainedQuads(scene);
  }

  /** `moving` is the camera's order of all other entities, and `drawers` are by the kinds of the settled ones. */
  arrange(moving: Order, drawers: readonly Drawer[]): void {
    const { order, items, settlement } = this;
    this.moving = moving;
    this.drawers = drawers;
    const sortedAs = [items.version, moving.directions].join();
    if (sortedAs !== this.sortedAs) order.update(this.scene.camera.pose);
    this.sortedAs = sortedAs;
    const holesAs = `${sortedAs} ${settlement.loosenings}`;
    if (holesAs !== this.holesAs) this.findHoles();
    this.holesAs = holesAs;
    this.findPlaces();
  }

  pack(shown: readonly boolean[], assetsVersion: number): void {
    this.nextHole = 0;
    this.retained.update(this.order, shown, `${this.sortedAs} ${assetsVersion}`, (from, to) =>
      this.aroundHoles(from, to, this.drawAnew),
    );
    this.nextHole = 0;
  }

  hasLayer(layer: number): boolean {
    const { layerEnds } = this.order;
    return layerEnds[layer] > (layerEnds[layer - 1] ?? 0);
  }

  /** Draws the scene's layer, whose other items are those from `from` to `to`. */
  draw(drawers: readonly Drawer[], from: number, to: number): void {
    const { places, order } = this;
    const { layer } = this.scene;
    let at = order.layerEnds[layer - 1] ?? 0;
    for (let start = from, end = from; start < to; start = end) {
      while (end < to && places[end] === places[start]) end++;
      this.aroundHoles(at, (at = places[start]), this.drawStretch);
      this.moving.draw(drawers, start, end);
    }
    this.aroundHoles(at, order.layerEnds[layer], this.drawStretch);
  }

  private findHoles(): void {
    const { entities } = this.order;
    const { isSettled } = this.settlement;
    this.holes = [];
    for (let i = 0, { count } = this.items; i < count; i++) if (!isSettled[entities[i]]) this.holes.push(i);
  }

  private findPlaces(): void {
    const { order, moving } = this;
    const { isSettled } = this.settlement;
    const count = moving.layerEnds.at(-1)!;
    if (count > this.places.length) this.places = new Uint32Array(roomFor(count));
    this.cuts = 0;
    for (let layer = 0, i = 0; i < count; layer++) {
      let low = order.layerEnds[layer - 1] ?? 0;
      for (; i < moving.layerEnds[layer]; i++) {
        const before = low;
        // A binary search, whose first guess is that it goes where the last one did.
        for (let high = order.layerEnds[layer], middle = low; low < high; middle = (low + high) >> 1) {
          let probe = middle;
          while (probe < high && !isSettled[order.entities[probe]]) probe++;
          if (probe < high && this.isBefore(order.entities[probe], moving.entities[i])) low = probe + 1;
          else high = middle;
        }
        this.places[i] = low;
        if (low > before) this.cuts++;
      }
    }
  }

  /** For two entities of one layer. */
  private isBefore(entity: number, other: number): boolean {
    const { moving, scene } = this;
    const { spawnOrder } = scene.world.storage.entities;
    const { z } = scene.graph.current;
    const leader = moving.leaderOf(entity);
    const otherLeader = moving.leaderOf(other);
    const difference =
      (moving.keyOf(leader) >>> 0) - (moving.keyOf(otherLeader) >>> 0) ||
      spawnOrder[leader] - spawnOrder[otherLeader] ||
      (sortable(z[entity]) >>> 0) - (sortable(z[other]) >>> 0) ||
      spawnOrder[entity] - spawnOrder[other];
    return difference < 0;
  }

  /** Calls must come in ascending order. */
  private aroundHoles(from: number, to: number, draw: (from: number, to: number) => void): void {
    const { holes } = this;
    for (; this.nextHole < holes.length && holes[this.nextHole] < to; this.nextHole++) {
      const hole = holes[this.nextHole];
      if (hole > from) draw(from, hole);
      from = Math.max(from, hole + 1);
    }
    if (to > from) draw(from, to);
  }

  private readonly drawAnew = (from: number, to: number): void => this.order.draw(this.drawers, from, to);

  private readonly drawStretch = (from: number, to: number): void => {
    const { retained } = this;
    const first = Math.ceil(from / BLOCK);
    const last = Math.floor(to / BLOCK);
    if (last <= first) return this.drawAnew(from, to);
    this.drawAnew(from, first * BLOCK);
    if (retained.countIn(first, last) >= WORTH_A_DRAW && !this.scene.watched) retained.show(first, last);
    else {
      // Blocks that have no records are out of sight.
      for (let start = first, end = first; start < last; start = ++end) {
        while (end < last && retained.countIn(end, end + 1)) end++;
        this.drawAnew(start * BLOCK, end * BLOCK);
      }
    }
    this.drawAnew(last * BLOCK, to);
  };
}
