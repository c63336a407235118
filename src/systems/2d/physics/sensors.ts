import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { pairKey } from '../../physics/handle-maps';
import { BodyShape, Character, RigidBody } from './components';
import type { ContactLog } from './contact-log';
import { type Engine, engineOf } from './engine';
import { ShapePair } from './shape-pair';

/** Metres by which two shapes must part for their contact to end, so that it does not flicker. */
const PARTED = 0.001;
const { fixed: FIXED } = RigidBody.fields.type.codes;

const createSensors = (world: World): Sensors => new Sensors(engineOf(world));

/**
 * Finds what sensors touched during this tick, once everything has moved. Rapier's own look at them comes a tick
 * late, and misses what a character or a kinematic body crosses.
 */
export function sense({ world }: Engine, log: ContactLog): void {
  world.local(createSensors).update(log);
}

class Sensors {
  private readonly pair: ShapePair;

  constructor(private readonly engine: Engine) {
    this.pair = new ShapePair(engine);
  }

  update(log: ContactLog): void {
    const { world, nonFinite } = this.engine;
    const { sensor } = world.columns(BodyShape);
    const shapes = world.query(BodyShape, Transform);
    let sensorCount = 0;
    let dirtyCount = 0;
    for (let i = 0; i < shapes.length; i++) sensorCount += sensor[shapes[i]];
    for (let i = 0; sensorCount && i < shapes.length; i++) dirtyCount += Number(this.isDirty(shapes[i]));

    // A pair that needs a look has a sensor and a dirty shape, so a search around either kind finds it.
    const fromSensors = sensorCount < dirtyCount;
    for (let i = 0; dirtyCount && i < shapes.length; i++) {
      const e = shapes[i];
      if (fromSensors ? sensor[e] && !nonFinite.has(e) : this.isDirty(e))
        this.lookAround(e, fromSensors, log);
    }
    log.endUnsensed((shape) => this.isDirty(shape));
  }

  private lookAround(e: Entity, fromSensors: boolean, log: ContactLog): void {
    const { engine, pair } = this;
    const { sensor } = engine.world.columns(BodyShape);
    const { broadPhase, handles } = engine;
    const isDirty = this.isDirty(e);
    const count = broadPhase.search(e, pair.own.follow(e).bounds);
    for (let i = 0; i < count; i++) {
      const other = broadPhase.found[i];
      if (!(sensor[e] || sensor[other]) || !(isDirty || this.isDirty(other))) continue;
      if (other < e && (fromSensors ? sensor[other] : this.isDirty(other))) continue;
      pair.other.follow(other);
      if ((this.isFixed(pair.own.body) && this.isFixed(pair.other.body)) || !pair.prepare()) continue;
      const time = handles.contacts.has(pairKey(e, other)) ? 0 : pair.timeOfImpact(0);
      if (time > 1) continue;
      if (log.begin(e, other, 'sensed')) log.describe(e, other, pair.gap, 0, time);
      if (pair.distanceAt(1) > PARTED) log.end(e, other);
    }
  }

  /** Whether it moved in this tick, or the game changed it. */
  private isDirty(shape: Entity): boolean {
    const { handles, motions, edited } = this.engine;
    const body = handles.shapes.get(shape)?.body ?? NO_ENTITY;
    return edited.has(shape) || (!!body && (edited.has(body) || !!motions.of(body)));
  }

  private isFixed(body: Entity): boolean {
    const { world } = this.engine;
    return !body || (!world.has(body, Character) && world.columns(RigidBody).type[body] === FIXED);
  }
}
