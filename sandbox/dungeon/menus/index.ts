// Which page is shown, and the buttons that several pages share.
import type { Entity, LocalSystem } from 'tandem-engine';
import { currentLanguage } from 'tandem-engine/language';
import { Activated, Button, ItemSlot, Menu } from 'tandem-engine/ui';
import type { View } from '../actions';
import { FocusLost, GoTo, ShareLink } from '../messages';
import { Pause, Quest, Quit, Skip, Start, isInPlay } from '../rules/state';
import { isInLiveMatch, phaseOf } from '../viewer';
import { bag } from './bag';
import { hud } from './hud';
import type { Page } from './page';
import { connection, ending, pause, title } from './plain-pages';
import { seat } from './seats';
import { controls, settings } from './settings';
import { hearOfSlots, slotsPage } from './slots';
import { Screen } from './state';
import { talk } from './talk';
import { showToasts } from './toasts';

export { setUpTheme as setUpMenus } from './widgets';

const PAGES: Record<string, Page> = {
  ...{ title, connection, hud, talk, pause, bag, settings, controls },
  ...{ save: slotsPage('save'), load: slotsPage('load'), won: ending('won'), lost: ending('lost') },
};

function pageOf(world: View): string {
  if (isInLiveMatch(world) && world.net.status !== 'playing') return 'connection';
  const { opened } = world.resource(Screen);
  const { line, cutscene, isHearthLit } = world.resource(Quest);
  const phase = phaseOf(world);
  return opened.at(-1) ?? (phase !== 'playing' ? phase : line || cutscene || isHearthLit ? 'talk' : 'hud');
}

/** A button whose id is a page's name opens that page. */
function choose(world: View, id: string): void {
  const screen = world.resource(Screen);
  screen.status = '';
  world.playSound('click');
  if (id === 'onePlayer' || id === 'twoPlayers') seat(world, id === 'onePlayer' ? 1 : 2);
  const [me] = world.localPlayers;
  if (id in PAGES) screen.opened.push(id);
  else if (id === 'back' || id === 'resume') screen.opened.pop();
  else if (id === 'onePlayer' || id === 'twoPlayers' || id === 'again') me.send(Start);
  else if (id === 'skip') me.send(Skip);
  else if (id === 'online') world.send(GoTo, 'newRoom');
  else if (id === 'share') {
    world.send(ShareLink);
    screen.status = 'online.copied';
  } else if (id === 'quit') {
    screen.opened = [];
    if (isInLiveMatch(world)) world.send(GoTo, 'title');
    else me.send(Quit);
  } else PAGES[screen.page].choose?.(world, id);
}

function useMenus(world: View): void {
  const { input } = world;
  const screen = world.resource(Screen);
  const { page } = screen;
  hearOfSlots(world);
  for (const { id } of world.events(Activated)) choose(world, id);
  if (input.justPressed('menu')) {
    const id = screen.opened.length ? 'back' : { hud: 'pause', talk: 'skip' }[page];
    if (id) choose(world, id);
  } else if (input.justPressed('bag') && (page === 'hud' || page === 'bag'))
    choose(world, page === 'hud' ? 'bag' : 'back');
  if (world.events(FocusLost).length && pageOf(world) === 'hud' && !isInLiveMatch(world))
    screen.opened.push('pause');

  // Online the game goes on under a menu, and the story takes the screen back.
  const isEnding = phaseOf(world) !== world.resource(Quest).phase;
  if (isEnding || (screen.opened[0] === 'bag' && !isInPlay(world))) screen.opened = [];
  const wantsPause = screen.opened.length > 0 && phaseOf(world) === 'playing';
  if (!isInLiveMatch(world) && wantsPause !== !world.shared.timeScale)
    world.localPlayers[0].send(Pause, { on: wantsPause });
}

function showPage(world: View): void {
  const screen = world.resource(Screen);
  const name = pageOf(world);
  const page = PAGES[name];
  const { width, height } = world.input.viewport;
  const builtFrom = JSON.stringify([
    name,
    width,
    height,
    currentLanguage(world),
    screen.status,
    page.dependsOn?.(world),
  ]);
  if (builtFrom !== screen.builtFrom) {
    const focused = name === screen.page && page.keepsFocus ? focusedId(world) : undefined;
    if (screen.root) world.despawn(screen.root);
    Object.assign(screen, { page: name, builtFrom, root: page.build(world) });
    const focus = focused && stopsOf(world).find(([, id]) => id === focused)?.[0];
    if (focus) world.set(world.single(Menu), Menu, { focus });
  }
  page.update?.(world);
}

const stopsOf = (world: View): [Entity, string][] => [
  ...world.query(Button).map((stop): [Entity, string] => [stop, world.get(stop, Button).id]),
  ...world.query(ItemSlot).map((stop): [Entity, string] => [stop, world.get(stop, ItemSlot).id]),
];

function focusedId(world: View): string | undefined {
  const [focus] = world.query(Menu).map((menu) => world.get(menu, Menu).focus);
  return stopsOf(world).find(([stop]) => stop === focus)?.[1];
}

export const menus: LocalSystem[] = [
  // In the stage `input`, so that a command reaches the rules in this very tick.
  { run: useMenus, after: 'operateUi' },
  { run: showPage, atStart: true },
  showToasts,
];
