import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';

/**
 * Visits entities after their ancestors, and each only once, for working out what children inherit:
 * `for (let e = walk.to(entity); e; e = walk.next()) total[e] = own[e] + total[parent[e]]`.
 */
export class HierarchyWalk {
  private readonly parent: Uint32Array;
  /** By entity, the round in which it was last visited. */
  private readonly visitedIn: Float64Array;
  private round = 1;
  /** Those still to visit, with the next one last. */
  private readonly path: number[] = [];
  private depth = 0;

  constructor(world: EcsWorld) {
    this.parent = world.hierarchy.parent;
    this.visitedIn = new Float64Array(this.parent.length);
  }

  /** From now on, every entity counts as not visited. */
  forget(): this {
    this.round++;
    return this;
  }

  /** Heads down from the root to an entity, and returns the first on the way that has not been visited, or 0. */
  to(entity: number): Entity {
    const { parent, visitedIn, round, path } = this;
    let depth = 0;
    for (let e = entity; e && visitedIn[e] !== round; e = parent[e]) {
      visitedIn[e] = round;
      path[depth++] = e;
    }
    this.depth = depth;
    return this.next();
  }

  /** The next on the way, or 0 after the entity itself. */
  next(): Entity {
    return this.depth ? (this.path[--this.depth] as Entity) : NO_ENTITY;
  }
}
