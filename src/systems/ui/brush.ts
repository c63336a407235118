import type { Entity } from '../../ecs/entity';
import { childOf } from '../../ecs/hierarchy';
import { HitArea, Pointable } from '../pointing/components';
import { Rectangle } from '../quads/rectangle';
import { Text } from '../text/text';
import { ClipRect } from '../extraction/clip';
import { Transform } from '../transform/transform';
import { type Plugin, onAdded, onRemoved } from '../plugin';
import type { World } from '../world';
import { Box, Menu, Panel, Parts, Scroll } from './boxes';
import { childLists } from './children';
import { textSizes } from './measure';
import { sliderFigures } from './slider-figures';
import { CLEAR, type Swatch } from './swatches';
import { type ThemeColumns, themeColumns } from './theme';
import { Bar, Button, Label, Rebind, Slider, Toggle, TouchButton, TouchStick } from './widgets';

type Part = 'shade' | 'track' | 'fill' | 'knob' | 'label' | 'value';

/** Larger than any screen. */
export const EVERYWHERE = 1e5;

/** Puts a shade behind its own menu. */
const SHADE_Z = -0.01;

/** Gives a new widget its parts at once, so that they sort before its later siblings. */
function equip(parts: readonly Part[], cursor?: string, hasFace = false) {
  return (world: World, entity: Entity): void => {
    if (hasFace) world.add(entity, Rectangle);
    if (cursor) world.add(entity, Pointable({ consumes: true, cursor }));
    for (const part of parts) {
      if (world.get(entity, Parts)[part]) continue;
      const look = part === 'label' || part === 'value' ? Text() : Rectangle({ width: 0 });
      world.set(entity, Parts, {
        [part]: world.spawn(childOf(entity), Transform({ z: part === 'shade' ? SHADE_Z : 0 }), look),
      });
    }
  };
}

function raiseMenu(world: World, menu: Entity): void {
  equip(['shade'], 'default')(world, menu);
  const { z } = world.columns(Transform);
  z[menu] ||= 1;
  // Were it the menu's shape, a shade that is not modal would still stop pointers.
  world.add(menu, HitArea);
}

export const equipWidgets: Plugin['hooks'] = [
  onAdded(Panel, equip([], 'default', true)),
  onAdded(Menu, raiseMenu),
  onAdded(Scroll, equip(['knob'], 'default')),
  onAdded(Scroll, (world, entity) => world.add(entity, ClipRect)),
  onAdded(Label, equip(['label'])),
  onAdded(Bar, equip(['track', 'fill'])),
  onAdded(Button, equip(['label'], 'pointer', true)),
  onAdded(Toggle, equip(['track', 'knob', 'label'], 'pointer', true)),
  onAdded(Slider, equip(['track', 'fill', 'knob', 'label', 'value'], 'pointer', true)),
  onAdded(Rebind, equip(['track', 'label', 'value'], 'pointer', true)),
  onAdded(TouchStick, equip(['knob'], 'pointer', true)),
  onAdded(TouchButton, equip(['label'], 'pointer', true)),
  onRemoved(Box, (world, entity) => world.local(textSizes).delete(entity)),
  onRemoved(Box, (world, entity) => world.local(childLists).forget(entity)),
  onRemoved(Slider, (world, entity) => world.local(sliderFigures).forget(entity)),
];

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
