import type { AssetSource } from '../assets/source';
import { MAX_CAPACITY } from '../ecs/entity-table';
import { copyData } from '../ecs/plain-data';
import { definitions } from '../ecs/schema';
import { checkOptions, describe, unknownName, usageError } from '../errors';
import { corePlugin } from '../systems/core/core-plugin';
import type { Binding } from '../systems/core/input/actions';
import { MAX_PLAYERS, type PlayerOptions } from '../systems/core/players/declarations';
import type { Features, Plugin } from '../systems/core/plugin';
import type { LayerOptions } from '../systems/core/transform/appearance';
import type { World } from '../systems/core/world';
import type { LocalOptions } from './local/options';
import { resolvePlugins } from './plugins';
import type { SaveOptions } from './saves/migrate';

type FromParams<Params, T> = T | { derive(params: Params): T }['derive'];

/** All that makes up a game; see `defineGame`. */
export interface Game<
  Action extends string = string,
  Params extends object = object,
  View = unknown,
  LocalAction extends string = string,
> extends Features<NoInfer<Action>> {
  /** Defaults for the parameters that `start` and `simulate` take. */
  readonly params?: Params;
  readonly actions?: Readonly<Record<Action, Binding>>;
  readonly assets?: FromParams<NoInfer<Params>, Readonly<Record<string, AssetSource>>>;
  /** In drawing order. `world` and the screen layer `ui` always exist. */
  readonly layers?: Readonly<Record<string, LayerOptions>>;
  /** The most entities at once: 65,536 by default, and at most 4,194,303. */
  readonly capacity?: FromParams<NoInfer<Params>, number>;
  /** Ticks a second; 60 by default. */
  readonly tickRate?: number;
  /** The most ticks that one frame may run to catch up, 5 by default. Beyond that the game slows down. */
  readonly maxCatchUp?: number;
  /**
   * Keeps keyframes, so that going back in time is quick. By default a production build keeps only a few, until
   * something goes back or `holdToRewind` runs; with false it keeps none until something goes back. They take at most `megabytes` of memory, 64 by default.
   */
  readonly history?: boolean | { readonly megabytes: number };
  readonly saves?: SaveOptions;
  /** With this or with `local`, the game's systems are its shared rules, which read `world.players` and no device. */
  readonly players?: PlayerOptions;
  /** What each viewer has for themselves: the camera, menus, sounds and sparks. */
  readonly local?: LocalOptions<NoInfer<Action>, NoInfer<Params>, LocalAction>;
  /** Online, only pages with the server's `build` may join. The Vite plugin makes one from the game's source. */
  readonly build?: string;
  /** Runs once, with the assets loaded. Keep in a resource any parameter that systems need. */
  setup?(world: World<NoInfer<Action>>, params: NoInfer<Params>): unknown;
  /** Plain data for the page to show. It must only read the world, which is the local part's if there is one. */
  view?(world: World<NoInfer<Action>>): View;
}

const OPTIONS =
  'params actions assets layers capacity tickRate maxCatchUp history saves players local build setup view systems stages hooks plugins';

/** How many components and resources had been declared when a game was: of two with one name, its own is the last of those. */
export const declaredBefore = new WeakMap<object, number>();

/** Declares a game. It holds no state, so any number of worlds can run it. */
export function defineGame<
  Action extends string = string,
  Params extends object = object,
  View = undefined,
  LocalAction extends string = never,
>(game: Game<Action, Params, View, LocalAction>): Game<Action, Params, View> {
  checkOptions('game', game, OPTIONS.split(' '));
  declaredBefore.set(game, definitions.length);
  return game as Game<Action, Params, View>;
}

/** A game with its parameters, defaults and plugins worked in. */
export interface ResolvedGame {
  readonly game: Game;
  readonly params: object;
  /** Each after those that it needs, and without those that only the local part has. */
  readonly plugins: readonly Plugin[];
  /** There if the game is in two parts. */
  readonly players: Required<PlayerOptions> | undefined;
  readonly actions: Readonly<Record<string, Binding>>;
  readonly assets: Readonly<Record<string, AssetSource>>;
  readonly capacity: number;
  readonly tickRate: number;
  readonly maxCatchUp: number;
  readonly historyMegabytes: number;
}

