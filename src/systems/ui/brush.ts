import type { Entity } from '../../ecs/entity';
import { HitArea } from '../pointing/components';
import { Rectangle } from '../2d/quads/rectangle';
import { Text } from '../text/text';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { CLEAR, WHITE } from './colors';
import { type SkinKey, type SkinPart, Skinned, findSkin, wearSkin } from './skins';
import { type PackedTheme, packedTheme } from './theme';

/** Writes to the columns of a widget's parts. */
export class Brush {
  private width = 0;
  private height = 0;
  private radius = 0;
  private skin: SkinPart | undefined;
  private shade = WHITE;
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

  /** Has the next `shape` drawn as the first of these parts that a widget's skin has, multiplied by `shade`. */
  skinned(widget: Entity, keys: readonly SkinKey[], shade = WHITE): this {
    this.skin = findSkin(this.world, widget, keys)?.[0];
    this.shade = shade;
    return this;
  }

  shape(e: Entity, color: number, outline = 0, edge = CLEAR): void {
    const { world, width, height, radius } = this;
    const skin = width > 0 && height > 0 && this.skin;
    this.skin = undefined;
    if (skin) {
      wearSkin(world, e, skin, width, height, this.shade);
      world.columns(Skinned).anchorX[e] = world.columns(Rectangle).anchorX[e];
      // The shape stays, for pointers to find.
      color = edge = CLEAR;
    } else if (world.has(e, Skinned)) world.remove(e, Skinned);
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
