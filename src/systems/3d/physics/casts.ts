import type { Collider, Rotation, Shape, Vector } from '@dimforge/rapier3d-deterministic-compat';
import { quat, vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, usageError } from '../../../errors';
import type { Quat, Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { type BodyFilter, filterOf, nearestHit } from '../../physics/filter';
import { Character3D } from './components';
import { type Engine, engineOf } from './engine';
import { type Form, sizedFigure, toRapier } from './figures';
import { expectTriple } from './forces';
import { fromRotation, fromVector, toRotation, toVector } from './vectors';

/** Where a ray or a shape is cast from, and in which direction. What `pointerRay` returns is one. */
export interface BodyCast3D {
  readonly origin: Readonly<Vec3>;
  /** Of any length but 0. */
  readonly direction: Readonly<Vec3>;
  readonly maxDistance?: number;
}

/** A convex shape, described as in `BodyShape3D`, and how it is turned. */
export interface QueryShape3D extends Omit<Form, 'heights'> {
  readonly rotation?: Readonly<Quat>;
}

/** Where a cast met a shape. */
export interface BodyHit3D {
  /** The entity of the shape. */
  readonly entity: Entity;
  /** The body or character that the shape is part of, or null for scenery. */
  readonly body: Entity | null;
  readonly distance: number;
  /** Where the ray, or the middle of the cast shape, stops. */
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** Metres. */
const UNLIMITED = 1e6;
const CAST_KEYS = ['origin', 'direction', 'maxDistance'];
const SHAPE_KEYS = ['shape', 'width', 'height', 'depth', 'radius', 'points', 'rotation'];

/** A query from a place that is not finite finds nothing, and leaves the game running. */
const isFinite = (...lists: (readonly number[])[]): boolean =>
  lists.flat().every((n) => Number.isFinite(Math.fround(n)));

function pathOf({
  origin,
  direction,
  maxDistance = Infinity,
}: BodyCast3D): [way: Vec3, length: number] | null {
  expectTriple("A cast's `origin`", origin);
  expectTriple("A cast's `direction`", direction);
  if (!isFinite(origin, direction)) return null;
  if (vec3.length(direction) > 0 && maxDistance >= 0)
    return [vec3.normalize([0, 0, 0], direction) as Vec3, Math.min(maxDistance, UNLIMITED)];
  throw usageError(
    `A cast has the direction [${direction.join(', ')}] and the maxDistance ${maxDistance}. ` +
      'Give a `direction` that is not all 0, and a `maxDistance` of 0 or more.',
  );
}

/** Rapier's arguments for a shape at a place, or undefined if it has no size. */
function placeShape(
  { rapier }: Engine,
  form: QueryShape3D,
  at: Readonly<Vec3>,
): [Shape, Vector, Rotation] | undefined {
  const figure = sizedFigure(form, [1, 1, 1], 'The shape of a physics query');
  if (!figure) return undefined;
  const rotation = quat.normalize([0, 0, 0, 1], form.rotation ?? [0, 0, 0, 1]) as Quat;
  const middle = vec3.add([0, 0, 0], at, vec3.transformQuat(figure.center, figure.center, rotation));
  return [toRapier(rapier, figure), toVector(middle), toRotation(rotation)];
}

const numbersIn = ({
  width = 0,
  height = 0,
  depth = 0,
  radius = 0,
  points = [],
  rotation,
}: QueryShape3D): number[] => [width, height, depth, radius, ...points.flat(), ...(rotation ?? [])];

function hitOf(
  engine: Engine,
  origin: Readonly<Vec3>,
  way: Vec3,
  collider: Collider,
  distance: number,
  normal: Vec3,
): BodyHit3D {
  const entity = engine.owners.get(collider.handle)!;
  const point = vec3.scaleAndAdd([0, 0, 0], origin, way, distance) as Vec3;
  return { entity, body: engine.handles.shapes.get(entity)!.body || null, distance, point, normal };
}

/** Characters move after the step that sorts shapes for searching, so theirs are tried one by one. */
function unsorted(engine: Engine, accepts: (collider: Collider) => boolean): Collider[] {
  const shapes = engine.world.query(Character3D).flatMap((e) => engine.shapesOf(e));
  return shapes.map((shape) => engine.colliderOf(shape)!).filter(accepts);
}

/** The first shape along a ray, as the last step left things. A solid that holds the origin is hit at 0. */
export function raycastBodies3D(world: World, cast: BodyCast3D, filter: BodyFilter = {}): BodyHit3D | null {
  checkOptions('ray', cast, CAST_KEYS);
  const path = pathOf(cast);
  if (!path) return null;
  const [way, length] = path;
  const engine = engineOf(world);
  const ray = new engine.rapier.Ray(toVector(cast.origin), toVector(way));
  const rules = filterOf(engine, filter);
  const found = engine.space.castRayAndGetNormal(ray, length, true, ...rules);
  const tried = unsorted(engine, rules[4]).map(
    (collider) => [collider, collider.castRayAndGetNormal(ray, length, true)] as const,
  );
  return nearestHit(
    [[found?.collider, found] as const, ...tried].map(
      ([collider, hit]) =>
        hit && hitOf(engine, cast.origin, way, collider!, hit.timeOfImpact, fromVector(hit.normal)),
    ),
  );
}

/** The first shape that a moving one would meet. */
export function shapecastBodies3D(
  world: World,
  cast: BodyCast3D & QueryShape3D,
  filter: BodyFilter = {},
): BodyHit3D | null {
  checkOptions('shape cast', cast, [...CAST_KEYS, ...SHAPE_KEYS]);
  const path = pathOf(cast);
  if (!path || !isFinite(numbersIn(cast))) return null;
  const [way, length] = path;
  const engine = engineOf(world);
  const placed = placeShape(engine, cast, cast.origin);
  if (!placed)
    throw usageError('A shape cast has no size. Give a `radius` or other sizes, or use raycastBodies3D().');
  const [shape, at, rotation] = placed;
  const rules = filterOf(engine, filter);
  const found = engine.space.castShape(at, rotation, toVector(way), shape, 0, length, true, ...rules);
  return nearestHit([
    found && hitOf(engine, cast.origin, way, found.collider, found.time_of_impact, fromVector(found.normal1)),
    ...unsorted(engine, rules[4]).map((collider) => {
      const hit = collider.castShape(toVector([0, 0, 0]), ...placed, toVector(way), 0, length, true);
      if (!hit) return null;
      // This normal is in the collider's own axes.
      const normal = vec3.transformQuat(
        [0, 0, 0],
        fromVector(hit.normal1),
        fromRotation(collider.rotation()),
      );
      return hitOf(engine, cast.origin, way, collider, hit.time_of_impact, normal as Vec3);
    }),
  ]);
}

/** The shapes that overlap a shape or, if it has no size, hold a point. By ascending id. */
export function bodyShapesAt3D(
  world: World,
  area: QueryShape3D & { readonly center: Readonly<Vec3> },
  filter: BodyFilter = {},
): Entity[] {
  checkOptions('area', area, ['center', ...SHAPE_KEYS]);
  expectTriple("An area's `center`", area.center);
  if (!isFinite(area.center, numbersIn(area))) return [];
  const engine = engineOf(world);
  const rules = filterOf(engine, filter);
  const placed = placeShape(engine, area, area.center);
  const point = toVector(area.center);
  const found = unsorted(engine, rules[4]).filter((collider) =>
    placed ? collider.intersectsShape(...placed) : collider.containsPoint(point),
  );
  const add = (collider: Collider): boolean => found.push(collider) > 0;
  if (placed) engine.space.intersectionsWithShape(placed[1], placed[2], placed[0], add, ...rules);
  else engine.space.intersectionsWithPoint(point, add, ...rules);
  return [...new Set(found.map(({ handle }) => engine.owners.get(handle)!))].sort((a, b) => a - b);
}

/** Kilograms, or 0 before the body's first step. */
export function massOf3D(world: World, body: Entity): number {
  return engineOf(world).bodyOf(body)?.mass() ?? 0;
}
