import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { usageError } from '../../../errors';
import { roomFor } from '../../core/extraction/radix-sort';
import { Transform } from '../../core/transform/transform';
import { Bodies, SENSOR } from './bodies';
import { bodyReader } from './body-reader';
import { Collider } from './collider';
import { BroadPhase } from './broad-phase';
import { ShapePair } from './shape-pair';

/** Bodies to search. The last of their places is kept for the shape that is being asked about. */
export class SearchSpace {
  readonly bodies: Bodies;
  readonly pair: ShapePair;
  readonly broadPhase: BroadPhase;
  readonly probe: number;

  constructor(capacity: number) {
    this.bodies = new Bodies(capacity + 1);
    this.broadPhase = new BroadPhase(this.bodies);
    this.pair = new ShapePair(this.bodies, this.broadPhase);
    this.probe = capacity;
    // Like a sensor, a query finds one-way colliders from every side.
    this.bodies.kind[capacity] = SENSOR;
    this.bodies.hits[capacity] = 0xffffffff;
    this.bodies.carrier[capacity] = capacity;
  }

  /** Reads these colliders, and sorts them by where they are. */
  fill(world: EcsWorld, colliders: readonly Entity[]): void {
    const { bodies } = this;
    const reader = world.local(bodyReader);
    reader.poses.forget();
    bodies.clear();
    for (let i = 0; i < colliders.length; i++) {
      if (reader.read(colliders[i], bodies, bodies.count)) bodies.count++;
    }
    this.broadPhase.build();
  }
}

interface Shared {
  space: SearchSpace;
  latest?: ColliderIndex;
}

const shared = (): Shared => ({ space: new SearchSpace(0) });

/** The colliders as they were when `indexColliders` was called. */
export class ColliderIndex {
  private readonly tick: number;
  private readonly restores: number;

  /** @internal */
  constructor(readonly world: EcsWorld) {
    this.tick = world.tick;
    this.restores = world.restores;
  }

  /** @internal */
  open(): SearchSpace {
    const { world } = this;
    const { space, latest } = world.local(shared);
    if (latest === this && world.tick === this.tick && world.restores === this.restores) return space;
    throw usageError(
      'This collider index is out of date: it lasts until the tick ends or another is made. ' +
        'Call indexColliders(world) in the system that uses it.',
    );
  }
}

/**
 * Sorts the colliders by where they are now. Queries take the result in place of the world, and then skip
 * what is far away, but do not see later spawns and moves. Worth it from about twenty queries on.
 */
export function indexColliders(world: EcsWorld): ColliderIndex {
  const state = world.local(shared);
  const colliders: readonly Entity[] = world.query(Transform, Collider);
  if (state.space.probe < colliders.length) state.space = new SearchSpace(roomFor(colliders.length));
  state.space.fill(world, colliders);
  return (state.latest = new ColliderIndex(world));
}
