import type { Collider, Shape, Vector } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../ecs/entity';
import { usageError } from '../../errors';
import { hypot } from '../../math/scalar';
import type { World } from '../world';
import { type Engine, engineOf } from './engine';
import { type Geometry, figureOf, toRapier } from './geometry';
import { maskOf } from './settings';
import { BodyShape } from './components';

export interface CastFilter {
  /** The layers to look at; all by default. */
  readonly layers?: string | readonly string[];
  /** Sensors are passed over by default. */
  readonly sensors?: boolean;
  /** A shape, or a body with all of its shapes. */
  readonly ignore?: Entity;
}

export interface Cast extends CastFilter {
  readonly x: number;
  readonly y: number;
  /** The direction, of any length. */
  readonly dx: number;
  readonly dy: number;
  /** Without a limit by default. */
  readonly distance?: number;
}

export interface CastHit {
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

/** The last five arguments of each of Rapier's queries. */
function filterOf(
  { world, owners, books }: Engine,
  { layers = 'all', sensors = false, ignore }: CastFilter,
): [undefined, undefined, undefined, undefined, (collider: Collider) => boolean] {
  const mask = maskOf(layers, world);
  const { layer, sensor } = world.columns(BodyShape);
  const accepts = ({ handle }: Collider): boolean => {
    const e = owners.get(handle)!;
    if (!world.has(e, BodyShape) || e === ignore || books.shapes.get(e)!.body === ignore) return false;
    return !!((mask >> layer[e]) & 1) && (sensors || !sensor[e]);
  };
  return [undefined, undefined, undefined, undefined, accepts];
}

function inMetres({ scale }: Engine, { x, y }: Vector): Vector {
  if (Number.isFinite(x + y)) return { x: x / scale, y: y / scale };
  throw usageError(`A physics query starts at ${x}, ${y}. Give finite numbers as x and y.`);
}

function shapeOf(engine: Engine, geometry: Geometry): Shape {
  return toRapier(
    engine,
    figureOf(geometry, 'The shape of a physics query', 1 / engine.scale, 1 / engine.scale),
  );
}

function pathOf(
  { scale }: Engine,
  { dx, dy, distance = Infinity }: Cast,
): [direction: Vector, length: number] {
  const size = hypot(dx, dy);
  if (size > 0 && size < Infinity && distance >= 0) {
    return [{ x: dx / size, y: dy / size }, Math.min(distance / scale, UNLIMITED)];
  }
  throw usageError(
    `A cast has the direction ${dx}, ${dy} and the distance ${distance}. ` +
      'Give a `dx` and `dy` that are not both 0, and a distance of 0 or more.',
  );
}

function hitOf(engine: Engine, cast: Cast, collider: Collider, metres: number, normal: Vector): CastHit {
  const distance = metres * engine.scale;
  const share = distance / hypot(cast.dx, cast.dy);
  const [x, y] = [cast.x + cast.dx * share, cast.y + cast.dy * share];
  return {
    entity: engine.owners.get(collider.handle)!,
    distance,
    x,
    y,
    normalX: normal.x + 0,
    normalY: normal.y + 0,
  };
}

/** The first shape along a ray, as the last step left things. One that holds the origin is hit at 0. */
export function castRay(world: World, cast: Cast): CastHit | null {
  const engine = engineOf(world);
  const [direction, length] = pathOf(engine, cast);
  const ray = new engine.rapier.Ray(inMetres(engine, cast), direction);
  const hit = engine.space.castRayAndGetNormal(ray, length, true, ...filterOf(engine, cast));
  return hit && hitOf(engine, cast, hit.collider, hit.timeOfImpact, hit.normal);
}

/** The first shape that a moving one would meet. */
export function castShape(world: World, cast: Cast & PlacedGeometry): CastHit | null {
  const engine = engineOf(world);
  const [direction, length] = pathOf(engine, cast);
  const shape = shapeOf(engine, cast);
  const from = [inMetres(engine, cast), cast.angle ?? 0] as const;
  const hit = engine.space.castShape(...from, direction, shape, 0, length, true, ...filterOf(engine, cast));
  return hit && hitOf(engine, cast, hit.collider, hit.time_of_impact, hit.normal1);
}

/** The shapes that overlap a shape or, if it has no size, hold a point. By ascending id. */
export function shapesAt(world: World, area: PlacedGeometry & CastFilter): Entity[] {
  const engine = engineOf(world);
  const found: Entity[] = [];
  const add = ({ handle }: Collider): boolean => found.push(engine.owners.get(handle)!) > 0;
  const [at, filter] = [inMetres(engine, area), filterOf(engine, area)];
  if (area.width || area.height || area.radius || area.points) {
    engine.space.intersectionsWithShape(at, area.angle ?? 0, shapeOf(engine, area), add, ...filter);
  } else engine.space.intersectionsWithPoint(at, add, ...filter);
  return found.sort((a, b) => a - b);
}

/** Kilograms, or 0 before the body's first step. */
export function massOf(world: World, body: Entity): number {
  return engineOf(world).bodyOf(body)?.mass() ?? 0;
}
