import type { World } from '../../core/world';
import { floodCache } from './flood-cache';
import { type Lattice, type Mover, NO_NODE, type Spot } from './lattice';
import { GOAL_REACH } from './route';
import type { Search } from './search';

/** Nodes. An agent heads for the farthest of so many that it can see, which takes the zigzag out of its way. */
const LOOK_AHEAD = 8;
const ahead = new Int32Array(LOOK_AHEAD + 1);
const ground = { cost: 0.5 };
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
  costFrom(mover: Readonly<Mover>): number {
    const node = this.lattice.nodeFrom(mover);
    return node !== NO_NODE && this.search.reaches(node, mover) ? this.search.distances[node] : Infinity;
  }

  /** Finds where a body should head, and returns false if it has no way within its limit. */
  steer(mover: Readonly<Mover>): boolean {
    const { lattice, search, aim } = this;
    const { terrain, costs } = lattice;
    const start = (ahead[0] = lattice.nodeFrom(mover));
    if (start === NO_NODE || !search.reaches(start, mover)) return false;
    // It looks no farther than the ground stays the same, so that it cuts no corner through mud.
    ground.cost = costs[start];
    let count = 0;
    let next = search.back(start);
    while (next !== NO_NODE && count < LOOK_AHEAD && (!count || costs[next] === costs[start])) {
      ahead[++count] = next;
      next = search.back(next);
    }
    this.goal = next === NO_NODE ? this.goals.get(ahead[count]) : undefined;
    if (this.goal) {
      lattice.endAt(ahead[count], this.goal, mover.half, aim);
      this.beyond = 0;
      if (terrain.canSee(mover, aim, count > 1 ? ground : undefined)) return true;
      this.goal = undefined;
    }
    for (let i = count; i; i >>= 1) {
      this.aimAt(ahead[i], aim);
      if (terrain.canSee(mover, aim, i > 1 ? ground : undefined)) return true;
    }
    if (count) this.aimAt(ahead[1], unseen);
    this.aimAt(start, aim);
    if (count) lattice.lineUp(mover, unseen, aim);
    return true;
  }

  private aimAt(node: number, aim: Spot): void {
    aim.u = this.lattice.uOf(node);
    aim.v = this.lattice.vOf(node);
    this.beyond = this.search.distances[node];
  }
}
