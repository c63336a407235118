import {
  FLIP_X,
  FLIP_Y,
  type MapData,
  type ObjectData,
  type Properties,
  type TileData,
} from '../../../assets/tiled/map-data';
import { roundOutline } from '../../../assets/tiled/outlines';
import type { Vec2 } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import { atan2, cos, sin } from '../../../math/trigonometry';
import { isTransposed, turnOf } from './tile-painter';

interface Placed {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  /** Its own class or else its tile's, and its own properties over its tile's. */
  readonly class: string;
  readonly properties: Properties;
}

/** `x` and `y` are the centre of a box or circle. Points count from there, and a polygon's run anticlockwise. */
export type MapShape = Placed &
  (
    | { readonly type: 'box'; readonly width: number; readonly height: number }
    | { readonly type: 'circle'; readonly radius: number }
    | { readonly type: 'polygon' | 'polyline'; readonly points: readonly Readonly<Vec2>[] }
  );

/** Takes x, y to a·x + c·y + x₀, b·x + d·y + y₀. */
export type Affine = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

export function affine(x: number, y: number, angle: number, scaleX = 1, scaleY = 1): Affine {
  // Exact at quarter turns, so that a box stays level.
  const [c, s] = [cos(angle), sin(angle)].map((value) =>
    Math.abs(value) < 1e-7 ? 0 : Math.abs(value) > 1 - 1e-13 ? Math.sign(value) : value,
  );
  return [c * scaleX, s * scaleX, -s * scaleY, c * scaleY, x, y];
}

const turned = ([a, b, c, d]: Affine, [x, y]: Readonly<Vec2>): Readonly<Vec2> => [
  a * x + c * y + 0,
  b * x + d * y + 0,
];

function polygon(placed: Placed, points: Readonly<Vec2>[]): MapShape {
  const area = points.reduce(
    (sum, [x, y], i) => sum + points.at(i - 1)![0] * y - x * points.at(i - 1)![1],
    0,
  );
  return { ...placed, type: 'polygon', points: area < 0 ? points.reverse() : points };
}

/** A box or circle that the change bends becomes a polygon. */
export function transformShape(shape: MapShape, by: Affine): MapShape {
  const [x, y] = turned(by, [shape.x, shape.y]);
  const placed = { x: x + by[4], y: y + by[5], angle: 0, class: shape.class, properties: shape.properties };
  const own = affine(0, 0, shape.angle);
  const move = (point: Readonly<Vec2>): Readonly<Vec2> => turned(by, turned(own, point));
  if (shape.type === 'box' || shape.type === 'circle') {
    const [right, up] = [move([1, 0]), move([0, 1])];
    const [scaleX, scaleY] = [hypot(...right), hypot(...up)];
    const isSquare = Math.abs(right[0] * up[0] + right[1] * up[1]) <= 1e-9 * scaleX * scaleY;
    if (shape.type === 'circle') {
      return isSquare && Math.abs(scaleX - scaleY) <= 1e-9 * scaleX
        ? { ...placed, type: 'circle', radius: shape.radius * scaleX }
        : polygon(placed, roundOutline('ellipse', shape.radius * 2, shape.radius * 2).map(move));
    }
    if (!isSquare) return polygon(placed, roundOutline('rectangle', shape.width, shape.height).map(move));
    const [width, height] = [shape.width * scaleX, shape.height * scaleY];
    if (right[0] === 0) return { ...placed, type: 'box', width: height, height: width };
    return { ...placed, type: 'box', width, height, angle: right[1] && atan2(right[1], right[0]) };
  }
  const points = shape.points.map(move);
  return shape.type === 'polygon' ? polygon(placed, points) : { ...placed, type: 'polyline', points };
}

/** None for a point, a text, or what has no size. */
export function shapeOf({
  shape,
  x,
  y,
  angle,
  width,
  height,
  points,
  properties,
  class: name,
}: ObjectData): MapShape[] {
  const placed = { x, y, angle, class: name, properties };
  if (shape === 'polygon' && points.length > 2) return [polygon(placed, [...points])];
  if (points.length > 1) return [{ ...placed, type: 'polyline', points }];
  if (shape === 'rectangle' || shape === 'tile')
    return width || height ? [{ ...placed, type: 'box', width, height }] : [];
  if ((shape !== 'ellipse' && shape !== 'capsule') || !width || !height) return [];
  return [
    width === height
      ? { ...placed, type: 'circle', radius: width / 2 }
      : polygon(placed, roundOutline(shape, width, height)),
  ];
}

/** The shapes of a tile that is drawn at this size, from the middle of its picture. */
export function tileShapes(
  map: MapData,
  tile: TileData,
  gid: number,
  { width, height }: { readonly width: number; readonly height: number },
  owner: Pick<Placed, 'class' | 'properties'> = tile,
): MapShape[] {
  const [scaleX, scaleY] = [width / tile.frame.width, height / tile.frame.height];
  const steps: Affine[] = [
    isTransposed(map, gid) ? [0, -scaleX, -scaleY, 0, 0, 0] : [scaleX, 0, 0, scaleY, 0, 0],
    affine(0, 0, turnOf(map, gid), gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1),
  ];
  return tile.objects.flatMap(shapeOf).map((shape) => ({
    ...steps.reduce(transformShape, shape),
    class: shape.class || owner.class,
    properties: Object.freeze({ ...owner.properties, ...shape.properties }),
  }));
}
