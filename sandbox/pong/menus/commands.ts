import { Volumes, type World } from 'tandem-engine';
import { ToggleFullscreen } from '../messages';
import { pauseMatch, resumeMatch, showTitle, startMatch } from '../rules/match';
import { type Level, Settings } from '../rules/state';

interface Command {
  run(world: World): void;
  /** Makes it an option, which is lit while this holds. */
  isChosen?(world: World): boolean;
}

const choosePlayers = (players: number): Command => ({
  run: (world) => (world.resource(Settings).players = players),
  isChosen: (world) => world.resource(Settings).players === players,
});

/** Two players have no level, so choosing one also brings the computer back. */
const chooseLevel = (level: Level): Command => ({
  run: (world) => Object.assign(world.resource(Settings), { players: 1, level }),
  isChosen: (world) => world.resource(Settings).players === 1 && world.resource(Settings).level === level,
});

const commands = {
  play: { run: startMatch },
  pause: { run: pauseMatch },
  resume: { run: resumeMatch },
  quit: { run: showTitle },
  onePlayer: choosePlayers(1),
  twoPlayers: choosePlayers(2),
  easy: chooseLevel('easy'),
  normal: chooseLevel('normal'),
  hard: chooseLevel('hard'),
  fullscreen: { run: (world) => world.send(ToggleFullscreen) },
  mute: { run: (world) => (world.resource(Volumes).master = world.resource(Volumes).master ? 0 : 1) },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof commands;
/** Everything that a button can do. The world holds only the names, since its state is plain data. */
export const COMMANDS: Record<CommandName, Command> = commands;
