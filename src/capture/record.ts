import { onAbort, unlessAborted } from '../app/abort';
import type { App } from '../app/app';
import { tell } from '../app/session/outlets';
import type { Session } from '../app/session/session';
import type { TandemError } from '../errors';
import { Destination } from './containers/destination';
import { RollingBuffer } from './containers/rolling-buffer';
import { VideoFile } from './containers/video-file';
import { openEncoders } from './encoders/open';
import { captureError } from './errors';
import { LiveFeed } from './live-feed';
import { ENCODING_OPTIONS, checkCall, checkValues, chooseSettings } from './options';
import type { EncodingOptions, Video, VideoOptions } from './options';

interface LiveOptions {
  /** Hears of what ends the recording early. By default that is logged. */
  readonly onError?: (error: TandemError) => void;
}

/** The options of `record`. */
export interface RecordOptions extends VideoOptions, LiveOptions {
  /** Whether time in a hidden tab is a still picture (the default), or is left out. */
  readonly whenHidden?: 'hold' | 'skip';
}

/** The options of `keepRecent`. */
export interface KeepOptions extends EncodingOptions, LiveOptions {
  /** 30 by default. */
  readonly seconds?: number;
  /** Only the time in which this holds is kept, so that a menu does not push the play out. */
  readonly when?: () => boolean;
}

/** A recording that is under way. */
export interface Recorder {
  readonly seconds: number;
  /** Pictures that wait for the encoder, and those that it had no room for. */
  readonly waiting: number;
  readonly dropped: number;
  /** Resolves after `stop`, a fault or the game's `destroy`. Only `cancel` rejects it. */
  readonly ended: Promise<Video>;
  /** Ends the recording, and resolves once the file is finished. */
  stop(): Promise<Video>;
  /** Throws the recording away, and aborts its stream. */
  cancel(): void;
}

/** The last seconds of play, which `keepRecent` holds. */
export interface RecentVideo {
  /** How much it holds. */
  readonly seconds: number;
  readonly bytes: number;
  /** Makes a file of that. It works while the game goes on, and after it has failed or ended. With `ffmpeg`, an MP4
   * whose sound was kept as Opus gets AAC, which more players take. */
  save(options?: Pick<VideoOptions, 'to' | 'ffmpeg'>): Promise<Video>;
  /** Releases the encoders. */
  stop(): void;
}

/** Records the canvas and the game's sound, from the moment of the call. It resolves once the encoders are ready. */
export async function record(app: App, options: RecordOptions = {}): Promise<Recorder> {
  const session = checkCall('record', app, options, [...ENCODING_OPTIONS, 'to', 'whenHidden', 'onError']);
  const settings = chooseSettings(options, app.canvas, 'live');
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const fault = findFault(session);
  if (fault) throw fault;
  const feed = new LiveFeed(session, {
    ...{ signal, fps: settings.fps, sound: settings.sound },
    skips: () => document.hidden && options.whenHidden === 'skip',
    fault: () => findFault(session),
  });
  let destination: Destination | undefined;
  const { encoders, file } = await opening(session, lifetime, async () => {
    const encoders = await openEncoders(settings, signal);
    destination = await Destination.open(options.to, session.parts.timeout);
    onAbort(signal, () => destination?.abort(signal.reason));
    return { encoders, file: await VideoFile.open(settings, encoders.codecs, destination) };
  });
  const finish = async (): Promise<Video> => {
    const error = await feed.encodeTo(encoders, file);
    signal.throwIfAborted();
    const video = await unlessAborted(file.finish(error), signal);
    destination = undefined;
    lifetime.abort();
    if (video.error) report(options, video.error);
    return video;
  };
  const ended = finish();
  ended.catch(() => {});
  return {
    ended,
    get seconds() {
      return feed.seconds;
    },
    get waiting() {
      return feed.shots.length;
    },
    get dropped() {
      return feed.shots.dropped;
    },
    stop() {
      feed.stop(feed.stopped ? undefined : findFault(session));
      return ended;
    },
    cancel: () => lifetime.abort(new DOMException('The recording was cancelled.', 'AbortError')),
  };
}

/** Keeps the last seconds of play as encoded video. Time in which the game stands still is left out. */
export async function keepRecent(app: App, options: KeepOptions = {}): Promise<RecentVideo> {
  const session = checkCall('keepRecent', app, options, [...ENCODING_OPTIONS, 'seconds', 'when', 'onError']);
  const settings = chooseSettings(options, app.canvas, 'live');
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const buffer = new RollingBuffer(options.seconds ?? 30);
  const hides = (): boolean => !!options.when && !options.when();
  const feed = new LiveFeed(session, {
    ...{ signal, fps: settings.fps, sound: settings.sound, hides },
    skips: () => document.hidden || session.paused || !!session.error || isContextLost(session) || hides(),
  });
  const encoders = await opening(session, lifetime, () => openEncoders(settings, signal));
  void feed.encodeTo(encoders, buffer).then((error) => {
    lifetime.abort();
    if (error) report(options, error);
  });
  return {
    get seconds() {
      return buffer.seconds;
    },
    get bytes() {
      return buffer.bytes;
    },
    async save(where = {}) {
      checkValues('save', where, ['to', 'ffmpeg']);
      const error = await feed.flush();
      const [pictures, kept] = buffer.copy();
      let [codecs, sounds] = [encoders.codecs, kept];
      if (where.ffmpeg && settings.format === 'mp4' && codecs.sound === 'opus') {
        sounds = await (await import('./encoders/opus-to-aac')).opusToAac(kept, where.ffmpeg, settings);
        codecs = { ...codecs, sound: 'aac' };
      }
      const file = await VideoFile.open(settings, codecs, await Destination.open(where.to));
      return file.add(pictures, sounds).then(
        () => file.finish(error),
        (failure: TandemError) => file.finish(failure),
      );
    },
    stop: () => feed.stop(),
  };
}

/** Releases what `open` has made if it fails, or if the game is destroyed meanwhile. */
async function opening<T>(session: Session, lifetime: AbortController, open: () => Promise<T>): Promise<T> {
  try {
    return await unlessAborted(open(), session.parts.signal);
  } catch (error) {
    lifetime.abort(error);
    throw error;
  }
}

const isContextLost = ({ parts }: Session): boolean => parts.graphics.device.gl.isContextLost();

function findFault(session: Session): TandemError | undefined {
  const { error } = session;
  if (error) return captureError(`The recording ends because the game has stopped. ${error.message}`, error);
  if (!isContextLost(session)) return undefined;
  return captureError(
    "The recording ends because the browser took the game's WebGL context away. Record again when the " +
      'picture is back, or make the whole run with renderVideo().',
  );
}

function report({ onError }: LiveOptions, error: TandemError): void {
  tell(onError ?? console.error, error);
}
