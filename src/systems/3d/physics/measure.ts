import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import type { Engine } from './engine';
import { fromVector } from './vectors';

/** Where two shapes touch. */
export interface Touch3D {
  readonly point: Vec3;
  /** Of length 1. */
  readonly normal: Vec3;
}

/** Metres: further than a character feels, and than Rapier looks ahead. */
const NEAR = 0.1;

/** As the shapes are now. The normal points towards `a`. */
export function measureContact(engine: Engine, a: Entity, b: Entity): Touch3D {
  const [first, second] = [engine.colliderOf(a)!, engine.colliderOf(b)!];
  const contact = first.contactCollider(second, NEAR);
  if (contact) return { point: fromVector(contact.point2), normal: fromVector(contact.normal2) };
  // They have parted within the tick.
  const middle = first.translation();
  const point = fromVector(second.projectPoint(middle, false)?.point ?? second.translation());
  const away = vec3.subtract([0, 0, 0], fromVector(middle), point) as Vec3;
  return { point, normal: vec3.squaredLength(away) ? (vec3.normalize(away, away) as Vec3) : [0, 1, 0] };
}
