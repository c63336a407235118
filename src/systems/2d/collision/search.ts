import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { EcsWorld } from '../../../ecs/world';
import { checkOptions, describe, usageError } from '../../../errors';
import { cos, sin } from '../../../math/trigonometry';
import { Transform } from '../../core/transform/transform';
import { SENSOR } from './bodies';
import { type BodyReader, bodyReader } from './body-reader';
import { Collider } from './collider';
import { ColliderIndex, SearchSpace } from './collider-index';
import { type LayerFilter, layerMask } from '../../physics/layer-scheme';
import { COLLISION_LAYERS } from './settings';
import type { ShapePair } from './shape-pair';

/** The world, to see it as it is at this moment, or what `indexColliders` returned. */
export type QuerySource = EcsWorld | ColliderIndex;

/** Which colliders a query looks at. */
export interface QueryFilter {
  /** Only colliders on these layers. Their `hits` plays no part. */
  readonly layers?: LayerFilter;
  /** Whether sensors count. They do by default, except for a ray that names no layers. */
  readonly sensors?: boolean;
  /** Only entities with this component. */
  readonly only?: AnyComponent;
  /** Not this entity or its descendants: usually the one that asks. */
  readonly ignore?: Entity | null;
}

/** The shape that is asked about. It travels along a unit direction, or stays put if that is zero. */
export interface Probe {
  x: number;
  y: number;
  isBox: boolean;
  halfWidth: number;
  halfHeight: number;
  angle: number;
  directionX: number;
  directionY: number;
  /** What lies further along the direction, or further away if there is none, is of no interest. */
  range: number;
}

/** Gets the probe as `a` and a collider as `b`. It may lower the probe's range. */
type Visitor = (pair: ShapePair, entity: Entity) => void;

const oneAtATime = (): SearchSpace => new SearchSpace(1);

/** Shows `visit` every collider that passes the filter, or at least those within the probe's range. */
export function search(
  source: QuerySource,
  probe: Probe,
  filter: QueryFilter,
  sensorsByDefault: boolean,
  visit: Visitor,
): void {
  const world = source instanceof ColliderIndex ? source.world : source;
  if (!(world instanceof EcsWorld)) {
    throw usageError(
      `A query got ${describe(source)}. Give it the world, or what indexColliders() returned.`,
    );
  }
  if (typeof filter !== 'object' || Array.isArray(filter)) {
    throw usageError(`A query's filter is ${describe(filter)}. Give an object, as in { layers: ['wall'] }.`);
  }
  checkOptions('query', filter, ['layers', 'sensors', 'only', 'ignore']);
  const mask = layerMask(COLLISION_LAYERS, filter.layers ?? 'all', world);
  const { sensors = sensorsByDefault, ignore } = filter;
  const required = world.table(filter.only ?? Collider);
  const { parent } = world.hierarchy;
  const space = source instanceof ColliderIndex ? source.open() : world.local(oneAtATime);
  if (!place(probe, space)) return;

  const consider = (body: number): void => {
    const entity = space.bodies.entity[body] as Entity;
    if (!required.has(entity) || (!sensors && space.bodies.kind[body] === SENSOR)) return;
    if (ignore) for (let e: number = entity; e; e = parent[e]) if (e === ignore) return;
    space.pair.load(space.probe, body);
    visit(space.pair, entity);
  };

  if (source instanceof ColliderIndex) {
    space.broadPhase.clearVisited();
    for (const { layer, root } of space.broadPhase.trees) {
      if (mask & (1 << layer)) descend(space, probe, root, distanceTo(space, probe, root), consider);
    }
    return;
  }
  const reader = world.local(bodyReader);
  reader.poses.forget();
  const colliders = world.query(Transform, Collider);
  for (let i = 0; i < colliders.length; i++) {
    const entity = colliders[i];
    if (!(mask & (1 << reader.collider.layer[entity]))) continue;
    if (!parent[entity] && isOutOfReach(reader, entity, probe)) continue;
    space.bodies.clear();
    if (reader.read(entity, space.bodies, 0)) consider(0);
  }
}

