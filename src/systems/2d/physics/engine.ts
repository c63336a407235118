import type * as Rapier from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../../ecs/entity';
import type { World } from '../../core/world';
import { RapierEngine, engineState } from '../../physics/engine';
import { rapierSource } from '../../physics/rapier';
import { BroadPhase } from './broad-phase';
import type { Figure } from './geometry';
import { kit } from './kit';
import { Motions } from './motions';
import { settings } from './settings';

export const rapierAsset = rapierSource<typeof Rapier>(
  '@dimforge/rapier2d-deterministic-compat',
  () => import('@dimforge/rapier2d-deterministic-compat'),
);

const PhysicsState = engineState('tandem:PhysicsState', (world) => new Engine(world));

/** Rapier's flat world. */
export class Engine extends RapierEngine<Rapier.RigidBody, Rapier.Collider> {
  readonly kit = kit;
  readonly rapier: typeof Rapier;
  readonly scale: number;
  declare space: Rapier.World;
  readonly figures = new Map<Entity, Figure>();
  /** The shapes that the game changed for this step, and the bodies that it made, retuned or put elsewhere. */
  readonly edited = new Set<Entity>();
  readonly motions: Motions;
  readonly broadPhase: BroadPhase;
  readonly version: string;

  constructor(world: World) {
    super(world);
    this.rapier = world.assets.get(rapierAsset);
    this.scale = world.local(settings).scale;
    this.version = `${this.rapier.version()} at scale ${this.scale}`;
    this.motions = new Motions(this);
    this.broadPhase = new BroadPhase(this);
  }

  protected createSpace(): Rapier.World {
    return new this.rapier.World({ x: 0, y: 0 });
  }

  /** Comes before any change to `space`. */
  beginChanges(): void {
    this.world.state(PhysicsState);
    this.edited.clear();
    this.motions.all.clear();
    this.broadPhase.clear();
  }
}

/** It writes nothing to the world, so a cast can call it too. */
export function engineOf(world: World): Engine {
  return world.peekState(PhysicsState);
}
