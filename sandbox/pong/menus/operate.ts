import { Volumes } from 'tandem-engine';
import { Clicked } from 'tandem-engine/pointing';
import { Activated, Button, Menu } from 'tandem-engine/ui';
import type { PongView } from '../actions';
import { assets } from '../assets';
import { FocusLost, Invitation, ReplayLeft, Touchscreen } from '../messages';
import { isInLiveMatch } from '../viewer';
import { CHOICES, type ChoiceName } from './choices';
import { Icon, Shown } from './state';

/** What Escape does, by page. */
const ESCAPE: Record<string, ChoiceName> = {
  playing: 'pause',
  paused: 'resume',
  leave: 'resume',
  over: 'quit',
  waiting: 'quit',
  ended: 'quit',
};

function choose(world: PongView, choice: ChoiceName): void {
  CHOICES[choice].run(world);
  world.playSound(assets.click);
}

export function useMenus(world: PongView): void {
  const { input } = world;
  const shown = world.resource(Shown);
  for (const link of world.events(Invitation)) shown.invitation = link;
  if (world.events(Touchscreen).length || input.device === 'touch') shown.byTouch = true;
  else if (input.pressedControls.length) shown.byTouch = false;
  for (const { plays, muted } of world.events(ReplayLeft)) {
    world.resource(Volumes).master = muted ? 0 : 1;
    CHOICES[plays ? 'play' : 'quit'].run(world);
  }

  for (const { id } of world.events(Activated)) {
    // Options take effect as they are reached, so on one of them Enter is free to start the match.
    choose(
      world,
      input.justPressed('uiAccept') && CHOICES[id as ChoiceName].isChosen ? 'play' : (id as ChoiceName),
    );
  }
  for (const { entity } of world.events(Clicked))
    if (world.has(entity, Icon)) choose(world, world.get(entity, Icon).choice);
  // A press that the UI has taken is never seen to be released.
  if (shown.page === 'title' && input.pointers.some(({ justReleased }) => justReleased))
    choose(world, 'play');
  followFocus(world);

  if (ESCAPE[shown.page] && input.justPressed('pause')) choose(world, ESCAPE[shown.page]);
  for (const choice of ['fullscreen', 'mute', 'changeView'] as const)
    if (input.justPressed(choice)) choose(world, choice);
  if (world.events(FocusLost).length && !isInLiveMatch(world)) CHOICES.pause.run(world);
}

/** Up and down land on a row's chosen option, and left and right choose another. */
function followFocus(world: PongView): void {
  const [menu] = world.query(Menu);
  const focus = menu && world.get(menu, Menu).focus;
  if (!focus) return;
  const choiceOf = (button: typeof focus): ChoiceName => world.get(button, Button).id as ChoiceName;
  if (world.input.justMoved('uiY')) {
    const chosen = world
      .children(world.parent(focus)!)
      .find((button) => CHOICES[choiceOf(button)].isChosen?.(world));
    if (chosen) world.set(menu, Menu, { focus: chosen });
    world.playSound(assets.click);
  } else if (world.input.justMoved('uiX') && CHOICES[choiceOf(focus)].isChosen)
    choose(world, choiceOf(focus));
}
