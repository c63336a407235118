import type { AssetHost, AssetLibrary } from '../../assets/library';
import { refusal } from '../../formats/container';
import { decodeState } from '../../formats/save-file';
import type { Recording } from '../../frame/recording';
import { FIRST_ENGINE_VERSION } from '../../frame/version';
import { identitiesOfReplay, upgradeRecording } from '../first-version';
import { type Game, resolveGame } from '../game';
import { identityOf, whyForeign } from '../identity';
import { Recorder } from '../recorder';
import { adoptState } from '../saves/adopt-state';
import { Simulation, localPartOf } from '../simulation';
import { restoreTo, snapshotOf } from '../state';
import { repeatEdits } from './edits';
import { Timeline } from './timeline';

export interface OpenOptions {
  readonly host: AssetHost | AssetLibrary;
  now(): number;
  /** Leaves out the game's local part. */
  readonly headless?: boolean;
  /** Sees the simulation before its setup. */
  prepare?(simulation: Simulation): void;
}

/** A new simulation at the start of a recording, which may come from another version of the game. */
export async function openRecording(
  game: Game,
  recording: Recording,
  options: OpenOptions,
): Promise<Timeline> {
  const { seed, viewport, online, base } = recording;
  const params = fitParams(game, recording.params);
  const Local = options.headless ? undefined : await localPartOf(game);
  const simulation = new Simulation(game, { seed, params, viewport, online, host: options.host }, Local);
  if (recording.engine === FIRST_ENGINE_VERSION) upgradeRecording(simulation, recording);
  const { identity } = recording;
  const [file, own] = identity
    ? [identity, identityOf(simulation)]
    : identitiesOfReplay(simulation, recording);
  const reason = whyForeign(file, own);
  if (reason) throw refusal('replay', `${reason} Open it there.`);
  options.prepare?.(simulation);
  // Also before a base state, since plugins take in their options during setup.
  await simulation.start();
  if (base) {
    const { outbox } = simulation.shown;
    outbox.sounds.length = outbox.messages.length = 0;
    restoreTo(
      simulation,
      await adoptState(simulation, decodeState(base, recording.start), { lenient: true }),
    );
  }
  const timeline = new Timeline(new Recorder(simulation, recording), options.now, snapshotOf(simulation));
  timeline.keeping = true;
  repeatEdits(simulation.world, recording.edits);
  timeline.verify();
  return timeline;
}

/** Those of another version's parameters that this game can take. */
export function fitParams(game: Game, params: object): object {
  // What follows from the parameters is left out, since it may not work with their defaults.
  const defaults: Record<string, unknown> = { ...resolveGame({ ...game, assets: {}, capacity: 1 }).params };
  const fits = ([name, value]: [string, unknown]): boolean =>
    Object.hasOwn(defaults, name) && (defaults[name] == null || typeof value === typeof defaults[name]);
  return Object.fromEntries(Object.entries(params).filter(fits));
}