/** A rough test with generous circles, which spares most entities without a parent the exact one. */
function isOutOfReach({ collider, transform }: BodyReader, entity: Entity, probe: Probe): boolean {
  if (collider.points[entity]) return false;
  const { directionX, directionY, range } = probe;
  const scale = Math.abs(transform.scaleX[entity]) + Math.abs(transform.scaleY[entity]);
  const size =
    Math.abs(collider.radius[entity]) + Math.abs(collider.width[entity]) + Math.abs(collider.height[entity]);
  const offset = Math.abs(collider.offsetX[entity]) + Math.abs(collider.offsetY[entity]);
  let reach = scale * (size + offset) + probe.halfWidth + probe.halfHeight;
  let x = transform.x[entity] - probe.x;
  let y = transform.y[entity] - probe.y;
  if (directionX === 0 && directionY === 0) reach += range;
  else {
    const along = Math.min(range, Math.max(0, x * directionX + y * directionY));
    x -= along * directionX;
    y -= along * directionY;
  }
  // The spare share keeps a tie with the range from being lost to rounding.
  return x * x + y * y > 1.001 * reach * reach;
}

/** False for a probe with a NaN or an infinity in it, which finds nothing. */
export function place(probe: Probe, { bodies, probe: body }: SearchSpace): boolean {
  const { x, y, halfWidth, halfHeight, angle, directionX, directionY } = probe;
  bodies.x[body] = x;
  bodies.y[body] = y;
  bodies.isBox[body] = probe.isBox ? 1 : 0;
  bodies.halfWidth[body] = halfWidth;
  bodies.halfHeight[body] = halfHeight;
  bodies.cos[body] = cos(angle);
  bodies.sin[body] = sin(angle);
  bodies.speedX[body] = directionX;
  bodies.speedY[body] = directionY;
  return Number.isFinite(x + y + halfWidth + halfHeight + angle + directionX + directionY);
}

/** Takes the nearer child first, so that the range shrinks early. */
function descend(
  space: SearchSpace,
  probe: Probe,
  node: number,
  distance: number,
  consider: (body: number) => void,
): void {
  if (distance > probe.range || distance === Infinity) return;
  const { after, nodeStart, nodeEnd, bodyIn } = space.broadPhase;
  if (after[node] === node + 1) {
    for (let slot = nodeStart[node]; slot < nodeEnd[node]; slot++) {
      if (space.broadPhase.isFirstVisit(bodyIn[slot])) consider(bodyIn[slot]);
    }
    return;
  }
  const toFirst = distanceTo(space, probe, node + 1);
  const toSecond = distanceTo(space, probe, after[node + 1]);
  if (toFirst <= toSecond) descend(space, probe, node + 1, toFirst, consider);
  descend(space, probe, after[node + 1], toSecond, consider);
  if (toFirst > toSecond) descend(space, probe, node + 1, toFirst, consider);
}

/** No more than the distance to anything under the node. */
function distanceTo({ broadPhase, bodies, probe: body }: SearchSpace, probe: Probe, node: number): number {
  const { halfWidth, halfHeight, directionX, directionY } = probe;
  const cosine = Math.abs(bodies.cos[body]);
  const sine = Math.abs(bodies.sin[body]);
  const travels = directionX !== 0 || directionY !== 0;
  let entry = 0;
  let exit = Infinity;
  let squared = 0;
  for (let axis = 0; axis < 2; axis++) {
    const reach = axis ? halfWidth * sine + halfHeight * cosine : halfWidth * cosine + halfHeight * sine;
    const low = broadPhase.nodeBoxes[4 * node + axis] - reach - (axis ? probe.y : probe.x);
    const high = broadPhase.nodeBoxes[4 * node + 2 + axis] + reach - (axis ? probe.y : probe.x);
    const rate = axis ? directionY : directionX;
    const outside = Math.max(low, -high, 0);
    if (!travels) squared += outside * outside;
    else if (rate !== 0) {
      entry = Math.max(entry, Math.min(low / rate, high / rate));
      exit = Math.min(exit, Math.max(low / rate, high / rate));
    } else if (outside > 0) return Infinity;
  }
  return !travels ? Math.sqrt(squared) : entry <= exit ? entry : Infinity;
}
