import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { f32 } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { checkOptions, describe, usageError } from '../../../errors';
import { resolveLayerNames } from '../../physics/layer-scheme';
import type { Plugin } from '../../core/plugin';
import type { World } from '../../core/world';
import { removeDeparted } from '../../physics/departures';
import { followGravity, removalHooks } from '../../physics/hooks';
import { noteJump, takeJumps } from '../../physics/kit';
import { findNonFinite } from '../../physics/non-finite';
import { Mesh } from '../meshes/mesh';
import { meshes } from '../meshes/plugin';
import { readBodies, syncBodies } from './bodies';
import { createCharacters } from './characters';
import { BodyShape3D, Gravity3D, LAYERS, RigidBody3D } from './components';
import { ContactLog } from './contact-log';
import { contactReader } from './contacts';
import { type Engine, engineOf, rapierAsset } from './engine';
import { deliverImpulses } from './forces';
import { syncJoints } from './joints';
import { kit } from './kit';
import { createNeighbours } from './neighbours';
import { EARTH_GRAVITY } from './pushing';
import { sense } from './sensors';
import { syncShapes } from './shapes';

/** What the option was when the state was made. */
const GravityOption = resource(
  'tandem:Gravity3DOption',
  { x: f32(NaN), y: f32(NaN), z: f32(NaN) },
  { traits: ['bookkeeping'] },
);

/** The options of `physics3D`. */
export interface Physics3DOptions {
  /** Metres a second squared; Earth's by default. The `Gravity3D` resource changes it later. */
  readonly gravity?: { readonly x?: number; readonly y?: number; readonly z?: number };
  /** Up to 15 names for `BodyShape3D`'s `layer` and `hits`. The layer `default` always exists. */
  readonly layers?: readonly string[];
}

/** Rigid bodies, joints and characters in space, in metres. Its system, `stepPhysics3D`, runs after `applyVelocity`. */
export function physics3D(options: Physics3DOptions = {}): Plugin {
  checkOptions('physics3D', options, ['gravity', 'layers']);
  const { gravity = { y: -EARTH_GRAVITY } } = options;
  if (typeof gravity !== 'object' || !gravity || Array.isArray(gravity))
    throw usageError(`The gravity is ${describe(gravity)}. Give its parts, as in { y: -20 }.`);
  checkOptions('gravity', gravity, ['x', 'y', 'z']);
  const layers = resolveLayerNames(LAYERS, options.layers ?? []);
  const option = { x: gravity.x ?? 0, y: gravity.y ?? 0, z: gravity.z ?? 0 };
  return {
    name: 'physics3D',
    side: 'both',
    options,
    plugins: [meshes()],
    assets: { rapier3D: rapierAsset },
    setup(world) {
      world.onTeleport((entity) => noteJump(kit, world, entity));
      Object.assign(world.local(LAYERS.settings), { layers });
      for (const copy of [world.resource(Gravity3D), world.resource(GravityOption)])
        Object.assign(copy, option);
    },
    reconcile: (world) => followGravity(world.resource(Gravity3D), world.resource(GravityOption), option),
    hooks: removalHooks(kit, contactReader),
    systems: [
      {
        name: 'stepPhysics3D',
        run: (world) => engineOf(world).guard(advance),
        after: 'applyVelocity',
        atStart: true,
      },
    ],
    advise: process.env.NODE_ENV !== 'production' ? advise : undefined,
  };
}

function advance(engine: Engine): void {
  const { world, space } = engine;
  const dt = world.tick ? world.dt : 0;
  const log = new ContactLog(engine);
  const characters = world.local(createCharacters);
  const jumps = takeJumps(kit, world);
  characters.noteFootholds(jumps);
  engine.beginChanges();
  contactReader.forgetRemovals(world);

  findNonFinite(engine, engine.poses.sizeOf);
  const removed = removeDeparted(engine, log);
  syncBodies(engine, dt, jumps);
  syncShapes(engine, log);
  // After a step of no length nothing is read back, so Rapier may then differ from the columns.
  if (dt > 0) engine.cache.mark(engine);
  else engine.cache.forget();
  const rejoined = syncJoints(engine);
  const { x, y, z } = world.resource(Gravity3D);
  if (x !== space.gravity.x || y !== space.gravity.y || z !== space.gravity.z) {
    space.gravity = { x, y, z };
    space.forEachRigidBody((body) => body.wakeUp());
  }

  // While time stands still, a step of no length lets casts see what was placed. It also takes in the
  // edits that Rapier queues for its next step, which its snapshots leave out.
  if (dt > 0 || removed || rejoined || engine.edited.size) {
    space.propagateModifiedBodyPositionsToColliders();
    if (dt > 0) deliverImpulses(engine);
    engine.step(dt);
    log.takeRapierEvents();
  }
  world.local(createNeighbours).forget();
  if (dt > 0) {
    readBodies(engine);
    characters.moveAll(log);
    log.endUnfelt();
    engine.cache.absorb();
  }
  sense(engine, log);
  log.finish();
}

function* advise(world: World): Iterable<string> {
  const has = (e: Entity, component: AnyComponent): boolean =>
    world.hierarchy.family(e).some((member) => world.has(member, component));
  const { figures } = engineOf(world);
  if (world.query(BodyShape3D).some((e) => figures.get(e) === null && !has(e, Mesh)))
    yield 'A BodyShape3D has no size, and no Mesh on or under its entity to be fitted to, so nothing meets it.';
  if (world.query(RigidBody3D, Mesh).some((e) => !has(e, BodyShape3D)))
    yield 'A RigidBody3D has no BodyShape3D on or under its entity, so it has no mass and meets nothing. Add one.';
}
