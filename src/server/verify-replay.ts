import { setImmediate } from 'node:timers/promises';
import { isEqualData } from '../ecs/plain-data';
import { TandemError, checkOptions, describe } from '../errors';
import { type FileBytes, refusal } from '../formats/container';
import { decodeReplay } from '../formats/replay-file';
import type { InputEvent } from '../frame/input';
import type { Recording } from '../frame/recording';
import type { Seed } from '../math/random';
import { type Game, resolveGame } from '../simulation/game';
import { openRecording } from '../simulation/history/open-recording';
import { Result } from '../systems/core/players/results';
import type { World } from '../systems/core/world';
import { createNodeHost } from './node-host';

/** The server's other work gets a turn this often. */
const SLICE_MS = 4;
const MEGABYTE = 0x100000;

/** The options of `verifyReplay`. */
export interface VerifyOptions<Params extends object = object> {
  /** The seed that the run must have had, as for a daily challenge. By default, any. */
  readonly seed?: Seed;
  /** The game's parameters that it must have had. Those that are left out must be the defaults. */
  readonly params?: Partial<Params>;
  /** The game's own messages that its page sends. Any other would be an event forged by the player, and is refused. */
  readonly messages?: readonly { readonly name: string }[];
  /** Of the file, unpacked; 8 by default, which is over half an hour of a mouse that never rests. */
  readonly maxMegabytes?: number;
  /** Of play; 3,600 by default. */
  readonly maxGameSeconds?: number;
  /** That verifying may take; 10 by default. */
  readonly timeout?: number;
  /** The folder that relative asset URLs count from; the working directory by default. */
  readonly root?: string;
}

/** What a replay came to when it was played again. */
export interface VerifiedReplay<Value> {
  readonly seed: Seed;
  readonly ticks: number;
  /** All that the game gave to `reportResult`, in order. */
  readonly results: unknown[];
  /** What `read` returned. */
  readonly value: Value;
}

/**
 * Plays an uploaded replay from the game's setup, without drawing, so that its score is one that input really reaches.
 * `read` gets the last state. It rejects a file that is damaged, forged, foreign, too large or too slow, with the reason.
 */
export async function verifyReplay<Params extends object, Value = undefined>(
  game: Game<string, Params>,
  file: FileBytes,
  options: NoInfer<VerifyOptions<Params>> & { read?(world: World): Value } = {},
): Promise<VerifiedReplay<Value>> {
  const known = ['seed', 'params', 'messages', 'maxMegabytes', 'maxGameSeconds', 'timeout', 'root', 'read'];
  checkOptions('verifyReplay', options, known);
  const { maxMegabytes = 8, timeout = 10, root = process.cwd() } = options;
  const now = (): number => performance.now();
  const deadline = now() + timeout * 1000;
  const recording = await decodeReplay(file, maxMegabytes * MEGABYTE);
  const flaw = findForgery(game, recording, options);
  if (flaw) throw refusal('replay', flaw);

  // Hashes prove nothing here, since a forger can make them, and a great many would only waste the time.
  const checks = recording.checks.slice(-1);
  const timeline = await openRecording(
    game,
    { ...recording, checks },
    { host: createNodeHost(root, timeout), now, headless: true },
  );
  const { world } = timeline.recorder.simulation;
  const results: unknown[] = [];
  timeline.keeping = false;
  try {
    do {
      if (now() > deadline)
        throw new TandemError(
          'file',
          `The replay took over ${timeout} seconds to verify. Raise \`timeout\`, or give a shorter one.`,
        );
      const pause = now() + SLICE_MS;
      await timeline.playTo(recording.end, () => now() > pause);
      const { messages, sounds, teleported } = world.outbox;
      results.push(
        ...messages.splice(0).flatMap(({ name, payload }) => (name === Result.name ? [payload] : [])),
      );
      sounds.length = 0;
      teleported.clear();
      if (timeline.divergence) throw timeline.divergence;
      await setImmediate();
    } while (world.tick < recording.end);
    return { seed: recording.seed, ticks: recording.end, results, value: options.read?.(world) as Value };
  } finally {
    world.dispose();
  }
}

function findForgery(game: Game, recording: Recording, options: VerifyOptions): string | undefined {
  const { maxGameSeconds = 3600, seed = recording.seed, messages = [] } = options;
  const { params, tickRate, plugins } = resolveGame(game, options.params);
  if (recording.base)
    return 'it begins at a saved state, which anybody could have written. Give a run from the start.';
  if (recording.edits?.length)
    return 'it holds an edit from the inspector, which no input could have made. Give a run without one.';
  if (recording.end > maxGameSeconds * tickRate)
    return `it lasts over the limit of ${maxGameSeconds} seconds.`;
  if (recording.seed !== seed)
    return `it has the seed ${describe(recording.seed)}, and must have ${describe(seed)}.`;
  const other = Object.keys(game.params ?? {}).find(
    (key) => !isEqualData(recording.params[key as never], params[key as never]),
  );
  if (other) return `its parameter "${other}" is not the one that is asked for.`;

  const allowed = [...messages, ...plugins.flatMap((plugin) => plugin.messages ?? [])].map(
    ({ name }) => name,
  );
  const isForged = (event: InputEvent): boolean =>
    event.type === 'message'
      ? !allowed.includes(event.name)
      : event.type === 'pad' && Math.abs(event.value) > 1;
  const forged = recording.events.find(isForged);
  if (forged?.type === 'message')
    return `it holds the message ${describe(forged.name)}. If the page sends that, list it in \`messages\`.`;
  return forged && 'it holds a gamepad that is pushed further than one can be.';
}
