// Queries answer with the surface that was drawn, not with the pieces that it was cut into.
import type { Entity } from '../../../ecs/entity';
import { ROUNDING, SKIN } from './bodies';
import { ColliderIndex, SearchSpace } from './collider-index';
import { VERTEX } from './rings';
import { type Probe, type QueryFilter, type QuerySource, place, search } from './search';
import type { ShapePair } from './shape-pair';

/** More pieces than this at one point play no part. */
const MAX_PIECES = 16;

const piecesAtJoin = (): SearchSpace => new SearchSpace(MAX_PIECES);

/** For a ray that hit a corner of a map's piece: the ray and the piece whose surface is there, located. */
export function hitOnMap(
  source: QuerySource,
  ray: Probe,
  { entity, distance }: { readonly entity: Entity; readonly distance: number },
  filter: QueryFilter,
): ShapePair | null {
  const world = source instanceof ColliderIndex ? source.world : source;
  const arrived = { ...ray, x: ray.x + ray.directionX * distance, y: ray.y + ray.directionY * distance };
  const range = SKIN * (1 + ray.halfWidth) + ROUNDING * (Math.abs(arrived.x) + Math.abs(arrived.y));
  const pieces = [entity];
  search(source, { ...arrived, directionX: 0, directionY: 0, range }, filter, false, (pair, other) => {
    if (other === entity || !pair.bodies.mapLayer[pair.b]) return;
    pair.measure();
    if (pair.gap <= pair.skin) pieces.push(other);
  });
  const space = world.local(piecesAtJoin);
  const { bodies, pair } = space;
  space.fill(world, [entity, ...pieces.slice(1).sort((a, b) => a - b)].slice(0, MAX_PIECES));
  bodies.hits.fill(0xffffffff);
  place(arrived, space);
  for (let body = 0; body < bodies.count; body++) {
    pair.load(space.probe, body);
    pair.measure();
    if (pair.gap > pair.skin || pair.isHidden) continue;
    pair.locate();
    return pair;
  }
  return null;
}

/** Measures and locates a pair of which `a` is a point, however far it is from `b` or deep inside. */
export function measureToOutline(pair: ShapePair): void {
  const { firstRing, partCount, rings } = pair.bodies;
  pair.measure();
  if (firstRing[pair.b] < 0) return pair.locate();
  const { vertices, starts } = rings;
  const isInside = pair.gap <= 0;
  const ring = firstRing[pair.b] + (partCount[pair.b] > 1 ? partCount[pair.b] : 0);
  let least = Infinity;
  for (let at = starts[ring]; at < starts[ring + 1]; at += VERTEX) {
    const next = at + VERTEX < starts[ring + 1] ? at + VERTEX : starts[ring];
    const edgeX = vertices[next] - vertices[at];
    const edgeY = vertices[next + 1] - vertices[at + 1];
    const along = (pair.x - vertices[at]) * edgeX + (pair.y - vertices[at + 1]) * edgeY;
    const share = Math.min(1, Math.max(0, along / (edgeX * edgeX + edgeY * edgeY)));
    const offsetX = pair.x - vertices[at] - edgeX * share;
    const offsetY = pair.y - vertices[at + 1] - edgeY * share;
    const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
    if (!(distance < least)) continue;
    least = distance;
    pair.gap = isInside ? -distance : distance;
    pair.pointX = pair.x - offsetX;
    pair.pointY = pair.y - offsetY;
    pair.normalX = distance > pair.skin ? offsetX / pair.gap : vertices[at + 2];
    pair.normalY = distance > pair.skin ? offsetY / pair.gap : vertices[at + 3];
  }
}
