import { CountingHasher, hashParts } from '../ecs/part-hashes';
import { hashData } from '../ecs/plain-data';
import type { InputEvent } from '../frame/input';
import { type Recording, type RecordingNews, record } from '../frame/recording';
import { ENGINE_VERSION } from '../frame/version';
import { partitionPoint } from '../math/search';
import { memoize } from '../math/memoize';
import { identityOf } from './identity';
import type { Simulation } from './simulation';

const CHECK_SECONDS = 4;
/** The words that may be hashed for each tick: about a hundredth of the cost of moving that much state. */
const CHECK_WORK_PER_TICK = 2000;
/** About 100 MB, or nine hours of a mouse that never rests. */
const MAX_LOG_WORDS = 30_000_000;
const WORDS_PER_EVENT = 16;

/** Steps a simulation, and keeps what it takes to repeat the run. */
export class Recorder {
  readonly recording: Recording;
  private checkInterval = 0;
  private words = 0;
  private untold = 0;
  /** The tick after which there is input that the page has not been told of. */
  private toldUpTo = Infinity;

  /** Begins at the present state, or goes on with a recording. A replay holds a `snapshot` whole, so that is not hashed. */
  constructor(
    readonly simulation: Simulation,
    from: 'present' | 'snapshot' | Recording = 'present',
  ) {
    const { world, options, game } = simulation;
    this.recording =
      typeof from === 'object'
        ? from
        : {
            engine: ENGINE_VERSION,
            identity: identityOf(simulation),
            seed: options.seed,
            params: game.params,
            viewport: options.viewport,
            tickRate: game.tickRate,
            ...(world.isOnline && { online: true }),
            start: world.tick,
            end: world.tick,
            events: [],
            ticks: [],
            checks: [],
            parts: [],
            game: fingerprintGame(simulation),
            assets: {},
          };
    if (from === 'present') this.check();
    else if (from === 'snapshot') this.checkInterval = CHECK_SECONDS * world.tickRate;
  }

  /** Whether the log should begin again from a snapshot, to bound its memory. */
  get isFull(): boolean {
    return this.words > MAX_LOG_WORDS;
  }

  step(input: readonly InputEvent[]): void {
    const { simulation, recording } = this;
    if (simulation.failure) throw simulation.failure;
    record(recording, simulation.world.tick, 1, input);
    if (simulation.game.players) this.toldUpTo = Math.min(this.toldUpTo, simulation.world.tick);
    for (const event of input) {
      this.words += WORDS_PER_EVENT;
      if (event.type === 'message')
        this.words += (hashData(event.payload, '', new CountingHasher()) as CountingHasher).count;
    }
    simulation.step(input);
    if (recording.end >= (recording.checks.at(-1)?.tick ?? recording.start) + this.checkInterval)
      this.check();
  }

  /** Adds the present state's hashes, if it is the recording's last and has none yet. */
  check(): void {
    const { simulation, recording } = this;
    const { world } = simulation;
    Object.assign(recording.assets, fingerprintAssets(simulation));
    if (simulation.failure || world.tick !== recording.end || recording.checks.at(-1)?.tick === world.tick)
      return;
    const { hashes, work } = hashParts(world, recording.parts);
    recording.checks.push({ tick: world.tick, hashes });
    this.checkInterval = Math.max(CHECK_SECONDS * world.tickRate, work / CHECK_WORK_PER_TICK);
    this.words += hashes.length + WORDS_PER_EVENT * 2;
    this.untold++;
  }

  takeNews(): RecordingNews | undefined {
    const { checks, parts, assets, events, ticks, end } = this.recording;
    const { untold, toldUpTo: after } = this;
    this.untold = 0;
    this.toldUpTo = Infinity;
    if (!untold && after === Infinity) return undefined;
    const news = { checks: untold ? checks.slice(-untold) : [], parts, assets };
    if (after === Infinity) return news;
    const first = partitionPoint(ticks, (tick) => tick <= after);
    return { ...news, input: { after, end, events: events.slice(first), ticks: ticks.slice(first) } };
  }
}

/** `code` also differs between two builds of the same source, so it explains a divergence and never proves one. */
export const fingerprintGame = memoize(({ game, world, systems }: Simulation): Record<string, number> => {
  const hash = (value: unknown): number => hashData(JSON.stringify(value), '').words()[0];
  return {
    actions: hash([...world.declaredActions]),
    systems: hash(systems.map(({ name }) => name)),
    code: hash([game.game.setup, ...systems.map(({ run }) => run)].map(String)),
  };
});

export function fingerprintAssets({ world, library }: Simulation): Record<string, number> {
  const loaded = world.assets.declared.filter(([, source]) => library.has(source));
  return Object.fromEntries(loaded.map(([name, source]) => [name, library.peek(source)!.fingerprint]));
}
