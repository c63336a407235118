import type { Collider, Shape, Vector } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, usageError } from '../../../errors';
import { hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';
import type { Ray2D } from '../collision/queries';
import type { World } from '../../core/world';
import { type BodyFilter, filterOf, nearestHit } from '../../physics/filter';
import { Character } from './components';
import { type Engine, engineOf } from './engine';
import { type Geometry, figureOf, toRapier } from './geometry';

/** Where a ray or a shape is cast from, and in which direction. */
type Cast = Omit<Ray2D, 'radius'>;

/** Where a cast met a shape. */
export interface BodyHit {
  /** The entity of the shape. */
  readonly entity: Entity;
  readonly distance: number;
  /** Where the ray, or the middle of the cast shape, stops. */
  readonly x: number;
  readonly y: number;
  readonly normalX: number;
  readonly normalY: number;
}

export type PlacedGeometry = Geometry & { readonly x: number; readonly y: number; readonly angle?: number };

/** Metres. */
const UNLIMITED = 1e6;

function inMetres({ scale }: Engine, { x, y }: Vector): Vector {
  if (typeof x === 'number' && typeof y === 'number') return { x: x / scale, y: y / scale };
  throw usageError(`A physics query starts at ${x}, ${y}. Give numbers as x and y.`);
}

/** A query from a place that is not finite finds nothing, and leaves the game running. */
function isNonFinite({
  x = 0,
  y = 0,
  directionX = 0,
  directionY = 0,
  angle = 0,
}: Partial<Cast & PlacedGeometry>): boolean {
  return !Number.isFinite(x + y + directionX + directionY + angle);
}

function shapeOf(engine: Engine, geometry: Geometry): Shape {
  return toRapier(
    engine,
    figureOf(geometry, 'The shape of a physics query', 1 / engine.scale, 1 / engine.scale),
  );
}

function pathOf(
  { scale }: Engine,
  { directionX, directionY, maxDistance = Infinity }: Cast,
): [direction: Vector, length: number] {
  const size = hypot(directionX, directionY);
  if (size > 0 && size < Infinity && maxDistance >= 0) {
    return [{ x: directionX / size, y: directionY / size }, Math.min(maxDistance / scale, UNLIMITED)];
  }
  throw usageError(
    `A cast has the direction ${directionX}, ${directionY} and the maxDistance ${maxDistance}. ` +
      'Give a `directionX` and `directionY` that are not both 0, and a `maxDistance` of 0 or more.',
  );
}

function hitOf(engine: Engine, cast: Cast, collider: Collider, metres: number, normal: Vector): BodyHit {
  const distance = metres * engine.scale;
  const share = distance / hypot(cast.directionX, cast.directionY);
  const [x, y] = [cast.x + cast.directionX * share, cast.y + cast.directionY * share];
  return {
    entity: engine.owners.get(collider.handle)!,
    distance,
    x,
    y,
    normalX: normal.x + 0,
    normalY: normal.y + 0,
  };
}

/** Characters and swept bodies move after the step that sorts shapes for searching, so theirs are tried one by one. */
function unsortedShapes(
  { world, handles, space }: Engine,
  accepts: (collider: Collider) => boolean,
): Collider[] {
  return [...world.query(Character), ...(handles.displaced ?? [])]
    .flatMap((e) => (handles.bodies.has(e) ? space.getRigidBody(handles.bodies.get(e)!.handle) : []))
    .flatMap((body) => Array.from({ length: body.numColliders() }, (_, i) => body.collider(i)))
    .filter(accepts);
}

/** The first shape along a ray, as the last step left things. One that holds the origin is hit at 0. */
export function raycastBodies(world: World, cast: Cast, filter: BodyFilter = {}): BodyHit | null {
  checkOptions('ray', cast, ['x', 'y', 'directionX', 'directionY', 'maxDistance']);
  if (isNonFinite(cast)) return null;
  const engine = engineOf(world);
  const [direction, length] = pathOf(engine, cast);
  const ray = new engine.rapier.Ray(inMetres(engine, cast), direction);
  const rules = filterOf(engine, filter);
  const found = engine.space.castRayAndGetNormal(ray, length, true, ...rules);
  return nearestHit([
    found && hitOf(engine, cast, found.collider, found.timeOfImpact, found.normal),
    ...unsortedShapes(engine, rules[4]).map((collider) => {
      const hit = collider.castRayAndGetNormal(ray, length, true);
      return hit && hitOf(engine, cast, collider, hit.timeOfImpact, hit.normal);
    }),
  ]);
}

/** The first shape that a moving one would meet. */
export function shapecastBodies(
  world: World,
  cast: Cast & PlacedGeometry,
  filter: BodyFilter = {},
): BodyHit | null {
  if (isNonFinite(cast)) return null;
  const engine = engineOf(world);
  const [direction, length] = pathOf(engine, cast);
  const shape = shapeOf(engine, cast);
  const path = [inMetres(engine, cast), cast.angle ?? 0, direction] as const;
  const rules = filterOf(engine, filter);
  const found = engine.space.castShape(...path, shape, 0, length, true, ...rules);
  return nearestHit([
    found && hitOf(engine, cast, found.collider, found.time_of_impact, found.normal1),
    ...unsortedShapes(engine, rules[4]).map((collider) => {
      const hit = collider.castShape({ x: 0, y: 0 }, shape, ...path, 0, length, true);
      if (!hit) return null;
      // This normal is in the shape's own axes.
      const [{ x, y }, cosine, sine] = [hit.normal1, cos(collider.rotation()), sin(collider.rotation())];
      return hitOf(engine, cast, collider, hit.time_of_impact, {
        x: x * cosine - y * sine,
        y: x * sine + y * cosine,
      });
    }),
  ]);
}

/** The shapes that overlap a shape or, if it has no size, hold a point. By ascending id. */
export function bodyShapesAt(world: World, area: PlacedGeometry, filter: BodyFilter = {}): Entity[] {
  if (isNonFinite(area)) return [];
  const engine = engineOf(world);
  const found = new Set<Entity>();
  const add = ({ handle }: Collider): boolean => !!found.add(engine.owners.get(handle)!);
  const [at, angle, rules] = [inMetres(engine, area), area.angle ?? 0, filterOf(engine, filter)];
  const shape = (area.width || area.height || area.radius || area.points) && shapeOf(engine, area);
  if (shape) engine.space.intersectionsWithShape(at, angle, shape, add, ...rules);
  else engine.space.intersectionsWithPoint(at, add, ...rules);
  for (const collider of unsortedShapes(engine, rules[4])) {
    if (shape ? collider.intersectsShape(shape, at, angle) : collider.containsPoint(at)) add(collider);
  }
  return [...found].sort((a, b) => a - b);
}

/** Kilograms, or 0 before the body's first step. */
export function massOf(world: World, body: Entity): number {
  return engineOf(world).bodyOf(body)?.mass() ?? 0;
}
