import type * as Rapier from '@dimforge/rapier2d-deterministic-compat';
import type { AssetSource } from '../../../assets/source';
import type { Entity } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import type { Values } from '../../../ecs/schema';
import { externalState } from '../../core/plugin';
import type { World } from '../../core/world';
import { type HandleMaps, copyHandleMaps, emptyHandleMaps } from './handle-maps';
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

const schema = {
  version: '',
  bytes: data<Uint8Array | null>(null, { copy: (bytes) => bytes }),
  handles: data<HandleMaps | null>(null, { copy: (handles) => handles && copyHandleMaps(handles) }),
};

const createEngine = (world: World): Engine => new Engine(world);

const PhysicsState = externalState('tandem:PhysicsState', schema, {
  create: (world) => world.local(createEngine).start(),
  save: (engine) => ({
    version: engine.version,
    bytes: engine.space.takeSnapshot(),
    handles: engine.handles,
  }),
  restore: (engine, saved) => engine.start(saved),
  free: (engine) => engine.free(),
});

/** Rapier's world, in metres, and its ties to ours. */
export class Engine {
  readonly rapier: RapierModule;
  readonly scale: number;
  events!: Rapier.EventQueue;
  space!: Rapier.World;
  handles!: HandleMaps;
  /** Entities by their collider's handle. */
  readonly owners = new Map<number, Entity>();
  readonly figures = new Map<Entity, Figure>();
  /** Those that this step leaves out, for a NaN or an infinity. */
  readonly nonFinite = new Set<Entity>();
  /** The shapes that the game changed for this step, and the bodies that it made, retuned or put elsewhere. */
  readonly edited = new Set<Entity>();
  /** Whether this step removed a shape. */
  hasLostShapes = false;
  readonly motions: Motions;
  readonly broadPhase: BroadPhase;
  readonly version: string;
  private isStarted = false;

  constructor(readonly world: World) {
    this.rapier = world.assets.get(rapierAsset);
    this.scale = world.local(settings).scale;
    this.version = `${this.rapier.version()} at scale ${this.scale}`;
    this.motions = new Motions(this);
    this.broadPhase = new BroadPhase(this);
  }

  /** Begins anew, with an empty world or a saved one. */
  start({ version, bytes, handles }: Partial<Values<typeof schema>> = {}): this {
    const { rapier } = this;
    this.free();
    this.isStarted = true;
    this.events = new rapier.EventQueue(true);
    // The bytes are no use to another version of Rapier, or at another scale. The components still describe every body.
    const restored = bytes && handles && version === this.version && rapier.World.restoreSnapshot(bytes);
    this.space = restored || new rapier.World({ x: 0, y: 0 });
    this.handles = restored ? handles : emptyHandleMaps();
    this.figures.clear();
    this.owners.clear();
    for (const [entity, { handle }] of this.handles.shapes) this.owners.set(handle, entity);
    return this;
  }

  bodyOf(entity: Entity): Rapier.RigidBody | undefined {
    const record = this.handles.bodies.get(entity);
    return record && this.space.getRigidBody(record.handle);
  }

  /** The body that a shape is part of. After a restore, Rapier's `collider.parent()` gives scenery a body too. */
  parentOf(shape: Entity): Rapier.RigidBody | undefined {
    return this.bodyOf(this.handles.shapes.get(shape)!.body);
  }

  colliderOf(entity: Entity): Rapier.Collider | undefined {
    const record = this.handles.shapes.get(entity);
    return record && this.space.getCollider(record.handle);
  }

  /** Tells an entity from a later one with its id. */
  birthOf(entity: Entity): number {
    return this.world.isAlive(entity) ? this.world.entities.spawnOrder[entity] : -1;
  }

  /** Comes before any change to `space`. */
  beginChanges(): void {
    this.world.state(PhysicsState);
    if (this.edited.size) this.edited.clear();
    this.motions.all.clear();
    this.broadPhase.clear();
  }

  step(dt: number, hooks: Rapier.PhysicsHooks): void {
    const { space, world } = this;
    // The solver caches the scenery, and misses changes made while nothing moves fast. It then sweeps
    // through new shapes, and panics on removed ones. The cache is in no snapshot either.
    space.ccdSolver.free();
    space.ccdSolver = new this.rapier.CCDSolver();
    space.timestep = dt;
    // Rapier reads the clock for its own statistics, which is no cause for a warning about this system.
    world.runAs('', () => space.step(this.events, hooks));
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

/** It writes nothing to the world, so a cast can call it too. */
export function engineOf(world: World): Engine {
  return world.peekState(PhysicsState);
}
