// Telling another game's files from those of another version of this one, also where neither has a name.
import type { Identity } from '../frame/recording';
import { memoize } from '../math/memoize';
import { pluginsOf } from './game';
import type { Simulation } from './simulation';

/** Shorter names of systems may be a minifier's, and so differ between two builds. */
const SHORTEST_SYSTEM_NAME = 4;
/** Two differences may be one name that was changed. */
const FEWEST_DIFFERENCES = 3;
const EXAMPLES = 3;

export const wordsOf = (kind: string, names: Iterable<string>): string[] =>
  Array.from(names, (name) => `${kind} ${name}`);

export function systemWords(names: readonly string[]): string[] {
  const isChosen = (name: string): boolean => name.length >= SHORTEST_SYSTEM_NAME && !name.includes(' ');
  return wordsOf('system', names.filter(isChosen));
}

/** Worked out once, since each restore in a test begins a new recording. */
export const identityOf = memoize(({ game: { game, assets } }: Simulation): Identity => {
  const plugins = pluginsOf(game);
  const isOwnAsset = (name: string): boolean => !plugins.some((plugin) => plugin.assets?.[name]);
  const vocabulary = [
    ...wordsOf('action', Object.keys(game.actions ?? {})),
    ...wordsOf('asset', Object.keys(assets).filter(isOwnAsset)),
    ...wordsOf('layer', Object.keys(game.layers ?? {})),
    ...wordsOf('parameter', Object.keys(game.params ?? {})),
    ...systemWords(
      (game.systems ?? []).map((system) => system.name ?? ('run' in system ? system.run.name : '')),
    ),
    ...plugins.flatMap((plugin) => plugin.vocabulary ?? []),
  ];
  return { name: game.saves?.name ?? '', vocabulary: [...new Set(vocabulary)] };
});

/**
 * Says why a file is another game's, if it is. Names decide where the file has one. Otherwise two versions of a game
 * share at least half of the smaller one's vocabulary, however much the other has grown.
 */
export function whyForeign(file: Identity, game: Identity): string | undefined {
  if (file.name) return file.name === game.name ? undefined : `it belongs to the game "${file.name}".`;
  const known = new Set(game.vocabulary);
  const unknown = file.vocabulary.filter((word) => !known.has(word));
  const shared = file.vocabulary.length - unknown.length;
  const differences = unknown.length + known.size - shared;
  if (shared * 2 >= Math.min(file.vocabulary.length, known.size) || differences < FEWEST_DIFFERENCES) return;
  const examples = unknown.slice(0, EXAMPLES).map((word) => `the ${word.slice(0, 60)}`);
  return `it belongs to another game, which has ${examples.join(', ')}.`;
}
