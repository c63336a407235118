// What Rapier's 2D and 3D builds have in common. A game installs only one, so shared code names neither.
import type { AssetSource } from '../../assets/source';

export interface Handled {
  readonly handle: number;
}

export interface RapierBody extends Handled {
  wakeUp(): void;
  setBodyType(type: number, wakeUp: boolean): void;
  setGravityScale(factor: number, wakeUp: boolean): void;
  setLinearDamping(factor: number): void;
  setAngularDamping(factor: number): void;
  lockRotations(locked: boolean, wakeUp: boolean): void;
}

export interface RapierCollider extends Handled {
  setDensity(density: number): void;
  setFriction(friction: number): void;
  setRestitution(restitution: number): void;
  setRestitutionCombineRule(rule: number): void;
  setFrictionCombineRule(rule: number): void;
  setSensor(isSensor: boolean): void;
  setCollisionGroups(groups: number): void;
  setActiveEvents(events: number): void;
  setActiveCollisionTypes(types: number): void;
}

/** A hinge or a slider. */
export interface MotorJoint {
  configureMotorVelocity(speed: number, gain: number): void;
  setMotorMaxForce(force: number): void;
  body1(): RapierBody;
  body2(): RapierBody;
}

export interface RapierEvents {
  drainCollisionEvents(each: (first: number, second: number, started: boolean) => void): void;
  free(): void;
}

export interface RapierWorld<Body, Collider> {
  timestep: number;
  ccdSolver: { free(): void };
  step(events?: RapierEvents, hooks?: object): void;
  createRigidBody(description: object): Body;
  getRigidBody(handle: number): Body;
  getCollider(handle: number): Collider;
  getImpulseJoint(handle: number): Handled;
  removeRigidBody(body: Body): void;
  removeCollider(collider: Collider, wakeUp: boolean): void;
  removeImpulseJoint(joint: Handled, wakeUp: boolean): void;
  takeSnapshot(): Uint8Array;
  free(): void;
}

export interface RapierModule<Body, Collider> {
  readonly World: { restoreSnapshot(bytes: Uint8Array): RapierWorld<Body, Collider> };
  readonly EventQueue: new (autoDrain: boolean) => RapierEvents;
  readonly CCDSolver: new () => { free(): void };
  readonly RigidBodyDesc: { fixed(): object };
  readonly RigidBodyType: Record<'Dynamic' | 'KinematicPositionBased' | 'Fixed', number>;
  readonly CoefficientCombineRule: Record<'Min' | 'Max', number>;
  readonly ActiveEvents: Record<'COLLISION_EVENTS', number>;
  readonly ActiveCollisionTypes: Record<'DEFAULT', number>;
}

/** One instance of the WebAssembly module serves every world in a thread. */
export function rapierSource<R extends { init(): Promise<void> }>(
  name: string,
  fetch: () => Promise<R>,
): AssetSource<'engine', R> {
  let loading: Promise<R> | undefined;
  return {
    kind: 'engine',
    origin: `the package ${name}`,
    lazy: false,
    load: () =>
      (loading ??= fetch().then(async (rapier) => {
        await rapier.init();
        return rapier;
      })),
  };
}
