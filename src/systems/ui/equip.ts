import type { Entity } from '../../ecs/entity';
import { childOf } from '../../ecs/hierarchy';
import { HitArea, Pointable } from '../pointing/components';
import { Rectangle } from '../2d/quads/rectangle';
import { Text } from '../text/text';
import { ClipRect } from '../core/extraction/clip';
import { Transform } from '../core/transform/transform';
import { type Plugin, onAdded, onRemoved } from '../core/plugin';
import type { World } from '../core/world';
import { Box, Menu, Panel, Parts, Scroll } from './boxes';
import { textSizes } from './measure';
import { forgetLength } from './revealing';
import { Bar, Button, Label, Rebind, Slider, ItemSlot, Toggle, TouchButton, TouchStick } from './widgets';

type Part = 'shade' | 'track' | 'fill' | 'knob' | 'label' | 'value';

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
  onAdded(ItemSlot, equip([], 'default', true)),
  onAdded(Toggle, equip(['track', 'knob', 'label'], 'pointer', true)),
  onAdded(Slider, equip(['track', 'fill', 'knob', 'label', 'value'], 'pointer', true)),
  onAdded(Rebind, equip(['track', 'label', 'value'], 'pointer', true)),
  onAdded(TouchStick, equip(['knob'], 'pointer', true)),
  onAdded(TouchButton, equip(['label'], 'pointer', true)),
  onRemoved(Box, (world, entity) => world.local(textSizes).delete(entity)),
  forgetLength,
];
