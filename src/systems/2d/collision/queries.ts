import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, usageError } from '../../../errors';
import type { Point } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import type { ContactPoint } from './contact-tracker';
import { type Probe, type QueryFilter, type QuerySource, search } from './search';
import type { ShapePair } from './shape-pair';
import { hitOnMap, measureToOutline } from './surface-hits';

/** A ray in the xy plane. */
export interface Ray2D extends Point {
  /** Of any length. */
  readonly directionX: number;
  readonly directionY: number;
  /** No limit by default. */
  readonly maxDistance?: number;
  /** Casts a circle instead of a point. */
  readonly radius?: number;
}

/** A point on a collider's outline, with the normal that points out of it there. */
export interface ColliderHit extends ContactPoint {
  readonly entity: Entity;
  /** 0 from inside the collider. */
  readonly distance: number;
}

function numberOf(name: string, value: number): number {
  if (typeof value === 'number') return value;
  throw usageError(`A query's ${name} is ${describe(value)}. Give a number.`);
}

function sizeOf(name: string, value: number): number {
  if (!(numberOf(name, value) < 0)) return value;
  throw usageError(`A query's ${name} is ${value}. Give 0 or more.`);
}

function circleProbe(centre: Readonly<Point>, radius: number, range: number): Probe {
  return {
    x: numberOf('x', centre?.x),
    y: numberOf('y', centre.y),
    isBox: false,
    halfWidth: sizeOf('radius', radius),
    halfHeight: radius,
    angle: 0,
    directionX: 0,
    directionY: 0,
    range: sizeOf('maxDistance', range),
  };
}

function overlapping(source: QuerySource, probe: Probe, filter: QueryFilter): Entity[] {
  const found: Entity[] = [];
  search(source, probe, filter, true, (pair, entity) => {
    pair.measure();
    if (pair.gap <= 0) found.push(entity);
  });
  return found.sort((a, b) => a - b);
}

/** The colliders that hold a point, by ascending id. */
export function collidersAt(source: QuerySource, point: Readonly<Point>, filter: QueryFilter = {}): Entity[] {
  return overlapping(source, circleProbe(point, 0, 0), filter);
}

/** The colliders that overlap a circle, by ascending id. */
export function collidersInCircle(
  source: QuerySource,
  circle: Readonly<Point> & { readonly radius: number },
  filter: QueryFilter = {},
): Entity[] {
  return overlapping(source, circleProbe(circle, circle?.radius, 0), filter);
}

/** The colliders that overlap a box around a centre, by ascending id. */
export function collidersInBox(
  source: QuerySource,
  box: Readonly<Point> & { readonly width: number; readonly height: number; readonly angle?: number },
  filter: QueryFilter = {},
): Entity[] {
  const probe = circleProbe(box, 0, 0);
  probe.isBox = true;
  probe.halfWidth = sizeOf('width', box.width) / 2;
  probe.halfHeight = sizeOf('height', box.height) / 2;
  probe.angle = numberOf('angle', box.angle ?? 0);
  return overlapping(source, probe, filter);
}

/** Follows `locate`. */
function hitOf(pair: ShapePair, entity: Entity, distance: number): ColliderHit {
  const x = pair.bodies.x[pair.b] + pair.pointX;
  const y = pair.bodies.y[pair.b] + pair.pointY;
  return { entity, x, y, normalX: pair.normalX + 0, normalY: pair.normalY + 0, distance };
}

const nearerFirst = (a: ColliderHit, b: ColliderHit): number =>
  a.distance - b.distance || a.entity - b.entity;

function cast(source: QuerySource, ray: Ray2D, filter: QueryFilter, firstOnly: boolean): ColliderHit[] {
  const probe = circleProbe(ray, ray?.radius ?? 0, ray?.maxDistance ?? Infinity);
  checkOptions('ray', ray, ['x', 'y', 'directionX', 'directionY', 'maxDistance', 'radius']);
  const length = hypot(numberOf('directionX', ray.directionX), numberOf('directionY', ray.directionY));
  if (length === 0) probe.range = 0;
  else {
    probe.directionX = ray.directionX / length;
    probe.directionY = ray.directionY / length;
  }
  const hits: ColliderHit[] = [];
  const atJoins: Entity[] = [];
  const sensors = filter?.sensors ?? filter?.layers !== undefined;
  search(source, probe, filter, sensors, (pair, entity) => {
    pair.horizon = probe.range;
    if (!pair.findTouch()) return;
    pair.locate();
    const hit = hitOf(pair, entity, pair.delay);
    hits.push(pair.delay === 0 && !probe.halfWidth ? { ...hit, x: probe.x, y: probe.y } : hit);
    if (pair.delay > 0 && pair.bodies.mapLayer[pair.b] && pair.isNearCorner) atJoins.push(entity);
    if (firstOnly) probe.range = pair.delay;
  });
  hits.sort(nearerFirst);
  return (firstOnly ? hits.slice(0, 1) : hits).map((hit) => {
    const pair = atJoins.includes(hit.entity) && hitOnMap(source, probe, hit, { ...filter, sensors });
    if (!pair) return hit;
    const surface = hitOf(pair, pair.bodies.entity[pair.b] as Entity, hit.distance);
    return firstOnly ? surface : { ...surface, entity: hit.entity };
  });
}

/** The first collider along a ray. One that holds the ray's start is hit there, at distance 0. */
export function raycastColliders(
  source: QuerySource,
  ray: Ray2D,
  filter: QueryFilter = {},
): ColliderHit | null {
  return cast(source, ray, filter, true)[0] ?? null;
}

/** Every collider along a ray, nearest first. */
export function raycastAllColliders(
  source: QuerySource,
  ray: Ray2D,
  filter: QueryFilter = {},
): ColliderHit[] {
  return cast(source, ray, filter, false);
}

/** The collider that comes nearest to a point, and the nearest place on its outline. Ties go to the lower id. */
export function nearestCollider(
  source: QuerySource,
  point: Readonly<Point> & { readonly maxDistance?: number },
  filter: QueryFilter = {},
): ColliderHit | null {
  const probe = circleProbe(point, 0, point?.maxDistance ?? Infinity);
  let nearest: ColliderHit | null = null;
  search(source, probe, filter, true, (pair, entity) => {
    measureToOutline(pair);
    const distance = Math.max(0, pair.gap);
    if (!(distance <= probe.range) || (nearest?.distance === distance && nearest.entity < entity)) return;
    nearest = hitOf(pair, entity, distance);
    probe.range = distance;
  });
  return nearest;
}
