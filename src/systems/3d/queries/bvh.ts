import type { Vec3 } from '../../../math/rotation';

/** Six numbers to a box: the lowest x, y and z, then the highest. */
export type Boxes = Float64Array | Float32Array;

/** Says whether the box that starts at `at` may matter. If it holds for a box, it must for any around it. */
export interface BoxTest {
  meets(boxes: Boxes, at: number): boolean;
}

/** In both tests, an axis whose numbers are NaN rules nothing out. */
export class Region implements BoxTest {
  readonly center: Vec3 = [0, 0, 0];
  readonly extent: Vec3 = [0, 0, 0];

  meets(boxes: Boxes, at: number): boolean {
    const { center, extent } = this;
    for (let i = 0; i < 3; i++) {
      if (boxes[at + i] > center[i] + extent[i] || boxes[at + 3 + i] < center[i] - extent[i]) return false;
    }
    return true;
  }
}

export class Beam implements BoxTest {
  readonly origin: Vec3 = [0, 0, 0];
  readonly direction: Vec3 = [0, 0, 0];
  /** In lengths of `direction`. */
  length = 0;

  meets(boxes: Boxes, at: number): boolean {
    const { origin, direction } = this;
    let enters = 0;
    let leaves = this.length;
    for (let i = 0; i < 3; i++) {
      const rate = 1 / direction[i];
      const first = (boxes[at + i + (rate < 0 ? 3 : 0)] - origin[i]) * rate;
      const last = (boxes[at + i + (rate < 0 ? 0 : 3)] - origin[i]) * rate;
      if (first > enters) enters = first;
      if (last < leaves) leaves = last;
    }
    return enters <= leaves && enters < Infinity;
  }
}

const LEAF_SIZE = 6;
/** Below this depth, nodes split by count, so that no spread of boxes makes the tree a list. */
const MAX_SPATIAL_DEPTH = 40;
const ascending = (a: number, b: number): number => a - b;

/**
 * A bounding volume hierarchy, which finds the boxes that pass a test. It scans them until it has been asked
 * often enough to repay building the tree, so boxes that change all the time never get one. Either way gives the same list.
 */
export class Bvh {
  private order?: Uint32Array;
  /** Depth first. Each node has a box, and in `links` its first item, its end, and the node after its subtree. */
  private nodes = new Float64Array();
  private links = new Uint32Array();
  private nodeCount = 0;

  constructor(
    private readonly boxes: Boxes,
    private readonly count: number,
    private scansLeft: number,
  ) {}

  /** Fills `found` in ascending order. */
  find(test: BoxTest, found: number[]): number[] {
    const { boxes, count } = this;
    found.length = 0;
    if (count <= LEAF_SIZE * 2 || this.scansLeft-- > 0) {
      for (let item = 0; item < count; item++) if (test.meets(boxes, item * 6)) found.push(item);
      return found;
    }
    if (!this.order) {
      this.order = new Uint32Array(count).map((_, item) => item);
      this.build(this.order, 0, count, 0);
    }
    const { order, nodes, links } = this;
    for (let node = 0; node < this.nodeCount;) {
      const after = links[node * 3 + 2];
      if (!test.meets(nodes, node * 6)) node = after;
      else if (after === ++node) {
        for (let i = links[node * 3 - 3]; i < links[node * 3 - 2]; i++) {
          if (test.meets(boxes, order[i] * 6)) found.push(order[i]);
        }
      }
    }
    return found.sort(ascending);
  }

  private build(order: Uint32Array, from: number, to: number, depth: number): void {
    const node = this.addNode();
    const isLeaf = to - from <= LEAF_SIZE;
    let right = 0;
    if (!isLeaf) {
      const middle = depth < MAX_SPATIAL_DEPTH ? this.partition(order, from, to) : from;
      const split = middle > from && middle < to ? middle : (from + to) >> 1;
      this.build(order, from, split, depth + 1);
      right = this.nodeCount;
      this.build(order, split, to, depth + 1);
    }
    const { nodes, links } = this;
    nodes.fill(Infinity, node * 6, node * 6 + 3).fill(-Infinity, node * 6 + 3, node * 6 + 6);
    if (isLeaf) for (let i = from; i < to; i++) enclose(nodes, node * 6, this.boxes, order[i] * 6);
    else {
      enclose(nodes, node * 6, nodes, (node + 1) * 6);
      enclose(nodes, node * 6, nodes, right * 6);
    }
    links[node * 3] = from;
    links[node * 3 + 1] = to;
    links[node * 3 + 2] = this.nodeCount;
  }

  private addNode(): number {
    if (this.nodeCount * 3 === this.links.length) {
      const room = Math.max(this.count >> 1, this.nodeCount * 2);
      const { nodes, links } = this;
      (this.nodes = new Float64Array(room * 6)).set(nodes);
      (this.links = new Uint32Array(room * 3)).set(links);
    }
    return this.nodeCount++;
  }

  /** Parts the items at the mean of their centres, along the axis where those spread most. */
  private partition(order: Uint32Array, from: number, to: number): number {
    const { boxes } = this;
    // A sample serves as well as all of them.
    const stride = 1 + ((to - from) >> 6);
    let [axis, widest, cut] = [0, -1, 0];
    for (let other = 0; other < 3; other++) {
      let [sum, squares, samples] = [0, 0, 0];
      for (let i = from; i < to; i += stride, samples++) {
        const center = boxes[order[i] * 6 + other] + boxes[order[i] * 6 + 3 + other];
        sum += center;
        squares += center * center;
      }
      const spread = squares - (sum * sum) / samples;
      if (spread > widest) [axis, widest, cut] = [other, spread, sum / samples];
    }
    let middle = from;
    for (let i = from; i < to; i++) {
      const item = order[i];
      if (boxes[item * 6 + axis] + boxes[item * 6 + 3 + axis] >= cut) continue;
      order[i] = order[middle];
      order[middle++] = item;
    }
    return middle;
  }
}

function enclose(outer: Boxes, outerAt: number, inner: Boxes, innerAt: number): void {
  for (let i = 0; i < 3; i++) {
    outer[outerAt + i] = Math.min(outer[outerAt + i], inner[innerAt + i]);
    outer[outerAt + 3 + i] = Math.max(outer[outerAt + 3 + i], inner[innerAt + 3 + i]);
  }
}
