import type { Entity } from '../../ecs/entity';
import type { ExternalState } from '../../ecs/external-state';
import { data } from '../../ecs/fields';
import type { Values } from '../../ecs/schema';
import { externalState } from '../core/plugin';
import type { World } from '../core/world';
import { type HandleMaps, copyHandleMaps, emptyHandleMaps } from './handle-maps';
import type { Kit } from './kit';
import type { RapierBody, RapierCollider, RapierEvents, RapierModule, RapierWorld } from './rapier';

const schema = {
  version: '',
  bytes: data<Uint8Array | null>(null, { copy: (bytes) => bytes }),
  handles: data<HandleMaps | null>(null, { copy: (handles) => handles && copyHandleMaps(handles) }),
};

export type SavedEngine = Partial<Values<typeof schema>>;

/** Puts an engine into snapshots, saves and hashes. */
export function engineState<E extends RapierEngine>(
  name: string,
  createEngine: (world: World) => E,
): ExternalState<E, typeof schema> {
  return externalState(name, schema, {
    create: (world) => world.local(createEngine).start(),
    save: (engine) => ({
      version: engine.version,
      bytes: engine.space.takeSnapshot(),
      handles: engine.handles,
    }),
    restore: (engine, saved) => engine.start(saved),
    free: (engine) => engine.free(),
  });
}

/** Rapier's world, in metres, and its ties to ours. */
export abstract class RapierEngine<
  Body extends RapierBody = RapierBody,
  Collider extends RapierCollider = RapierCollider,
> {
  abstract readonly kit: Kit;
  abstract readonly rapier: RapierModule<Body, Collider>;
  /** Saved bytes are of use only to an engine with the same. */
  abstract readonly version: string;
  /** What was worked out about each shape, which is no part of the state. */
  abstract readonly figures: Map<Entity, unknown>;
  events!: RapierEvents;
  space!: RapierWorld<Body, Collider>;
  handles!: HandleMaps;
  /** Entities by their collider's handle. */
  readonly owners = new Map<number, Entity>();
  /** Those that this step leaves out, for a NaN or an infinity. */
  readonly nonFinite = new Set<Entity>();
  /** Whether this step removed a shape. */
  hasLostShapes = false;
  private isStarted = false;

  constructor(readonly world: World) {}

  protected abstract createSpace(): RapierWorld<Body, Collider>;

  /** Begins anew, with an empty world or a saved one. */
  start({ version, bytes, handles }: SavedEngine = {}): this {
    const { rapier } = this;
    this.free();
    this.isStarted = true;
    this.events = new rapier.EventQueue(true);
    // The bytes are no use to another version of Rapier, or at another scale. The components still describe every body.
    const restored = bytes && handles && version === this.version && rapier.World.restoreSnapshot(bytes);
    this.space = restored || this.createSpace();
    this.handles = restored ? handles : emptyHandleMaps();
    this.figures.clear();
    this.owners.clear();
    for (const [entity, { handle }] of this.handles.shapes) this.owners.set(handle, entity);
    return this;
  }

  bodyOf(entity: Entity): Body | undefined {
    const record = this.handles.bodies.get(entity);
    return record && this.space.getRigidBody(record.handle);
  }

  /** The body that a shape is part of. After a restore, Rapier's `collider.parent()` gives scenery a body too. */
  parentOf(shape: Entity): Body | undefined {
    return this.bodyOf(this.handles.shapes.get(shape)!.body);
  }

  colliderOf(entity: Entity): Collider | undefined {
    const record = this.handles.shapes.get(entity);
    return record && this.space.getCollider(record.handle);
  }

  removeShape(entity: Entity): void {
    const collider = this.colliderOf(entity)!;
    this.owners.delete(collider.handle);
    this.space.removeCollider(collider, true);
    this.handles.shapes.delete(entity);
    this.figures.delete(entity);
  }

  /** Whether a body or a shape is known to be as Rapier last heard, which spares looking at it. */
  isUnchanged?(entity: Entity): boolean;

  /** Tells an entity from a later one with its id. */
  birthOf(entity: Entity): number {
    return this.world.isAlive(entity) ? this.world.entities.spawnOrder[entity] : -1;
  }

  step(dt: number, hooks?: object): void {
    const { space, world } = this;
    // The solver caches the scenery, and misses changes made while nothing moves fast. It then sweeps
    // through new shapes, and panics on removed ones. The cache is in no snapshot either.
    space.ccdSolver.free();
    space.ccdSolver = new this.rapier.CCDSolver();
    space.timestep = dt;
    // Rapier reads the clock for its own statistics, which is no cause for a warning about this system.
    world.runAs('', () => space.step(this.events, hooks));
  }

  /** Runs a tick's work, and turns a panic in it into an error that a game can recover from. */
  guard(work: (engine: this) => void): void {
    try {
      work(this);
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      // Nothing may read Rapier's broken world before a state is restored.
      this.start();
      throw new Error(
        `Rapier failed inside its own code (${cause.message}). Restore or load an earlier state.`,
        { cause },
      );
    }
  }

  free(): void {
    if (!this.isStarted) return;
    this.isStarted = false;
    try {
      this.space.free();
      this.events.free();
    } catch {
      // What a panic left borrowed cannot be freed.
    }
  }
}
