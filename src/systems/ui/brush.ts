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
import { Theme } from './theme';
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
];

/** Writes straight to the columns of a widget's parts. Colours are packed. */
export class Brush {
  constructor(private readonly world: World) {}

  shape(
    e: Entity,
    width: number,
    height: number,
    radius: number,
    color: number,
    outline = 0,
    edge = 0,
  ): void {
    const shape = this.world.columns(Rectangle);
    shape.width[e] = width;
    shape.height[e] = height;
    shape.radius[e] = Math.min(radius, width / 2, height / 2);
    shape.color[e] = color;
    shape.outline[e] = outline;
    shape.outlineColor[e] = edge;
  }

  move(e: Entity, toX: number, toY = 0): Entity {
    const { x, y } = this.world.columns(Transform);
    x[e] = toX;
    y[e] = toY;
    return e;
  }

  /** `side` is the point of the text at the part's place, from 0 (left) to 1 (right). */
  text(e: Entity, content: string, side: number, color: number, size = 0): void {
    const text = this.world.columns(Text);
    const theme = this.world.storage.resource(Theme).named as Record<string, ArrayLike<number>>;
    text.text[e] = content;
    text.anchorX[e] = side;
    text.color[e] = color;
    text.size[e] = size || theme.fontSize[0];
    text.font[e] = theme.font[0];
  }

  area(e: Entity, width: number, height: number, radius = 0): void {
    const area = this.world.columns(HitArea);
    area.width[e] = width;
    area.height[e] = height;
    area.radius[e] = radius;
  }
}

/** `share` of the way from one packed colour to another. */
export function mix(from: number, to: number, share: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    mixed |= Math.round(((from >>> shift) & 255) * (1 - share) + ((to >>> shift) & 255) * share) << shift;
  }
  return mixed >>> 0;
}

export function withAlpha(color: number, alpha: number): number {
  return ((color & 0xffffff) | (Math.round(alpha * 255) << 24)) >>> 0;
}
