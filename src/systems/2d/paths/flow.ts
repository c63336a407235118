import type { World } from '../../core/world';
import { floodCache } from './flood-cache';
import { type Lattice, NO_NODE, type Spot } from './lattice';
import { GOAL_REACH } from './route';
import type { Search } from './search';
import { ANY_COST } from './terrain';

/** Nodes. An agent heads for the farthest of so many that it can see, which takes the zigzag out of its way. */
const LOOK_AHEAD = 8;
const ahead = new Int32Array(LOOK_AHEAD + 1);
const unseen: Spot = { u: 0.5, v: 0.5 };

/** The way from anywhere to the nearest of some goals, in cells. */
export class Flow {
  /** What `steer` found: where to head, and the cost from there to the goal. */
  readonly aim: Spot = { u: 0.5, v: 0.5 };
  beyond = 0.5;
  /** The goal, if `aim` is as near to it as the body can get. */
  goal: Spot | undefined;
  private readonly goals = new Map<number, Spot>();
  private readonly search: Search;

  constructor(
    world: World,
    readonly lattice: Lattice,
    goals: readonly Spot[],
  ) {
    for (const goal of goals) {
      const over = lattice.nodeOver(goal.u, goal.v);
      const node = over === NO_NODE ? lattice.nodeNear(goal.u, goal.v, GOAL_REACH + lattice.span) : over;
      if (node !== NO_NODE && !this.goals.has(node)) this.goals.set(node, goal);
    }
    this.search = world.local(floodCache).from(lattice, [...this.goals.keys()]);
  }

  /** From the middle of the nearest node to that of the goal's, or `Infinity`. */
  costFrom({ u, v }: Readonly<Spot>, limit: number): number {
    const node = this.lattice.nodeFrom(u, v);
    return node !== NO_NODE && this.search.reaches(node, limit) ? this.search.distances[node] : Infinity;
  }

  /** Finds where a body should head, and returns false if it has no way within `limit`. */
  steer({ u, v }: Readonly<Spot>, half: number, limit: number): boolean {
    const { lattice, search, aim } = this;
    const { terrain, costs } = lattice;
    const start = (ahead[0] = lattice.nodeFrom(u, v));
    if (start === NO_NODE || !search.reaches(start, limit)) return false;
    // It looks no farther than the ground stays the same, so that it cuts no corner through mud.
    let count = 0;
    let next = search.back(start);
    while (next !== NO_NODE && count < LOOK_AHEAD && (!count || costs[next] === costs[start])) {
      ahead[++count] = next;
      next = search.back(next);
    }
    this.goal = next === NO_NODE ? this.goals.get(ahead[count]) : undefined;
    if (this.goal) {
      lattice.endAt(ahead[count], this.goal, half, aim);
      this.beyond = 0;
      if (terrain.isClear(u, v, aim.u, aim.v, half, count > 1 ? costs[start] : ANY_COST)) return true;
      this.goal = undefined;
    }
    for (let i = count; i; i >>= 1) {
      this.aimAt(ahead[i], aim);
      if (terrain.isClear(u, v, aim.u, aim.v, half, i > 1 ? costs[start] : ANY_COST)) return true;
    }
    if (count) this.aimAt(ahead[1], unseen);
    this.aimAt(start, aim);
    if (count) lattice.lineUp(u, v, half, unseen, aim);
    return true;
  }

  private aimAt(node: number, aim: Spot): void {
    aim.u = this.lattice.uOf(node);
    aim.v = this.lattice.vOf(node);
    this.beyond = this.search.distances[node];
  }
}