export const isInTwoParts = (game: Game): boolean => !!(game.players ?? game.local);

/** The plugins of both parts of a game, which may have some twice. They do not depend on its parameters. */
export function pluginsOf(game: Game): Plugin[] {
  return [...sharedPluginsOf(game), ...resolvePlugins(game.local?.plugins ?? [])];
}

function sharedPluginsOf(game: Game): Plugin[] {
  if (process.env.NODE_ENV !== 'production' && (typeof game !== 'object' || game === null)) {
    throw usageError(`The game is ${describe(game)}. Give what defineGame() returned; check the import.`);
  }
  return resolvePlugins([corePlugin, ...(game.plugins ?? [])]);
}

export function resolveGame(game: Game, givenParams: object = {}): ResolvedGame {
  const plugins = sharedPluginsOf(game);
  const all = pluginsOf(game);
  const defaults = Object.assign({}, ...all.map((plugin) => plugin.params), game.params) as object;
  const params = resolveParams(defaults, givenParams);
  const derive = <T extends object | number>(value?: FromParams<object, T>): T | undefined =>
    typeof value === 'function' ? value(params) : value;
  const merge = <T>(records: (Readonly<Record<string, T>> | undefined)[]): Record<string, T> =>
    Object.fromEntries(records.flatMap((record) => Object.entries(record ?? {})));
  const { history, saves = {} } = game;
  checkOptions('saves', saves, ['name', 'version', 'migrate']);
  wholeNumber('saves.version', saves.version ?? 1, Number.MAX_SAFE_INTEGER);
  return {
    game,
    params,
    plugins,
    players: isInTwoParts(game) ? resolvePlayers(game.players ?? {}, plugins) : undefined,
    actions: merge([...plugins.map((plugin) => plugin.actions), game.actions]),
    assets: merge([...all.map((plugin) => plugin.assets), derive(game.assets)]),
    capacity: wholeNumber('capacity', derive(game.capacity) ?? 65_536, MAX_CAPACITY),
    tickRate: wholeNumber('tickRate', game.tickRate ?? 60, 1000),
    maxCatchUp: wholeNumber('maxCatchUp', game.maxCatchUp ?? 5, 1000),
    historyMegabytes: wholeNumber(
      'history.megabytes',
      typeof history === 'object' ? history?.megabytes : 64,
      16_384,
    ),
  };
}

function resolvePlayers(options: PlayerOptions, plugins: readonly Plugin[]): Required<PlayerOptions> {
  checkOptions('players', options, ['min', 'max', 'values', 'commands']);
  const misplaced = plugins.findLast(({ side }) => side === 'local');
  if (misplaced) {
    throw usageError(
      `${misplaced.name}() works with one viewer's devices or data, which the rules must not. Move it to \`local.plugins\`.`,
    );
  }
  const { min = 1, max = Math.max(min, 4), values = [], commands = [] } = options;
  wholeNumber('players.min', min, wholeNumber('players.max', max, MAX_PLAYERS));
  return { min, max, values, commands };
}

export function wholeNumber(option: string, value: number, max: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw usageError(`The game's \`${option}\` is ${describe(value)}. Give a whole number from 1 to ${max}.`);
}

function resolveParams(defaults: object, given: object): object {
  const params: Record<string, unknown> = { ...defaults };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(params, name)) throw unknownName('parameter', name, Object.keys(params));
    if (value === undefined) continue;
    if (params[name] != null && typeof value !== typeof params[name]) {
      throw usageError(
        `The parameter "${name}" is ${describe(value)}. Give a ${typeof params[name]}, like its default.`,
      );
    }
    params[name] = value;
  }
  return copyData(params, 'params');
}
