import { Frontier } from './frontier';
import { type Lattice, NO_NODE } from './lattice';

/** √2 to 16 binary places. Sums of these are exact, so equal paths tie exactly and A* need not try them all. */
const DIAGONAL = 92_682 / 65_536;
const ACROSS = [1, 0, -1, 0, 1, -1, -1, 1];
const DOWN = [0, 1, 0, -1, 1, 1, -1, -1];
/** A node's mark is 0 until it is seen. Then it is 1 more than the direction that led to it, or this. */
const SOURCE = 9;
const SETTLED = 16;

/**
 * Dijkstra's search, or A* when it has a target. It goes only as far as it is asked to, and can go on later. Nodes are settled
 * in one fixed order, so no answer depends on what was asked before.
 */
export class Search {
  /** In cells. Right for settled nodes. */
  distances = new Float64Array(0);
  lattice!: Lattice;
  private marks = new Uint8Array(0);
  private readonly frontier = new Frontier();
  private target = NO_NODE;
  private directions = 8;

  begin(lattice: Lattice, sources: readonly number[], target = NO_NODE, diagonals = true): this {
    const { length } = lattice.costs;
    if (this.marks.length < length)
      [this.marks, this.distances] = [new Uint8Array(length), new Float64Array(length)];
    else this.marks.fill(0, 0, length);
    this.lattice = lattice;
    this.target = target;
    this.directions = diagonals ? 8 : 4;
    this.frontier.size = 0;
    for (const source of sources) {
      this.marks[source] = SOURCE;
      this.distances[source] = 0;
      this.frontier.push(0, 0, source);
    }
    return this;
  }

  /** Whether a node can be reached for at most `limit`. */
  reaches(node: number, { limit }: { readonly limit: number }): boolean {
    while (this.marks[node] < SETTLED) if (this.settleNext(limit) === NO_NODE) return false;
    return this.distances[node] <= limit;
  }

  /** The next node on the way from a settled one to a source, or none at a source. */
  back(node: number): number {
    const mark = this.marks[node] - SETTLED;
    return mark === SOURCE ? NO_NODE : node - ACROSS[mark - 1] - DOWN[mark - 1] * this.lattice.stride;
  }

  /** Settles one more node and returns it, unless there is none within `limit`. */
  settleNext(limit: number): number {
    const { frontier, marks } = this;
    while (frontier.size && frontier.leastKey <= limit) {
      const node = frontier.pop();
      if (marks[node] >= SETTLED) continue;
      marks[node] += SETTLED;
      this.expand(node);
      return node;
    }
    return NO_NODE;
  }

  private expand(node: number): void {
    const { marks, distances } = this;
    const { costs, stride } = this.lattice;
    for (let way = 0; way < this.directions; way++) {
      const next = node + ACROSS[way] + DOWN[way] * stride;
      if (marks[next] >= SETTLED || costs[next] === Infinity) continue;
      // A body cannot cut a corner.
      if (way > 3 && costs[node + ACROSS[way]] + costs[node + DOWN[way] * stride] === Infinity) continue;
      const distance = distances[node] + ((costs[node] + costs[next]) / 2) * (way > 3 ? DIAGONAL : 1);
      if (marks[next] && distance >= distances[next]) continue;
      marks[next] = way + 1;
      distances[next] = distance;
      const rest = this.target === NO_NODE ? 0 : this.estimate(next);
      this.frontier.push(distance + rest, rest, next);
    }
  }

  /** The least that the way to the target can cost. */
  private estimate(node: number): number {
    const { lattice, target } = this;
    const across = Math.abs(lattice.uOf(node) - lattice.uOf(target));
    const down = Math.abs(lattice.vOf(node) - lattice.vOf(target));
    const saved = this.directions === 8 ? (2 - DIAGONAL) * Math.min(across, down) : 0;
    return (across + down - saved) * lattice.leastCost;
  }
}
