import { Visibility, type World } from 'tandem-engine';
import { WINNING_SCORE } from '../rules/match';
import { Match, type Screen, Settings } from '../rules/state';
import { COLORS, isPhone, isUpright } from '../theme';
import { Menu } from './state';
import { Page } from './widgets';

const PAGES: Record<Screen, (page: Page, world: World) => void> = {
  title(page, world) {
    page.logo(170);
    page.label(68, `FIRST TO ${WINNING_SCORE} WINS`, 17, COLORS.dim);
    page.row(0, { play: 'PLAY' });
    page.row(-88, { onePlayer: '1 PLAYER', twoPlayers: '2 PLAYERS' });
    page.row(-162, { easy: 'EASY', normal: 'NORMAL', hard: 'HARD' });
    page.label(-236, 'PRESS ENTER OR TAP TO PLAY', 17);
    page.footer(describeControls(world));
    page.corner('fullscreen', 'mute');
  },

  playing(page) {
    page.corner('fullscreen', 'mute', 'pause');
  },

  paused(page, world) {
    page.veil(0.65);
    page.label(170, 'PAUSED', 64);
    page.label(85, describeScore(world), 44, COLORS.dim);
    page.row(0, { resume: 'RESUME' });
    page.row(-74, { play: 'RESTART' });
    page.row(-148, { quit: 'MAIN MENU' });
    page.footer(describeControls(world));
    page.corner('fullscreen', 'mute');
  },

  over(page, world) {
    const { winner, longestRally } = world.resource(Match);
    const alone = world.resource(Settings).players === 1;
    const headlines = alone ? { left: 'YOU WIN', right: 'CPU WINS' } : { left: 'P1 WINS', right: 'P2 WINS' };
    page.glow(165, COLORS[winner!]);
    page.label(165, headlines[winner!], 68, COLORS[winner!]);
    page.label(72, describeScore(world), 56);
    page.label(6, `LONGEST RALLY ${longestRally}`, 17, COLORS.dim);
    page.row(-74, { play: 'REMATCH' });
    page.row(-148, { quit: 'MAIN MENU' });
    page.corner('fullscreen', 'mute');
  },
};

function describeScore(world: World): string {
  const { left, right } = world.resource(Match).score;
  return `${left} : ${right}`;
}

function describeControls(world: World): string[] {
  const alone = world.resource(Settings).players === 1;
  if (world.input.gamepadCount) return ['STICK: MOVE', 'A: SERVE', 'START: PAUSE'];
  if (isPhone(world)) return [alone ? 'DRAG TO MOVE' : 'EACH PLAYER DRAGS IN THEIR OWN HALF'];
  const moves = alone ? ['ARROWS, W S OR POINTER: MOVE'] : ['W S: PLAYER 1', 'ARROWS: PLAYER 2'];
  return isUpright(world) ? moves : [...moves, 'ESC: PAUSE', 'V: 3D', 'F: FULLSCREEN', 'M: SOUND'];
}

/** Builds the page anew when the screen changes, or anything else that its layout depends on. */
export function showPage(world: World): void {
  const menu = world.resource(Menu);
  const { screen } = world.resource(Match);
  const { width, height } = world.screen;
  const layout = [screen, width, height, ...describeControls(world)].join();
  if (layout === menu.layout) return;

  const page = new Page(world);
  PAGES[screen](page, world);
  if (menu.root) world.despawn(menu.root);
  if (menu.screen !== screen) {
    Object.assign(menu, { screen, row: 0, pressed: null });
    world.set(page.root, Visibility, { opacity: 0 });
  }
  Object.assign(menu, { root: page.root, layout });
}
