import type { EcsWorld } from '../../../ecs/world';
import { checkOptions, describe, usageError } from '../../../errors';
import { roomFor } from '../../core/extraction/radix-sort';
import { type Plugin, onRemoved } from '../../core/plugin';
import { Transform } from '../../core/transform/transform';
import { adviseOnCollisions } from './advice';
import { Bodies } from './bodies';
import { Collider } from './collider';
import { contactTracker, noteDeparture } from './contact-tracker';
import { Ejection } from './ejection';
import { BroadPhase } from './broad-phase';
import { Impacts } from './impacts';
import { resolveLayerNames } from '../../physics/layer-scheme';
import { Motion } from './motion';
import { Paths } from './paths';
import { Separation } from './separation';
import { COLLISION_LAYERS, settings } from './settings';
import { Touches } from './touches';

/** The options of `collisions`. */
export interface CollisionOptions {
  /** Up to 31 names for `Collider`'s `layer` and `hits`. The layer `default` always exists. */
  readonly layers?: readonly string[];
  /**
   * Bounds the work in a crowd: a contact may go unnoticed if each of its two bodies touches more than this
   * many of the other's layer and kind. 8 by default; `Infinity` for no limit.
   */
  readonly contactLimit?: number;
}

/** Makes `Collider` work. Its system, `collide`, runs straight after `applyVelocity`. */
export function collisions(options: CollisionOptions = {}): Plugin {
  checkOptions('collisions', options, ['layers', 'contactLimit']);
  const layers = resolveLayerNames(COLLISION_LAYERS, options.layers ?? []);
  const { contactLimit = settings().contactLimit } = options;
  if (!(contactLimit >= 1 && Math.floor(contactLimit) === contactLimit)) {
    throw usageError(
      `The contactLimit is ${describe(contactLimit)}. Give a whole number from 1 up, or Infinity.`,
    );
  }
  return {
    name: 'collisions',
    side: 'both',
    options,
    setup: (world) => Object.assign(world.local(settings), { layers, contactLimit }),
    hooks: [onRemoved(Collider, noteDeparture)],
    advise: process.env.NODE_ENV !== 'production' ? adviseOnCollisions : undefined,
    systems: [
      {
        name: 'noteSweepStarts',
        run: (world) => world.local(motionOf).noteStarts(),
        before: 'applyVelocity',
      },
      { name: 'collide', run: collide, after: 'applyVelocity' },
    ],
  };
}

/** The steps of a tick, with scratch space for some number of bodies. */
class Steps {
  readonly bodies: Bodies;
  readonly paths = new Paths();
  readonly changed: Uint8Array;
  readonly broadPhase: BroadPhase;
  readonly ejection: Ejection;
  readonly impacts: Impacts;
  readonly touches: Touches;
  readonly separation: Separation;

  constructor(capacity: number) {
    this.bodies = new Bodies(capacity);
    this.changed = new Uint8Array(capacity);
    this.broadPhase = new BroadPhase(this.bodies);
    this.ejection = new Ejection(this.bodies, this.broadPhase, this.paths, this.changed);
    this.impacts = new Impacts(this.bodies, this.broadPhase, this.paths, this.changed);
    this.touches = new Touches(this.bodies, this.broadPhase, this.paths);
    this.separation = new Separation(this.bodies, this.broadPhase, this.touches, this.changed);
  }
}

const motionOf = (world: EcsWorld): Motion => new Motion(world);
const scratchOf = (): { steps: Steps } => ({ steps: new Steps(0) });

function collide(world: EcsWorld): void {
  const colliders = world.query(Transform, Collider);
  const scratch = world.local(scratchOf);
  if (scratch.steps.bodies.capacity < colliders.length) scratch.steps = new Steps(roomFor(colliders.length));
  const { bodies, paths, changed, broadPhase, ejection, impacts, touches, separation } = scratch.steps;
  const { contactLimit } = world.local(settings);
  const motion = world.local(motionOf);
  const tracker = world.local(contactTracker);
  const { dt } = world;

  motion.gather(colliders, bodies);
  paths.begin(bodies);
  changed.fill(0, 0, bodies.count);
  broadPhase.until = dt;
  broadPhase.build();
  // While the game's time stands still nothing is moved, but what is placed still makes contacts.
  if (dt > 0) {
    ejection.resolve();
    impacts.resolve(dt, contactLimit);
  }
  touches.begin();
  tracker.renew(motion, bodies, touches);
  touches.find(dt, contactLimit);
  if (dt > 0) separation.resolve(contactLimit);
  motion.store(bodies, paths, changed);
  tracker.update(motion, bodies, touches);
}
