import { roomFor } from '../../core/extraction/radix-sort';
import { BoxTrees } from './box-trees';

/** An upright rectangle. */
export interface Box {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

/**
 * Finds boxes by overlap. They are numbered as they are added, which may be between searches: new boxes get a
 * tree of their own, which takes in the trees that are not much larger. So trees stay few, and are seldom rebuilt.
 */
export class BoxIndex {
  /** From `search`, in no particular order, up to the count that it returned. */
  readonly found: number[] = [];
  private trees = new TreeList(0);
  private count = 0;

  clear(): void {
    this.count = 0;
    this.trees.clear();
  }

  /** Returns the box's number. */
  add({ left, bottom, right, top }: Box): number {
    if (this.count === this.trees.bodyIn.length) this.grow();
    const { bodyIn, slotBoxes } = this.trees;
    const slot = this.count++;
    bodyIn[slot] = slot;
    slotBoxes[4 * slot] = left;
    slotBoxes[4 * slot + 1] = bottom;
    slotBoxes[4 * slot + 2] = right;
    slotBoxes[4 * slot + 3] = top;
    return slot;
  }

  /** Lists the numbers of the boxes that overlap or touch this one, and returns how many. */
  search({ left, bottom, right, top }: Box): number {
    const { trees, found } = this;
    const { box, roots } = trees;
    trees.extendTo(this.count);
    box[0] = left;
    box[1] = bottom;
    box[2] = right;
    box[3] = top;
    let count = 0;
    for (let i = 0; i < trees.treeCount; i++) {
      trees.search(roots[i], 0);
      for (let next = trees.next(); next >= 0; next = trees.next()) found[count++] = next;
    }
    return count;
  }

  private grow(): void {
    const { bodyIn, slotBoxes } = this.trees;
    this.trees = new TreeList(roomFor(this.count));
    this.trees.bodyIn.set(bodyIn);
    this.trees.slotBoxes.set(slotBoxes);
  }
}

/** Trees over consecutive runs of slots, each more than twice the size of the next. */
class TreeList extends BoxTrees {
  readonly roots: number[] = [];
  treeCount = 0;

  clear(): void {
    this.treeCount = this.nodes = 0;
  }

  /** Covers the slots up to `end`. */
  extendTo(end: number): void {
    const { roots, nodeStart, nodeEnd } = this;
    let start = this.treeCount ? nodeEnd[roots[this.treeCount - 1]] : 0;
    if (start === end) return;
    while (this.treeCount && start - nodeStart[roots[this.treeCount - 1]] <= 2 * (end - start)) {
      this.nodes = roots[--this.treeCount];
      start = nodeStart[this.nodes];
    }
    roots[this.treeCount++] = this.split(start, end, -1, 0);
  }
}
