import type { Entity } from '../../ecs/entity';
import { HitArea } from '../pointing/components';
import { Rectangle } from '../2d/quads/rectangle';
import { Text } from '../text/text';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { CLEAR } from './colors';
import { type PackedTheme, packedTheme } from './theme';

/** Writes to the columns of a widget's parts. */
export class Brush {
  private width = 0;
  private height = 0;
  private radius = 0;
  private readonly x: Float32Array;
  private readonly y: Float32Array;
  private readonly theme: PackedTheme;

  constructor(private readonly world: World) {
    ({ x: this.x, y: this.y } = world.columns(Transform));
    this.theme = packedTheme(world);
  }

  /** For the next `shape` or `area`. */
  sized(width: number, height: number, radius: number): this {
    this.width = width;
    this.height = height;
    this.radius = radius;
    return this;
  }

  shape(e: Entity, color: number, outline = 0, edge = CLEAR): void {
    const { width, height, radius } = this;
    const shape = this.world.columns(Rectangle);
    shape.width[e] = width;
    shape.height[e] = height;
    shape.radius[e] = Math.min(radius, width / 2, height / 2);
    shape.color[e] = color;
    shape.outline[e] = outline;
    shape.outlineColor[e] = edge;
  }

  area(e: Entity): void {
    const area = this.world.columns(HitArea);
    area.width[e] = this.width;
    area.height[e] = this.height;
    area.radius[e] = this.radius;
  }

  /** Along its widget's middle line. */
  move(e: Entity, x: number): Entity {
    this.x[e] = x;
    this.y[e] = 0;
    return e;
  }

  /** `side` is the point of the text at the part's place, from 0 (left) to 1 (right). `scale` is of the theme's size. */
  text(e: Entity, content: string, side: number, color: number, scale = 1): void {
    const text = this.world.columns(Text);
    text.text[e] = content;
    text.anchorX[e] = side;
    text.color[e] = color;
    text.size[e] = this.theme.fontSize * scale;
    text.font[e] = this.theme.font;
  }
}
