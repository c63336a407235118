// What an uploaded replay may hold. Playing it proves only that its input leads to its end.
import { isEqualData } from '../ecs/plain-data';
import { describe } from '../errors';
import type { Recording } from '../frame/recording';
import type { Seed } from '../math/random';
import { commandAllowance } from '../net/host/guest';
import type { Allowance } from '../net/limits';
import { type Game, resolveGame } from '../simulation/game';
import { COMMANDS_PER_SECOND } from '../simulation/local/local-player';

/** Far above what hands can do. One tick cannot be interrupted, so these bound its time. */
const [MAX_EVENTS_IN_TICK, MAX_POINTERS] = [4096, 64];

/** What `verifyReplay` asks of a run. */
export interface ReplayRules<Params extends object = object> {
  /** The seed that the run must have had, as for a daily challenge. By default, any. */
  readonly seed?: Seed;
  /** What `world.isOnline` must have been, for rules in which that changes a score. By default, either. */
  readonly online?: boolean;
  /** The game's parameters that it must have had. Those that are left out must be the defaults. */
  readonly params?: Partial<Params>;
  /** The game's own messages that its page sends. Any other would be an event forged by the player, and is refused. */
  readonly messages?: readonly { readonly name: string }[];
  /** Allows what `storage()` and `saveSlots()` read from the browser. Set it only if no score depends on that. */
  readonly trustsStorage?: boolean;
  /** Of play; 3,600 by default. */
  readonly maxGameSeconds?: number;
}

/** The reason to refuse it, if there is one. */
export function findForgery(game: Game, recording: Recording, rules: ReplayRules): string | undefined {
  const { maxGameSeconds = 3600, seed = recording.seed, messages = [], trustsStorage } = rules;
  const { params, tickRate, plugins } = resolveGame(game, rules.params);
  if (recording.base)
    return 'it begins at a saved state, which anybody could have written. Give a run from the start.';
  if (recording.edits?.length)
    return 'it holds an edit from the inspector, which no input could have made. Give a run without one.';
  if (recording.end > maxGameSeconds * tickRate)
    return `it lasts over the limit of ${maxGameSeconds} seconds.`;
  if (recording.seed !== seed)
    return `it has the seed ${describe(recording.seed)}, and must have ${describe(seed)}.`;
  if (rules.online !== undefined && rules.online !== !!recording.online)
    return rules.online
      ? 'it is not of an online match, and must be.'
      : 'it is of an online match, and must not be.';
  const differs = (key: string): boolean =>
    key in recording.params && !isEqualData(recording.params[key as never], params[key as never]);
  const other = Object.keys(game.params ?? {}).find((key) => differs(key) || !(key in recording.params));
  if (other) return `its parameter "${other}" is not the one that is asked for.`;

  const sent = new Set(recording.events.flatMap((event) => (event.type === 'message' ? event.name : [])));
  for (const { readsStorage, name, params: own = {}, messages: heard = [] } of trustsStorage ? [] : plugins) {
    if (!readsStorage || !(Object.keys(own).some(differs) || heard.some((message) => sent.has(message.name))))
      continue;
    return `it holds what ${name}() read from the browser, which a player can edit. If no score depends on that, give \`trustsStorage: true\`.`;
  }
  for (const { name } of [...messages, ...plugins.flatMap((plugin) => plugin.messages ?? [])])
    sent.delete(name);
  if (sent.size)
    return `it holds the message ${describe([...sent][0])}. If the page sends that, list it in \`messages\`.`;
  return findImpossibleInput(recording, tickRate);
}

function findImpossibleInput({ events, ticks }: Recording, tickRate: number): string | undefined {
  const pointers = new Set<number>();
  const commands: Allowance[] = [];
  for (const [i, event] of events.entries()) {
    if (ticks[i] === ticks[i - MAX_EVENTS_IN_TICK])
      return `it holds over ${MAX_EVENTS_IN_TICK} events in one tick.`;
    if (event.type === 'pointerGone') pointers.delete(event.id);
    if (event.type === 'pointer' && pointers.add(event.id).size > MAX_POINTERS)
      return `it holds over ${MAX_POINTERS} pointers at once.`;
    if ((event.type === 'pad' || event.type === 'action') && Math.abs(event.value) > 1)
      return 'it holds a control that is pushed further than one can be.';
    if (event.type !== 'command') continue;
    commands[event.player] ??= commandAllowance(0);
    if (!commands[event.player].take(1, (ticks[i] * 1000) / tickRate))
      return `it holds over ${COMMANDS_PER_SECOND} commands a second from one player.`;
  }
  return undefined;
}
