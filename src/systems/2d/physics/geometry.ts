import type { Shape, Vector } from '@dimforge/rapier2d-deterministic-compat';
import earcut from 'earcut';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { hypot } from '../../../math/scalar';
import { Bounds } from './bounds';
import { BodyShape, type Outline } from './components';
import { type Convex, convexOf } from './convex';
import type { Engine } from './engine';

export interface Geometry {
  readonly shape?: 'auto' | 'box' | 'circle' | 'capsule' | 'polygon' | 'polyline';
  readonly width?: number;
  readonly height?: number;
  readonly radius?: number;
  readonly points?: Outline;
}

/** A shape as convex pieces, in metres. */
export interface Figure {
  readonly kind: Geometry['shape'];
  readonly pieces: readonly Convex[];
  /** How far it reaches from its origin. */
  readonly extent: number;
  readonly bounds: Bounds;
}

/** Square metres. Rapier cannot make a polygon of a sliver. */
const LEAST_AREA = 1e-7;

function kindOf({ shape = 'auto', width, height, radius, points }: Geometry): Geometry['shape'] {
  if (shape !== 'auto') return shape;
  if (points?.length) return 'polygon';
  return width || (height && !radius) ? 'box' : height ? 'capsule' : 'circle';
}

/** `across` and `up` turn its units into metres, and `owner` names it in errors. */
export function figureOf(given: Geometry, owner: string, across: number, up: number): Figure {
  const kind = kindOf(given);
  const { width = 0, height = 0, radius = 0, points = [] } = given;
  const [x, y] = [(width * Math.abs(across)) / 2, (height * Math.abs(up)) / 2];
  const need = (what: string, ...sizes: number[]): void => {
    if (sizes.every((size) => size > 0 && size < Infinity)) return;
    throw usageError(`${owner} is a ${kind} without a size. Give it ${what}, and a scale other than 0.`);
  };

  if (kind === 'box') {
    need('a `width` and a `height`', x, y);
    const corners = [
      { x, y },
      { x: -x, y },
      { x: -x, y: -y },
      { x, y: -y },
    ];
    return assemble(kind, [convexOf(corners, 0)], hypot(x, y));
  }
  if (kind === 'circle' || kind === 'capsule') {
    const isLong = kind === 'capsule';
    const round = radius * Math.max(Math.abs(across), isLong ? 0 : Math.abs(up)) || x;
    need(isLong ? 'a `radius` and a `height`' : 'a `radius`', round, isLong ? y : 1);
    const straight = isLong ? Math.max(y - round, 0) : 0;
    const corners = (straight ? [straight, -straight] : [0]).map((y) => ({ x: 0, y }));
    return assemble(kind, [convexOf(corners, round)], straight + round);
  }

  const corners = points
    .filter(([x, y], i) => !i || x !== points[i - 1][0] || y !== points[i - 1][1])
    .map(([x, y]) => ({ x: x * across, y: y * up }));
  const extent = corners.reduce((most, { x, y }) => Math.max(most, hypot(x, y)), 0);
  const isLine = kind === 'polyline';
  const pieces = isLine ? corners.slice(1).map((corner, i) => [corners[i], corner]) : convexPieces(corners);
  const wanted = isLine ? 'two or more different `points`' : 'three or more `points` that are not in a line';
  need(wanted, pieces.length, extent, Math.abs(across * up));
  return assemble(
    kind,
    pieces.map((corners) => convexOf(corners, 0)),
    extent,
  );
}

function assemble(kind: Figure['kind'], pieces: Convex[], extent: number): Figure {
  const bounds = pieces.reduce((all, piece) => all.includeShape(piece), new Bounds().clear());
  return { kind, pieces, extent, bounds };
}

/** The figure of a shape that is in Rapier. It is made again after a restore, from what Rapier was told. */
export function figureAt(engine: Engine, entity: Entity): Figure {
  return engine.figures.get(entity) ?? remakeFigure(engine, entity);
}

function remakeFigure({ figures, handles, scale }: Engine, entity: Entity): Figure {
  const [code, width, height, radius, scaleX, scaleY, ...flat] = handles.shapes.get(entity)!.geometry;
  const shape = Object.keys(BodyShape.fields.shape.codes)[code] as Geometry['shape'];
  const points = Array.from({ length: flat.length / 2 }, (_, i) => flat.slice(i * 2, i * 2 + 2)) as Outline;
  const figure = figureOf(
    { shape, width, height, radius, points },
    'A BodyShape',
    scaleX / scale,
    scaleY / scale,
  );
  figures.set(entity, figure);
  return figure;
}

export function toRapier({ rapier }: Engine, { kind, pieces }: Figure): Shape {
  const [{ corners, radius }] = pieces;
  const pack = (list: readonly Vector[]): Float32Array =>
    new Float32Array(list.flatMap(({ x, y }) => [x, y]));
  if (kind === 'box') return new rapier.Cuboid(corners[0].x, corners[0].y);
  if (radius) return corners[0].y ? new rapier.Capsule(corners[0].y, radius) : new rapier.Ball(radius);
  if (kind === 'polyline')
    return new rapier.Polyline(pack([corners[0], ...pieces.map((piece) => piece.corners[1])]));
  const polygons = pieces.map((piece) => new rapier.ConvexPolygon(pack(piece.corners), false));
  if (polygons.length === 1) return polygons[0];
  return new rapier.Compound(
    polygons,
    polygons.map(() => ({ x: 0, y: 0 })),
    polygons.map(() => 0),
  );
}

/** The outline itself if it is convex, or else triangles. */
export function convexPieces(corners: Vector[], leastArea = LEAST_AREA): Vector[][] {
  const isClosed = corners[0]?.x === corners.at(-1)?.x && corners[0]?.y === corners.at(-1)?.y;
  const ring = isClosed ? corners.slice(0, -1) : corners;
  const indices = earcut(ring.flatMap(({ x, y }) => [x, y]));
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) =>
    indices.slice(i * 3, i * 3 + 3).map((index) => ring[index]),
  ).filter((triangle) => Math.abs(turnAt(triangle, 0)) > 2 * leastArea);
  const turns = ring.map((_, i) => turnAt(ring, i));
  const isConvex = turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
  return isConvex && triangles.length ? [ring] : triangles;
}

/** Twice the signed area between a corner and the next two. */
function turnAt(ring: Vector[], at: number): number {
  const [a, b, c] = [0, 1, 2].map((i) => ring[(at + i) % ring.length]);
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}
