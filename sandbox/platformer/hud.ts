import { Text, Visibility, type World, childOf } from 'tandem-engine';
import { SheetSprite } from 'tandem-engine/sheets';
import { Anchor, Box, Button, Label, Panel, Row, TouchButton, widget } from 'tandem-engine/ui';
import { assets } from './assets';
import { withControls } from './controls';
import { Placed } from './screen';
import { Hint, Run } from './state';

export const formatTime = (seconds: number | null): string => seconds?.toFixed(2) ?? '--.--';

const THUMBS = [
  [{ action: 'move', value: -1, text: '<' }, { at: 'bottom-left' }],
  [
    { action: 'move', text: '>' },
    { at: 'bottom-left', x: 84 },
  ],
  [{ action: 'jump', text: 'A' }, { at: 'bottom-right' }],
  [
    { action: 'drop', text: 'v', radius: 28 },
    { at: 'bottom-right', x: -84 },
  ],
  [
    { action: 'rewind', text: '<<', radius: 28 },
    { at: 'bottom-right', y: 84 },
  ],
] as const;

export function spawnHud(world: World): void {
  const purse = childOf(
    world.spawn(Row({ gap: 4, align: 'center' }), Anchor({ at: 'top-left', margin: 12 })),
  );
  const icon = world.spawn(purse, Box({ width: 24, height: 24 }));
  world.spawn(childOf(icon), SheetSprite({ sheet: assets.things, width: 96 }));
  world.spawn(purse, Label({ id: 'coins', outline: 2 }));
  world.spawn(Label({ id: 'clock', outline: 2 }), Anchor({ at: 'top', margin: 16 }));
  world.spawn(
    Button({ id: 'pause', text: 'II' }),
    Anchor({ at: 'top-right', margin: 8 }),
    Visibility({ opacity: 0.7 }),
  );
  for (const [button, place] of THUMBS) {
    const wide = { margin: 8, y: 0, ...place };
    // Under an upright picture there is room to raise them to where thumbs rest.
    world.spawn(TouchButton(button), Placed({ wide, upright: { ...wide, y: wide.y + 24 } }));
  }
}

export function showHud(world: World): void {
  const { coins, allCoins, seconds } = world.resource(Run);
  world.set(widget(world, 'coins'), Label, { text: `${coins}/${allCoins}` });
  world.set(widget(world, 'clock'), Label, { text: formatTime(seconds) });
  // The player may have changed keys, or picked up another device.
  for (const hint of world.query(Hint)) {
    const text = withControls(world, world.get(hint, Hint).text);
    if (world.has(hint, Label)) world.set(hint, Label, { text });
    else world.set(hint, Text, { text });
  }
}

export function offerRewind(world: World): void {
  const panel = childOf(world.spawn(Panel({ padding: 14 }), Anchor({ at: 'top', margin: 8, y: -52 })));
  world.spawn(panel, Label, Hint({ text: 'Ouch! Hold {rewind} to rewind' }));
}
