import type { Collider } from '@dimforge/rapier2d-deterministic-compat';
import { ScratchPoint } from '../../../math/point';
import { cos, sin } from '../../../math/trigonometry';
import { type Convex, convexOf } from './convex';
import { Pool } from './pool';

/** Where a collider is, and how it is turned. */
export class Placement {
  readonly at = new ScratchPoint();
  cosine = NaN;
  sine = NaN;

  read(collider: Collider): void {
    collider.translation(this.at);
    const angle = collider.rotation();
    this.cosine = cos(angle);
    this.sine = sin(angle);
  }

  /** Changes a point in the world to one along the collider's own axes. */
  toLocal(point: ScratchPoint): void {
    const x = point.x - this.at.x;
    const y = point.y - this.at.y;
    point.x = x * this.cosine + y * this.sine;
    point.y = y * this.cosine - x * this.sine;
  }
}

/** Makes copies of shapes at their places in the world. They hold until `clear`. */
export class Placer {
  private readonly pools: Pool<Convex>[] = [];
  private readonly byCornerCount = new Map<number, Pool<Convex>>();

  place({ corners, radius }: Convex, { at, cosine, sine }: Placement): Convex {
    const placed = (this.byCornerCount.get(corners.length) ?? this.addPool(corners)).add();
    placed.radius = radius;
    for (let i = 0; i < corners.length; i++) {
      const { x, y } = corners[i];
      placed.corners[i].x = at.x + x * cosine - y * sine;
      placed.corners[i].y = at.y + x * sine + y * cosine;
    }
    return placed;
  }

  clear(): void {
    for (let i = 0; i < this.pools.length; i++) this.pools[i].clear();
  }

  private addPool(corners: readonly ScratchPoint[]): Pool<Convex> {
    const pool = new Pool(() => convexOf(corners, 0));
    this.pools.push(pool);
    this.byCornerCount.set(corners.length, pool);
    return pool;
  }
}
