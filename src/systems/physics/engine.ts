import type * as Rapier from '@dimforge/rapier2d-deterministic-compat';
import type { AssetSource } from '../../assets/source';
import type { Entity } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import type { World } from '../world';
import { type Books, emptyBooks } from './books';
import { BroadPhase } from './broad-phase';
import type { Figure } from './geometry';
import { Motions } from './motions';
import { settings } from './settings';

type RapierModule = typeof Rapier;

let loading: Promise<RapierModule> | undefined;

/** One instance of the WebAssembly module serves every world in a thread. */
export const rapierAsset: AssetSource<'engine', RapierModule> = {
  kind: 'engine',
  origin: 'the package @dimforge/rapier2d-deterministic-compat',
  lazy: false,
  load: () =>
    (loading ??= import('@dimforge/rapier2d-deterministic-compat').then(async (rapier) => {
      await rapier.init();
      return rapier;
    })),
};

const PhysicsState = resource('tandem:PhysicsState', {
  version: '',
  /** Rapier's world, as of the last time that anything read the whole state. */
  bytes: data<Uint8Array | null>(null),
  books: data<Books | null>(null),
});

/** Rapier's world, in metres, and its ties to ours. */
export class Engine {
  readonly rapier: RapierModule;
  readonly scale: number;
  events!: Rapier.EventQueue;
  space!: Rapier.World;
  books!: Books;
  /** Entities by their collider's handle. */
  readonly owners = new Map<number, Entity>();
  readonly figures = new Map<Entity, Figure>();
  /** Those that this step leaves out, for a NaN or an infinity. */
  readonly spoiled = new Set<Entity>();
  /** The shapes that the game changed for this step, and the bodies that it made, retuned or put elsewhere. */
  readonly edited = new Set<Entity>();
  /** Whether this step removed a shape. */
  hasLostShapes = false;
  readonly motions: Motions;
  readonly broadPhase: BroadPhase;
  /** Whether `space` is ahead of the bytes in the world. */
  private unsaved = false;
  private readonly version: string;
  /** The world's own `books`. A restore replaces that object, which is how one is noticed. */
  private followed: Books | null | undefined;

  constructor(readonly world: World) {
    this.rapier = world.assets.get(rapierAsset);
    this.scale = world.local(settings).scale;
    this.version = `${this.rapier.version()} at scale ${this.scale}`;
    this.motions = new Motions(this);
    this.broadPhase = new BroadPhase(this);
    world.storage.refreshers.push(() => this.save());
  }

  /** Follows a restore. It writes nothing to the world, so a cast can call it too. */
  catchUp(): this {
    const { world, rapier } = this;
    const { version, bytes, books } = world.resource(PhysicsState);
    if (books === this.followed) return this;
    this.followed = books;
    this.unsaved = false;
    this.free();
    this.events = new rapier.EventQueue(true);
    // The bytes are no use to another version of Rapier, or at another scale. The components still describe every body.
    const restored = bytes && books && version === this.version && rapier.World.restoreSnapshot(bytes);
    this.space = restored || new rapier.World({ x: 0, y: 0 });
    this.books = restored ? books : emptyBooks();
    this.figures.clear();
    this.owners.clear();
    for (const [entity, { handle }] of this.books.shapes) this.owners.set(handle, entity);
    return this;
  }

  bodyOf(entity: Entity): Rapier.RigidBody | undefined {
    const record = this.books.bodies.get(entity);
    return record && this.space.getRigidBody(record.handle);
  }

  /** The body that a shape is part of. After a restore, Rapier's `collider.parent()` gives scenery a body too. */
  parentOf(shape: Entity): Rapier.RigidBody | undefined {
    return this.bodyOf(this.books.shapes.get(shape)!.body);
  }

  colliderOf(entity: Entity): Rapier.Collider | undefined {
    const record = this.books.shapes.get(entity);
    return record && this.space.getCollider(record.handle);
  }

  /** Tells an entity from a later one with its id. */
  birthOf(entity: Entity): number {
    return this.world.isAlive(entity) ? this.world.storage.entities.spawnOrder[entity] : -1;
  }

  /** Comes before any change to `space`. It writes to the column, since writing the field would make a copy. */
  beginChanges(): void {
    this.unsaved = true;
    if (this.edited.size) this.edited.clear();
    this.motions.all.clear();
    this.broadPhase.clear();
    this.world.storage.resource(PhysicsState).named.books[0] = this.followed = this.books;
  }

  step(dt: number, hooks: Rapier.PhysicsHooks): void {
    const { space, world } = this;
    // The solver caches the scenery, and misses changes made while nothing moves fast. It then sweeps
    // through new shapes, and panics on removed ones. The cache is in no snapshot either.
    space.ccdSolver.free();
    space.ccdSolver = new this.rapier.CCDSolver();
    space.timestep = dt;
    // Rapier reads the clock for its own statistics, which is no cause for a warning about this system.
    const { running } = world.storage;
    world.storage.running = '';
    try {
      space.step(this.events, hooks);
    } finally {
      world.storage.running = running;
    }
  }

  /** Gives up Rapier's world after a panic, so that nothing reads it before a state is restored. */
  discard(): void {
    this.world.storage.resource(PhysicsState).reset(0);
    this.followed = undefined;
  }

  private free(): void {
    try {
      this.space?.free();
      this.events?.free();
    } catch {
      // What a panic left borrowed cannot be freed.
    }
  }

  private save(): void {
    const { version, bytes, books } = this.world.storage.resource(PhysicsState).named;
    if (!this.unsaved || books[0] !== this.followed) return;
    this.unsaved = false;
    version[0] = this.version;
    bytes[0] = this.space.takeSnapshot();
  }
}

const createEngine = (world: World): Engine => new Engine(world);

export function engineOf(world: World): Engine {
  return world.local(createEngine).catchUp();
}
