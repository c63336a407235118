import type * as Rapier from '@dimforge/rapier3d-deterministic-compat';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { RapierEngine, type SavedEngine, engineState } from '../../physics/engine';
import { rapierSource } from '../../physics/rapier';
import { BodyShape3D } from './components';
import type { Figure } from './figures';
import { kit } from './kit';
import { Poses } from './poses';
import { BodyCache } from './body-cache';

export const rapierAsset = rapierSource<typeof Rapier>(
  '@dimforge/rapier3d-deterministic-compat',
  () => import('@dimforge/rapier3d-deterministic-compat'),
);

const PhysicsState = engineState('tandem:Physics3DState', (world) => new Engine(world));

/** Rapier's world in space. */
export class Engine extends RapierEngine<Rapier.RigidBody, Rapier.Collider> {
  readonly kit = kit;
  readonly rapier: typeof Rapier;
  readonly version: string;
  declare space: Rapier.World;
  readonly poses: Poses;
  readonly cache: BodyCache;
  /** For reading. */
  readonly shapeColumns;
  /** Null for a shape that has no meshes to be fitted to yet. */
  readonly figures = new Map<Entity, Figure | null>();
  /** Figures with the numbers that they were made from. These outlast a restore, as a level's takes long to make. */
  readonly made = new Map<Entity, { from: readonly number[]; figure: Figure | null }>();
  /** The shapes that the game changed for this step, and the bodies that it made, retuned or put elsewhere. */
  readonly edited = new Set<Entity>();
  /** By body: the last step in which it moved or turned, and how far it went then, three numbers each. */
  private readonly movedIn: Float64Array;
  private readonly travels: Float64Array;
  private steps = 0;

  constructor(world: World) {
    super(world);
    this.rapier = world.assets.get(rapierAsset);
    this.version = this.rapier.version();
    this.poses = new Poses(world);
    this.cache = new BodyCache(world);
    this.shapeColumns = peekColumns(world, BodyShape3D);
    this.movedIn = new Float64Array(world.capacity + 1);
    this.travels = new Float64Array(this.movedIn.length * 3);
  }

  protected createSpace(): Rapier.World {
    return new this.rapier.World({ x: 0, y: 0, z: 0 });
  }

  override start(saved?: SavedEngine): this {
    this.cache.forget();
    return super.start(saved);
  }

  override isUnchanged(entity: Entity): boolean {
    return this.cache.marks[entity] > 0;
  }

  /** Comes before any change to `space`. */
  beginChanges(): void {
    this.world.state(PhysicsState);
    if (this.edited.size) this.edited.clear();
    this.steps++;
    this.cache.look();
  }

  /** Notes that a body goes from one position to another in this step. */
  noteTravel(body: Entity, from: ArrayLike<number>, to: ArrayLike<number>): void {
    this.movedIn[body] = this.steps;
    for (let i = 0; i < 3; i++) this.travels[body * 3 + i] = to[i] - from[i];
  }

  hasMoved(body: Entity): boolean {
    return this.movedIn[body] === this.steps;
  }

  travelOf(body: Entity, out: Vec3): Vec3 {
    for (let i = 0; i < 3; i++) out[i] = this.hasMoved(body) ? this.travels[body * 3 + i] : 0;
    return out;
  }

  /** The shapes of a body. */
  shapesOf(body: Entity): Entity[] {
    const found = this.bodyOf(body);
    return Array.from({ length: found?.numColliders() ?? 0 }, (_, i) =>
      this.owners.get(found!.collider(i).handle)!,
    );
  }
}

/** It writes nothing to the world, so a cast can call it too. */
export function engineOf(world: World): Engine {
  return world.peekState(PhysicsState);
}
