import type { World } from '../../core/world';
import type { Lattice } from './lattice';
import { Search } from './search';

/** Ticks for which a search that nobody asks for is kept. A rollback comes back to those of its last few ticks. */
const KEPT_TICKS = 32;
/** Nodes in all that are kept, at 9 bytes each. */
const KEPT_NODES = 8_000_000;

/** The searches behind flow fields. Each follows from a lattice and its goals alone, so a restore leaves it right. */
class FloodCache {
  /** The one that was used last is at the end. */
  private kept: { readonly search: Search; readonly goals: string; tick: number }[] = [];

  constructor(private readonly world: World) {}

  from(lattice: Lattice, nodes: readonly number[]): Search {
    const { tick } = this.world;
    const goals = nodes.toSorted((a, b) => a - b).join();
    const index = this.kept.findLastIndex((one) => one.search.lattice === lattice && one.goals === goals);
    if (index >= 0) {
      const [found] = this.kept.splice(index, 1);
      found.tick = tick;
      this.kept.push(found);
      return found.search;
    }
    let room = KEPT_NODES - lattice.costs.length;
    const isKept = (one: (typeof this.kept)[number]): boolean =>
      Math.abs(one.tick - tick) <= KEPT_TICKS && (room -= one.search.distances.length) >= 0;
    this.kept = this.kept.reverse().filter(isKept).reverse();
    const search = new Search().begin(lattice, nodes);
    this.kept.push({ search, goals, tick });
    return search;
  }
}

/** For `world.local`. */
export const floodCache = (world: World): FloodCache => new FloodCache(world);
