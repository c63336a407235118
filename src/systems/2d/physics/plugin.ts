import type { Entity } from '../../../ecs/entity';
import { f32 } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { checkOptions, describe, usageError } from '../../../errors';
import { resolveLayerNames } from '../../physics/layer-scheme';
import type { Plugin } from '../../core/plugin';
import { createPose } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { removeDeparted } from '../../physics/departures';
import { followGravity, removalHooks } from '../../physics/hooks';
import { noteJump, takeJumps } from '../../physics/kit';
import { findNonFinite } from '../../physics/non-finite';
import { readBodies, syncBodies } from './bodies';
import { EARTH_GRAVITY, moveCharacters } from './characters';
import { Gravity } from './components';
import { filterContacts } from './contact-filter';
import { contactReader } from './contacts';
import { type Engine, engineOf, rapierAsset } from './engine';
import { noteFootholds } from './footholds';
import { deliverImpulses } from './forces';
import { createImpacts } from './impacts';
import { syncJoints } from './joints';
import { kit } from './kit';
import { sense } from './sensors';
import { PHYSICS_LAYERS, settings } from './settings';
import { syncShapes } from './shapes';
import { classifySavedContacts } from './surfaces';
import { ContactLog } from './contact-log';

/** What the option was when the state was made. `Gravity` follows a new one, unless the game has changed it. */
const GravityOption = resource(
  'tandem:GravityOption',
  { x: f32(NaN), y: f32(NaN) },
  { traits: ['bookkeeping'] },
);

/** The options of `physics`. */
export interface PhysicsOptions {
  /** Units to a metre, 50 by default. Choose it so that moving things measure 0.1 to 10 metres. */
  readonly scale?: number;
  /** Units a second squared; Earth's by default. The `Gravity` resource changes it later. */
  readonly gravity?: { readonly x?: number; readonly y?: number };
  /** Up to 15 names for `BodyShape`'s `layer` and `hits`. The layer `default` always exists. */
  readonly layers?: readonly string[];
}

/** Rigid bodies, joints and characters. Its system, `stepPhysics`, runs after `applyVelocity`. */
export function physics(options: PhysicsOptions = {}): Plugin {
  checkOptions('physics', options, ['scale', 'gravity', 'layers']);
  const { scale = settings().scale, gravity = { y: -EARTH_GRAVITY * scale }, layers: named = [] } = options;
  if (!(Number.isFinite(scale) && scale > 0)) {
    throw usageError(`The physics scale is ${describe(scale)}. Give the units to a metre, above 0.`);
  }
  if (typeof gravity !== 'object') {
    throw usageError(`The gravity is ${describe(gravity)}. Give its parts, as in { y: -900 }.`);
  }
  checkOptions('gravity', gravity, ['x', 'y']);
  const layers = resolveLayerNames(PHYSICS_LAYERS, named);
  const option = { x: gravity.x ?? 0, y: gravity.y ?? 0 };
  return {
    name: 'physics',
    side: 'both',
    options,
    assets: { rapier: rapierAsset },
    setup(world) {
      world.onTeleport((entity) => noteJump(kit, world, entity));
      Object.assign(world.local(settings), { scale, layers });
      Object.assign(world.resource(Gravity), option);
      Object.assign(world.resource(GravityOption), option);
    },
    reconcile(world) {
      followGravity(world.resource(Gravity), world.resource(GravityOption), option);
    },
    hooks: removalHooks(kit, contactReader),
    systems: [{ name: 'stepPhysics', run: stepPhysics, after: 'applyVelocity', atStart: true }],
  };
}

function stepPhysics(world: World): void {
  engineOf(world).guard(advance);
}

const pose = createPose();

function sizeOfPose(world: World, entity: Entity): number {
  const { x, y, angle, scaleX, scaleY } = worldPose(world, entity, pose);
  return Math.abs(x) + Math.abs(y) + Math.abs(angle) + Math.abs(scaleX * scaleY);
}

function advance(engine: Engine): void {
  const { world, space, handles, scale } = engine;
  const dt = world.tick ? world.dt : 0;
  const log = new ContactLog(engine);
  const jumps = takeJumps(kit, world);
  noteFootholds(engine, jumps);
  engine.beginChanges();
  classifySavedContacts(engine);
  contactReader.forgetRemovals(world);

  findNonFinite(engine, (e) => sizeOfPose(world, e));
  const removed = removeDeparted(engine, log);
  syncBodies(engine, dt, jumps);
  syncShapes(engine);
  const rejoined = syncJoints(engine);
  const { x, y } = world.resource(Gravity);
  const gravity = { x: Math.fround(x / scale), y: Math.fround(y / scale) };
  if (gravity.x !== space.gravity.x || gravity.y !== space.gravity.y) {
    space.gravity = gravity;
    space.forEachRigidBody((body) => body.wakeUp());
  }

  // While time stands still, a step of no length lets casts see what was placed. It also takes in the
  // edits that Rapier queues for its next step, which its snapshots leave out.
  if (dt > 0 || removed || rejoined || engine.edited.size) {
    space.propagateModifiedBodyPositionsToColliders();
    if (dt > 0) deliverImpulses(engine);
    handles.displaced?.forEach((body) => engine.broadPhase.noteBody(body));
    engine.step(dt, filterContacts(engine, dt));
    handles.displaced?.clear();
    log.takeRapierEvents();
  }
  if (dt > 0) {
    const impacts = world.local(createImpacts);
    readBodies(engine);
    impacts.resolveBodies();
    moveCharacters(engine, log);
    impacts.resolveCharacters();
  }
  sense(engine, log);
  if (dt > 0) log.endUnfelt();
  log.finish();
}
