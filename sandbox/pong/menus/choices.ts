import { Volumes } from 'tandem-engine';
import { LEFT_HAND, type PongView, RIGHT_HAND } from '../actions';
import { GoTo, ShareLink, ToggleFullscreen, ToggleRecording } from '../messages';
import { Swing } from '../presentation/camera';
import { type Level, Pause, Quit, Rematch, Resume, Start } from '../rules/state';
import { isInLiveMatch } from '../viewer';
import { Settings, Shown } from './state';

interface Choice {
  run(world: PongView): void;
  /** Makes it an option, which is lit while this holds. */
  isChosen?(world: PongView): boolean;
}

/** Each has half of the keyboard and a pad. `controls.ts` shares the pointers out. */
const COUCH = [
  { pad: 0, actions: { move: LEFT_HAND } },
  { pad: 1, actions: { move: RIGHT_HAND } },
];

function seat(world: PongView, count: number): void {
  if (world.localPlayers.length === count) return;
  for (const player of world.localPlayers) world.removePlayer(player);
  for (const options of count === 2 ? COUCH : [{}]) world.addPlayer(options);
}

const choosePlayers = (count: number): Choice => ({
  run: (world) => seat(world, count),
  isChosen: (world) => world.localPlayers.length === count,
});

/** Two players have no level, so choosing one also brings the computer back. */
const chooseLevel = (level: Level): Choice => ({
  run(world) {
    seat(world, 1);
    world.resource(Settings).level = level;
  },
  isChosen: (world) => world.localPlayers.length === 1 && world.resource(Settings).level === level,
});

const choices = {
  play: { run: (world) => world.localPlayers[0].send(Start, { level: world.resource(Settings).level }) },
  pause: {
    run: (world) =>
      isInLiveMatch(world) ? (world.resource(Shown).asksToLeave = true) : world.localPlayers[0].send(Pause),
  },
  resume: {
    run: (world) =>
      isInLiveMatch(world) ? (world.resource(Shown).asksToLeave = false) : world.localPlayers[0].send(Resume),
  },
  quit: {
    run: (world) => (isInLiveMatch(world) ? world.send(GoTo, 'title') : world.localPlayers[0].send(Quit)),
  },
  rematch: { run: (world) => world.localPlayers[0].send(Rematch) },
  onePlayer: choosePlayers(1),
  twoPlayers: choosePlayers(2),
  easy: chooseLevel('easy'),
  normal: chooseLevel('normal'),
  hard: chooseLevel('hard'),
  playOnline: { run: (world) => world.send(GoTo, 'newRoom') },
  quickMatch: { run: (world) => world.send(GoTo, 'quickMatch') },
  enterCode: { run: (world) => world.send(GoTo, 'askForCode') },
  shareLink: { run: (world) => world.send(ShareLink) },
  fullscreen: { run: (world) => world.send(ToggleFullscreen) },
  record: { run: (world) => world.send(ToggleRecording) },
  changeView: { run: (world) => (world.resource(Swing).toTable = !world.resource(Swing).toTable) },
  mute: { run: (world) => (world.resource(Volumes).master = world.resource(Volumes).master ? 0 : 1) },
} satisfies Record<string, Choice>;

export type ChoiceName = keyof typeof choices;

/** Everything that a button can do, by the button's `id`. */
export const CHOICES: Record<ChoiceName, Choice> = choices;
