import { setImmediate } from 'node:timers/promises';
import { TandemError, checkOptions } from '../errors';
import { type FileBytes, refusal } from '../formats/container';
import { decodeReplay } from '../formats/replay-file';
import type { Seed } from '../math/random';
import type { Game } from '../simulation/game';
import { openRecording } from '../simulation/history/open-recording';
import { Result } from '../systems/core/players/results';
import type { World } from '../systems/core/world';
import { type ReplayRules, findForgery } from './forgery';
import { createNodeHost } from './node-host';

/** The server's other work gets a turn this often. */
const SLICE_MS = 4;
const MEGABYTE = 0x100000;

/** The options of `verifyReplay`. */
export interface VerifyOptions<Params extends object = object> extends ReplayRules<Params> {
  /** Of the file, unpacked; 8 by default, which is over half an hour of a mouse that never rests. */
  readonly maxMegabytes?: number;
  /** That verifying may take; 10 by default. */
  readonly timeout?: number;
  /** The folder that relative asset URLs count from; the working directory by default. */
  readonly root?: string;
}

/** What a replay came to when it was played again. */
export interface VerifiedReplay<Value> {
  readonly seed: Seed;
  readonly ticks: number;
  /** How many seats were ever taken, in a game with players. */
  readonly players: number;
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
  const known = [
    'seed',
    'params',
    'online',
    'messages',
    'trustsStorage',
    'maxMegabytes',
    'maxGameSeconds',
    'timeout',
    'root',
    'read',
  ];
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
    const { size: players } = new Set(
      recording.events.flatMap((event) => (event.type === 'join' ? event.player : [])),
    );
    return {
      seed: recording.seed,
      ticks: recording.end,
      players,
      results,
      value: options.read?.(world) as Value,
    };
  } finally {
    world.dispose();
  }
}
