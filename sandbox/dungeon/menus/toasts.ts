import { childOf, tag } from 'tandem-engine';
import { Translated } from 'tandem-engine/language';
import { animate, thenDespawn, wait } from 'tandem-engine/motion';
import { Anchor, Label, Panel, Row } from 'tandem-engine/ui';
import type { View } from '../actions';
import { Cameras } from '../presentation/camera';
import { Happened } from '../rules/state';
import { icon } from './widgets';

const Toast = tag('Toast');

/** Tells of what was found, and of a door that needs a key. */
export function showToasts(world: View): void {
  for (const { deed, item } of world.events(Happened)) {
    if (!item) continue;
    for (const old of world.query(Toast)) world.despawn(old);
    // Below the hearts and the map, or on a split screen between the two heroes.
    const top = { at: 'top', y: world.input.viewport.width < 700 ? -152 : -72 } as const;
    const place = Anchor({ margin: 12, ...(world.resource(Cameras).isSplit ? { at: 'center' } : top) });
    const toast = world.spawn(Toast, Panel({ padding: 10 }), Row({ align: 'center' }), place);
    icon(world, toast, item);
    world.spawn(
      childOf(toast),
      Label({ size: 15 }),
      Translated({ key: `toasts.${deed}`, args: { item: { key: `items.${item}` } } }),
    );
    animate(world, toast, [wait(2), thenDespawn()], { unscaled: true });
  }
}
