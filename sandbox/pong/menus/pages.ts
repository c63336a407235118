// What each screen says and offers, as plain data.
import type { PongView } from '../actions';
import { Swing } from '../presentation/camera';
import { WINNING_SCORE } from '../rules/match';
import { Computer, Match, OPPONENT, paddleOf } from '../rules/state';
import { COLORS } from '../theme';
import { isInLiveMatch, ownSide, screenOf } from '../viewer';
import type { ChoiceName } from './choices';
import { Shown } from './state';

export type Line =
  | { readonly logo: true }
  | { readonly text: string; readonly size?: number; readonly color?: string }
  | { readonly buttons: Partial<Record<ChoiceName, string>> };

export interface Page {
  readonly name: string;
  /** How far it darkens the court. */
  readonly dim?: number;
  readonly lines: readonly Line[];
  readonly hints?: readonly string[];
}

const note = (text: string): Line => ({ text, size: 17, color: COLORS.dim });
const heading = (text: string, size = 34): Line => ({ text, size });
const button = (choice: ChoiceName, text: string): Line => ({ buttons: { [choice]: text } });

export function pageOf(world: PongView): Page {
  const screen = screenOf(world);
  const page = isInLiveMatch(world) ? onlinePage(world) : undefined;
  if (page) return page;
  if (screen === 'playing') return { name: screen, lines: [] };
  // The table's bright rails pass behind the text.
  const dim = world.resource(Swing).toTable ? 0.65 : 0;
  if (screen === 'over') return { ...winPage(world), dim };
  const hints = describeControls(world);
  if (screen === 'paused') {
    const buttons = [button('resume', 'RESUME'), button('play', 'RESTART'), button('quit', 'MAIN MENU')];
    return { name: screen, dim: 0.65, hints, lines: [heading('PAUSED', 64), scoreLine(world), ...buttons] };
  }
  const lines: Line[] = [
    { logo: true },
    note(`FIRST TO ${WINNING_SCORE} WINS`),
    button('play', 'PLAY'),
    { buttons: { onePlayer: '1 PLAYER', twoPlayers: '2 PLAYERS' } },
    { buttons: { easy: 'EASY', normal: 'NORMAL', hard: 'HARD' } },
    { buttons: { playOnline: 'PLAY ONLINE', quickMatch: 'QUICK MATCH' } },
    { text: 'PRESS ENTER OR TAP TO PLAY', size: 17 },
  ];
  return { name: screen, dim, hints, lines };
}

/** Undefined while the match itself is to be seen. */
function onlinePage(world: PongView): Page | undefined {
  const { status, room, problem } = world.net;
  const { asksToLeave, invitation } = world.resource(Shown);
  const notice = (name: string, ...lines: Line[]): Page => ({ name, dim: 0.75, lines });
  const leave = button('quit', status === 'playing' ? 'LEAVE' : 'MAIN MENU');
  const invite: Line[] = [
    note('SEND THIS LINK OR CODE TO A FRIEND'),
    { text: room, size: room.length > 8 ? 22 : 60, color: COLORS.left },
    { text: invitation, size: 15 },
    button('shareLink', 'SHARE THE LINK'),
  ];

  if (status === 'ended') return notice(status, heading('NOT CONNECTED'), { text: problem, size: 19 }, leave);
  if (status === 'connecting') return notice(status, heading('CONNECTING…'), leave);
  if (status === 'reconnecting')
    return notice(status, heading('CONNECTION LOST'), note('TRYING AGAIN. YOUR SEAT IS KEPT.'), leave);
  if (status === 'waiting') {
    return notice(
      status,
      heading('WAITING FOR AN OPPONENT', 26),
      ...invite,
      button('enterCode', 'ENTER A CODE'),
      leave,
    );
  }
  const other = ownSide(world) ? 'YOUR OPPONENT' : 'A PLAYER';
  // The seats are empty until the match's first tick has arrived.
  if (world.net.confirmedTick && world.players.length < 2)
    return notice('left', heading(`${other} HAS LEFT`, 26), ...invite, leave);
  if (world.players.some(({ away }) => away)) {
    return notice(
      'away',
      heading(`${other} HAS DROPPED OUT`, 26),
      note('WAITING FOR THEM TO RETURN'),
      scoreLine(world),
      leave,
    );
  }
  if (screenOf(world) === 'over') return undefined;
  if (asksToLeave)
    return notice(
      'leave',
      heading('LEAVE?', 64),
      note('THE MATCH GOES ON MEANWHILE'),
      button('resume', 'STAY'),
      leave,
    );
  return { name: 'playing', lines: [] };
}

function winPage(world: PongView): Page {
  const { winner, longestRally, wantsRematch } = world.resource(Match);
  const [side, own] = [winner!, ownSide(world)];
  let headline = side === 'left' ? 'P1 WINS' : 'P2 WINS';
  if (own)
    headline =
      own === side ? 'YOU WIN' : world.has(paddleOf(world, side), Computer) ? 'CPU WINS' : 'YOU LOSE';
  const result = [
    { text: headline, size: 68, color: COLORS[side] },
    scoreLine(world),
    note(`LONGEST RALLY ${longestRally}`),
  ];
  if (!isInLiveMatch(world))
    return { name: 'over', lines: [...result, button('play', 'REMATCH'), button('quit', 'MAIN MENU')] };

  const rematch =
    own && wantsRematch[own]
      ? 'WAITING FOR THEM…'
      : own && wantsRematch[OPPONENT[own]]
        ? 'ACCEPT A REMATCH'
        : 'REMATCH';
  return {
    name: 'over',
    lines: [...result, ...(own ? [button('rematch', rematch)] : []), button('quit', 'LEAVE')],
  };
}

function scoreLine(world: PongView): Line {
  const { left, right } = world.resource(Match).score;
  return { text: `${left} : ${right}`, size: 48 };
}

function describeControls(world: PongView): string[] {
  const alone = world.localPlayers.length === 1;
  if (world.input.gamepadCount) return ['STICK: MOVE', 'A: SERVE', 'START: PAUSE', 'Y: 3D'];
  if (world.resource(Shown).byTouch) return [alone ? 'DRAG TO MOVE' : 'EACH PLAYER DRAGS IN THEIR OWN HALF'];
  const moves = alone ? ['ARROWS, W S OR POINTER: MOVE'] : ['W S: PLAYER 1', 'ARROWS: PLAYER 2'];
  const files = ['R: RECORD', 'C: CLIP', 'K: SAVE A REPLAY', 'DROP ONE HERE TO WATCH IT'];
  return [...moves, 'ESC: PAUSE', 'V: 3D', 'F: FULLSCREEN', 'M: SOUND', ...files];
}
