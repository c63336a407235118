import type { ScratchPoint } from '../../../math/point';
import type { Convex, Square } from './convex';

/** An upright rectangle. */
export class Bounds {
  left = NaN;
  right = NaN;
  bottom = NaN;
  top = NaN;

  clear(): this {
    this.left = this.bottom = Infinity;
    this.right = this.top = -Infinity;
    return this;
  }

  /** Grows to hold the rectangle with this middle and half size. */
  include({ x, y }: ScratchPoint, halfWidth: number, halfHeight: number): this {
    this.left = Math.min(this.left, x - halfWidth);
    this.right = Math.max(this.right, x + halfWidth);
    this.bottom = Math.min(this.bottom, y - halfHeight);
    this.top = Math.max(this.top, y + halfHeight);
    return this;
  }

  includeShape({ corners, radius }: Convex): this {
    for (let i = 0; i < corners.length; i++) this.include(corners[i], radius, radius);
    return this;
  }

  includeSquare({ middle, reach }: Square): this {
    return this.include(middle, reach, reach);
  }

  grow(margin: number): this {
    this.left -= margin;
    this.right += margin;
    this.bottom -= margin;
    this.top += margin;
    return this;
  }

  meets(other: Bounds): boolean {
    return (
      this.left <= other.right &&
      other.left <= this.right &&
      this.bottom <= other.top &&
      other.bottom <= this.top
    );
  }
}
