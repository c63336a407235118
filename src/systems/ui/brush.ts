import type { Entity } from '../../ecs/entity';
import { HitArea } from '../pointing/components';
import { Rectangle } from '../quads/rectangle';
import { Text } from '../text/text';
import { Transform } from '../transform/transform';
import type { World } from '../world';
import { CLEAR, type Swatch } from './swatches';
import { type ThemeColumns, themeColumns } from './theme';

/**
 * Writes straight to the columns of a widget's parts. A fraction is allocated when it is passed to a call, unless
 * the method is so short that it is always inlined, so only `sized` and `move` take any that are worked out.
 */
export class Brush {
  private width = NaN;
  private height = NaN;
  private radius = NaN;
  private readonly x: Float32Array;
  private readonly y: Float32Array;
  private readonly theme: ThemeColumns;

  constructor(private readonly world: World) {
    ({ x: this.x, y: this.y } = world.columns(Transform));
    this.theme = themeColumns(world);
  }

  /** For the next `shape` or `area`. */
  sized(width: number, height: number, radius: number): this {
    this.width = width;
    this.height = height;
    this.radius = radius;
    return this;
  }

  shape(e: Entity, color: Swatch, outline = 0, edge = CLEAR): void {
    const { width, height, radius } = this;
    const shape = this.world.columns(Rectangle);
    shape.width[e] = width;
    shape.height[e] = height;
    shape.radius[e] = Math.min(radius, width / 2, height / 2);
    shape.color[e] = color[0];
    shape.outline[e] = outline;
    shape.outlineColor[e] = edge[0];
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
  text(e: Entity, content: string, side: number, color: Swatch, scale = 1): void {
    const text = this.world.columns(Text);
    text.text[e] = content;
    text.anchorX[e] = side;
    text.color[e] = color[0];
    text.size[e] = this.theme.fontSize[0] * scale;
    text.font[e] = this.theme.font[0];
  }
}
