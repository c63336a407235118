import type { Entity } from '../../../ecs/entity';
import { hypot } from '../../../math/scalar';
import { Collider } from '../collision/collider';
import { MapSolid } from '../collision/map-solid';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { type MapShape, affine, transformShape } from './shapes';

/** Pixels. How thick the box along an edge is. A polygon's lie inside it, and a line's are centred on it. */
const EDGE = 1;

const keyOf = (x: number, y: number, width: number, name: string): string =>
  `${[x, y, width].map(Math.fround)} ${name}`;

/** The thin boxes that stand for polygons and lines in saves from before colliders could be polygons. */
export class OutlineEdges {
  private readonly byPlace = new Map<string, Entity[]>();

  constructor(world: World, solids: readonly Entity[]) {
    for (const solid of solids) {
      const { x, y } = world.get(solid, Transform);
      const { width, height } = world.get(solid, Collider);
      const key = keyOf(x, y, width, world.get(solid, MapSolid).class);
      if (height === EDGE) this.byPlace.set(key, [...(this.byPlace.get(key) ?? []), solid]);
    }
  }

  /** Those that were made for a shape, each given once. */
  take(shape: MapShape): Entity[] {
    if (shape.type === 'box' || shape.type === 'circle') return [];
    const { x, y, points } = transformShape(shape, affine(0, 0, 0)) as typeof shape;
    const isClosed = shape.type === 'polygon';
    return points.flatMap(([toX, toY], i) => {
      const [fromX, fromY] = points.at(i - 1)!;
      const [dx, dy] = [toX - fromX, toY - fromY];
      const width = hypot(dx, dy);
      if (!width || (!i && !isClosed)) return [];
      const inward = isClosed ? EDGE / 2 / width : 0;
      const key = keyOf(
        x + fromX + dx / 2 - dy * inward,
        y + fromY + dy / 2 + dx * inward,
        width,
        shape.class,
      );
      return this.byPlace.get(key)?.pop() ?? [];
    });
  }
}
