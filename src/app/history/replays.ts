// Replay files on the page, which loads this when it is first needed.
import { type TandemError, checkOptions, messageOf } from '../../errors';
import { type FileBytes, refusal } from '../../formats/container';
import { copyRecording, decodeReplay, encodeReplay } from '../../formats/replay-file';
import { type Recording, addNews } from '../../frame/recording';
import type { Driver } from '../session/driver';
import { jump } from './jumps';
import { hideError } from '../overlays/panels';
import type { Playback } from '../session/playback';
import type { Session } from '../session/session';
import { checkSpeed } from './travel';

/** A worker that takes longer than this over the last hashes counts as hung, and the replay goes without them. */
const LAST_CHECK_WAIT_MS = 1000;

/** The options of `app.playReplay`. */
export interface PlayOptions {
  /** 1 by default. */
  readonly speed?: number;
  /** Shows its first frame, and waits for `resume`, `step` or `seek`. */
  readonly paused?: boolean;
}

/** The run so far. The page keeps it, so this also works when the worker hangs or is gone. */
export async function currentRecording(session: Session): Promise<Recording> {
  const checked = session.pump.exclusively(async () => {
    const news = await session.parts.client.call('check');
    if (news) addNews(session.link.recording, news);
    return copyRecording(session.link.recording);
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>(
    (resolve) => (timer = setTimeout(() => resolve(undefined), LAST_CHECK_WAIT_MS)),
  );
  const recording = await Promise.race([checked.catch(() => undefined), late]);
  clearTimeout(timer);
  return recording ?? copyRecording(session.link.recording);
}

export async function saveReplay(session: Session): Promise<Uint8Array<ArrayBuffer>> {
  return encodeReplay(await currentRecording(session));
}

export async function playReplay(
  session: Session,
  source: FileBytes | URL | string,
  options: PlayOptions,
): Promise<Playback> {
  checkOptions('playReplay', options, ['speed', 'paused']);
  let speed = checkSpeed(options.speed ?? 1);
  const isUrl = typeof source === 'string' || source instanceof URL;
  const recording = await decodeReplay(isUrl ? await fetchReplay(source, session) : source);
  let settle!: (error?: TandemError) => void;
  const ended = new Promise<void>(
    (resolve, reject) => (settle = (error) => (error ? reject(error) : resolve())),
  );
  // The error has also gone to `onError`.
  ended.catch(() => {});
  const playback = {
    ended,
    changes: [] as readonly string[],
    get speed(): number {
      return speed;
    },
    set speed(value) {
      speed = checkSpeed(value);
      session.updateClock();
    },
    takeOver: () =>
      jump(session, async () => void (session.link.driver === driver && session.setDriver(undefined))),
  };
  const driver: Driver = {
    playback,
    until: recording.end,
    get speed() {
      return speed;
    },
    hear() {},
    onReply({ frame }, _, divergence) {
      Object.assign(frame, { wantsPointerLock: false });
      if (!divergence) return;
      session.setPaused(true);
      settle(divergence);
    },
    onShown: (tick) => void (tick >= recording.end && settle()),
    end: settle,
  };
  await jump(session, async () => {
    playback.changes = await session.parts.client.call('open', recording);
    session.link.recording = recording;
    hideError(session.parts.options.canvas);
    session.setDriver(driver);
    session.setPaused(options.paused ?? false);
  });
  return playback;
}

async function fetchReplay(url: URL | string, { parts }: Session): Promise<Blob> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(Math.ceil(parts.timeout * 1000)) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.blob();
  } catch (error) {
    const remedy = 'Check the URL; a file on another origin needs CORS headers.';
    throw refusal('replay', `${String(url)} could not be fetched (${messageOf(error)}). ${remedy}`);
  }
}
