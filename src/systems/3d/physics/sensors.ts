import { vec3 } from 'gl-matrix';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import { Transform } from '../../core/transform/transform';
import { pairKey } from '../../physics/handle-maps';
import { Region } from '../queries/bvh';
import { FIXED } from './bodies';
import { BodyShape3D, Character3D, RigidBody3D } from './components';
import type { ContactLog } from './contact-log';
import type { Engine } from './engine';
import { measureContact } from './measure';
import { createNeighbours } from './neighbours';
import { toVector } from './vectors';

/** Metres by which two shapes must part for their contact to end, so that it does not flicker. */
const PARTED = 0.002;
const STILL = toVector([0, 0, 0]);
const region = new Region();
const [back, otherWay] = [0, 0].map((): Vec3 => [0, 0, 0]);

/** Finds what sensors touched during this tick, once everything has moved. */
export function sense(engine: Engine, log: ContactLog): void {
  const { world, handles } = engine;
  const { sensor } = engine.shapeColumns;
  const isDirty = (shape: Entity): boolean => {
    const body = handles.shapes.get(shape)?.body ?? NO_ENTITY;
    return engine.hasMoved(body) || engine.edited.has(shape) || engine.edited.has(body);
  };
  const shapes = world.query(BodyShape3D, Transform);
  const sensors: Entity[] = [];
  for (let i = 0; i < shapes.length; i++) if (sensor[shapes[i]]) sensors.push(shapes[i]);
  // A shape that has just stopped being a sensor is among the edited.
  if (!sensors.length && !engine.edited.size) return;
  const dirty = sensors.length ? shapes.filter(isDirty) : [];
  const neighbours = world.local(createNeighbours);
  const seen = new Set<number>();
  // A pair that needs a look has a sensor and a dirty shape, so a search around either kind finds it.
  for (const e of sensors.length < dirty.length ? sensors : dirty) {
    if (!handles.shapes.has(e)) continue;
    for (const other of neighbours.search(e, neighbours.regionOf(e, region))) {
      if (!(sensor[e] || sensor[other]) || !(isDirty(e) || isDirty(other)) || seen.has(pairKey(e, other)))
        continue;
      seen.add(pairKey(e, other));
      if (!isFixed(engine, e) || !isFixed(engine, other)) look(engine, log, e, other);
    }
  }
  log.endUnsensed(isDirty);
}

function isFixed({ world, handles }: Engine, shape: Entity): boolean {
  const { body } = handles.shapes.get(shape)!;
  return !body || (!world.has(body, Character3D) && world.columns(RigidBody3D).type[body] === FIXED);
}

function look(engine: Engine, log: ContactLog, a: Entity, b: Entity): void {
  const { shapes, contacts } = engine.handles;
  const [first, second] = [engine.colliderOf(a)!, engine.colliderOf(b)!];
  const wasTouching = contacts.has(pairKey(a, b));
  const touches = !!first.contactCollider(second, wasTouching ? PARTED : 0);
  if (wasTouching) {
    if (touches) log.begin(a, b, 'sensed');
    return;
  }
  // From where they are back to where they were, as `b` sees it.
  vec3.subtract(
    back,
    engine.travelOf(shapes.get(b)!.body, otherWay),
    engine.travelOf(shapes.get(a)!.body, back),
  );
  const crossing =
    !touches && vec3.length(back) > PARTED && first.castCollider(toVector(back), second, STILL, 0, 1, true);
  if (!touches && !crossing) return;
  if (log.begin(a, b, 'sensed'))
    log.describe(a, b, measureContact(engine, a, b), 0, crossing ? 1 - crossing.time_of_impact : 1);
  if (!touches && !first.contactCollider(second, PARTED)) log.end(a, b);
}
