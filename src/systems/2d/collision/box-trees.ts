const LEAF_SIZE = 6;
/** Below this depth, nodes are halved by count, so that no spacing of bodies can make a tree a list. */
const MAX_DEPTH = 48;

/** Trees of bounding boxes over runs of slots. A box is left, bottom, right, top. Nodes are in depth-first order. */
export class BoxTrees {
  /** What `next` looks for. It may shrink during a search. */
  readonly box = new Float64Array(4);
  readonly bodyIn: Int32Array;
  readonly slotBoxes: Float64Array;
  readonly nodeBoxes: Float64Array;
  readonly nodeStart: Int32Array;
  readonly nodeEnd: Int32Array;
  /** The first node that is not under this one. For a leaf, that is the next. */
  readonly after: Int32Array;
  private readonly above: Int32Array;
  private readonly slotOf: Int32Array;
  private readonly leafOf: Int32Array;
  private readonly seenIn: Float64Array;
  private searches = 0;
  protected nodes = 0;
  private node = 0;
  private lastNode = 0;
  private firstSlot = 0;
  private slot = 0;
  private lastSlot = 0;

  constructor(capacity: number) {
    this.seenIn = new Float64Array(capacity);
    this.bodyIn = new Int32Array(capacity);
    this.slotOf = new Int32Array(capacity);
    this.leafOf = new Int32Array(capacity);
    this.slotBoxes = new Float64Array(4 * capacity);
    this.nodeBoxes = new Float64Array(8 * capacity);
    this.nodeStart = new Int32Array(2 * capacity);
    this.nodeEnd = new Int32Array(2 * capacity);
    this.after = new Int32Array(2 * capacity);
    this.above = new Int32Array(2 * capacity);
  }

  /** Sets `box` to all that the broad phase has covered for the body in a slot. */
  aimAtSlot(slot: number): void {
    for (let side = 0; side < 4; side++) this.box[side] = this.slotBoxes[4 * slot + side];
  }

  /** Makes the trees cover `box` too for a body that fills one slot. */
  protected cover(body: number): void {
    if (!widen(this.slotBoxes, this.slotOf[body], this.box)) return;
    let node = this.leafOf[body];
    while (node >= 0 && widen(this.nodeBoxes, node, this.box)) node = this.above[node];
  }

  /** Starts a search of one tree, from a slot on. One search runs at a time. */
  search(root: number, firstSlot: number): void {
    this.node = root;
    this.lastNode = this.after[root];
    this.firstSlot = firstSlot;
    this.slot = this.lastSlot = 0;
    this.clearVisited();
  }

  clearVisited(): void {
    this.searches++;
  }

  /** A body may fill several slots, but counts once in a search. */
  isFirstVisit(body: number): boolean {
    if (this.seenIn[body] === this.searches) return false;
    this.seenIn[body] = this.searches;
    return true;
  }

  /** The next body, by slot, whose box overlaps `box`; -1 when there is none. */
  next(): number {
    const { box, slotBoxes, nodeBoxes, after, nodeEnd, firstSlot, lastNode } = this;
    const left = box[0];
    const bottom = box[1];
    const right = box[2];
    const top = box[3];
    let { node, slot, lastSlot } = this;
    for (;;) {
      while (slot < lastSlot) {
        const at = 4 * slot++;
        if (slotBoxes[at] > right || slotBoxes[at + 2] < left) continue;
        if (slotBoxes[at + 1] > top || slotBoxes[at + 3] < bottom) continue;
        if (!this.isFirstVisit(this.bodyIn[slot - 1])) continue;
        this.node = node;
        this.slot = slot;
        this.lastSlot = lastSlot;
        return this.bodyIn[slot - 1];
      }
      if (node >= lastNode) return -1;
      const at = 4 * node;
      const misses =
        nodeEnd[node] <= firstSlot ||
        nodeBoxes[at] > right ||
        nodeBoxes[at + 2] < left ||
        nodeBoxes[at + 1] > top ||
        nodeBoxes[at + 3] < bottom;
      if (!misses && after[node] === node + 1) {
        slot = Math.max(this.nodeStart[node], firstSlot);
        lastSlot = nodeEnd[node];
      }
      node = misses ? after[node] : node + 1;
    }
  }

  /**
   * Splits at the middle of whichever of the four sides varies most. Going by sides, not centres, parts long
   * walls from small bodies near the root, where they would otherwise bloat every node that held one.
   */
  protected split(start: number, end: number, above: number, depth: number): number {
    const { slotBoxes, nodeBoxes } = this;
    const node = this.nodes++;
    this.above[node] = above;
    this.nodeStart[node] = start;
    this.nodeEnd[node] = end;
    let widest = 0;
    let splitSide = -1;
    let middle = 0;
    for (let side = 0; side < 4; side++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = 4 * start + side; at < 4 * end; at += 4) {
        const value = slotBoxes[at];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      nodeBoxes[4 * node + side] = side < 2 ? low : high;
      if (high - low <= widest) continue;
      widest = high - low;
      splitSide = side;
      middle = (low + high) / 2;
    }
    if (end - start <= LEAF_SIZE) {
      for (let slot = start; slot < end; slot++) {
        this.slotOf[this.bodyIn[slot]] = slot;
        this.leafOf[this.bodyIn[slot]] = node;
      }
    } else {
      let cut = start;
      if (splitSide >= 0 && depth < MAX_DEPTH) {
        for (let last = end - 1; ;) {
          while (cut <= last && slotBoxes[4 * cut + splitSide] < middle) cut++;
          while (cut < last && slotBoxes[4 * last + splitSide] >= middle) last--;
          if (cut >= last) break;
          this.swap(cut++, last--);
        }
      }
      if (cut === start || cut === end) cut = (start + end) >> 1;
      this.split(start, cut, node, depth + 1);
      this.split(cut, end, node, depth + 1);
    }
    this.after[node] = this.nodes;
    return node;
  }

  private swap(one: number, other: number): void {
    const { bodyIn, slotBoxes } = this;
    const body = bodyIn[one];
    bodyIn[one] = bodyIn[other];
    bodyIn[other] = body;
    for (let side = 0; side < 4; side++) {
      const value = slotBoxes[4 * one + side];
      slotBoxes[4 * one + side] = slotBoxes[4 * other + side];
      slotBoxes[4 * other + side] = value;
    }
  }
}

/** Whether the box at `index` had to grow to hold `box`. */
function widen(boxes: Float64Array, index: number, box: Float64Array): boolean {
  let grew = false;
  for (let side = 0; side < 4; side++) {
    const at = 4 * index + side;
    if (side < 2 ? boxes[at] <= box[side] : boxes[at] >= box[side]) continue;
    boxes[at] = box[side];
    grew = true;
  }
  return grew;
}
