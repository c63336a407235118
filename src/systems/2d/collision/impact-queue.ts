/** Bodies by the time of their next impact, and then by number: a binary heap with one place for each. */
export class ImpactQueue {
  size = 0;
  /** Write a body's time here, then call `update`. */
  readonly time: Float64Array;
  private readonly heap: Int32Array;
  /** One more than a body's place in the heap; 0 if it is not there. */
  private readonly place: Int32Array;

  constructor(capacity: number) {
    this.time = new Float64Array(capacity);
    this.heap = new Int32Array(capacity);
    this.place = new Int32Array(capacity);
  }

  get first(): number {
    return this.heap[0];
  }

  update(body: number): void {
    this.sift(body, this.place[body] ? this.place[body] - 1 : this.size++);
  }

  remove(body: number): void {
    const at = this.place[body] - 1;
    if (at < 0) return;
    this.place[body] = 0;
    if (at < --this.size) this.sift(this.heap[this.size], at);
  }

  private sift(body: number, at: number): void {
    const { heap } = this;
    for (; at > 0 && this.precedes(body, heap[(at - 1) >> 1]); at = (at - 1) >> 1) {
      this.put(heap[(at - 1) >> 1], at);
    }
    for (let child = 2 * at + 1; child < this.size; at = child, child = 2 * at + 1) {
      if (child + 1 < this.size && this.precedes(heap[child + 1], heap[child])) child++;
      if (!this.precedes(heap[child], body)) break;
      this.put(heap[child], at);
    }
    this.put(body, at);
  }

  private put(body: number, at: number): void {
    this.heap[at] = body;
    this.place[body] = at + 1;
  }

  private precedes(a: number, b: number): boolean {
    return this.time[a] < this.time[b] || (this.time[a] === this.time[b] && a < b);
  }
}
