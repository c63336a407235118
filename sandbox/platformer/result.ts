import { type World, resource } from 'tandem-engine';
import type { Scene } from 'tandem-engine/scenes';
import { Button, Label } from 'tandem-engine/ui';
import { LEVELS } from './assets';
import { formatTime } from './hud';
import { obeyButtons, openMenu } from './menus';
import { INK, Run, bestTime } from './state';

/** Seconds after the menu opens, and after each jump in that time, in which a jump is still taken for a jump. */
const GRACE = { first: 1, next: 0.4 };
const Grace = resource('Grace', { seconds: 0 });

/** Jump's controls also work menus, and a player may still be hopping about when this one opens. */
function ignoreLateJumps(world: World): void {
  const { input } = world;
  const grace = world.resource(Grace);
  grace.seconds = Math.max(grace.seconds - world.unscaledDt, 0);
  if (!grace.seconds || !input.justPressed('jump')) return;
  grace.seconds = Math.max(grace.seconds, GRACE.next);
  for (const action of ['uiAccept', 'uiY']) input.consume(action);
}

export const result: Scene = {
  pauses: false,
  enter(world) {
    const { level, seconds, coins, allCoins, isRecord } = world.resource(Run);
    const hasNext = level + 1 < LEVELS.length;
    world.resource(Grace).seconds = GRACE.first;
    // Clear of the thumbs, too.
    const menu = openMenu(world, { wide: { x: -100 }, upright: { at: 'top', y: -52 }, width: 290 });
    const heading = isRecord ? 'New best time!' : `${LEVELS[level].name} cleared`;
    world.spawn(menu, Label({ text: heading, align: 'center', color: INK.gold }));
    const figures = {
      Time: formatTime(seconds),
      Best: formatTime(bestTime(world, level)),
      Coins: `${coins}/${allCoins}`,
    };
    for (const [name, value] of Object.entries(figures))
      world.spawn(menu, Label({ text: name.padEnd(6) + value.padStart(8), align: 'center' }));
    if (hasNext) world.spawn(menu, Button({ id: `level ${level + 1}`, text: 'Next level', primary: true }));
    world.spawn(menu, Button({ id: `level ${level}`, text: 'Run again', primary: !hasNext }));
    world.spawn(menu, Button({ id: 'title', text: 'Title' }));
  },
  systems: [{ run: ignoreLateJumps, before: 'operateUi' }, obeyButtons],
};
