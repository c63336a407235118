import { onAbort, whileWanted } from '../app/abort';
import type { App } from '../app/app';
import { tell } from '../app/session/outlets';
import { currentRecording } from '../app/history/replays';
import type { Session } from '../app/session/session';
import { TandemError, usageError } from '../errors';
import type { FileBytes } from '../formats/container';
import { decodeReplay } from '../formats/replay-file';
import { backingSize } from '../frame/camera';
import type { Frame } from '../frame/frame';
import type { Size } from '../frame/media';
import type { Recording } from '../frame/recording';
import { Destination } from './containers/destination';
import { VideoFile } from './containers/video-file';
import { Cuts } from './cuts';
import { openEncoders } from './encoders/open';
import { explain } from './errors';
import { Film } from './film';
import { Mixer } from './mixer';
import { ENCODING_OPTIONS, type Video, type VideoOptions, checkCall, chooseSettings } from './options';
import { ReplayStage, viewportsOf } from './replay-stage';

/** Ticks. A moment this close to a tick is that tick. */
const ROUNDING = 1e-6;

/** How far `renderVideo` has come. */
export interface RenderProgress {
  readonly frame: number;
  readonly frames: number;
  /** From 0 to 1, which it reaches when the file is finished. */
  readonly fraction: number;
  /** An estimate; undefined until there is one. */
  readonly secondsLeft: number | undefined;
}

/** The options of `renderVideo`. */
export interface RenderOptions extends VideoOptions {
  /** A replay file. By default, the run so far. */
  readonly replay?: FileBytes;
  /** Ticks: the first frame shows `start`, and the video is over when `end` would be shown. */
  readonly start?: number;
  readonly end?: number;
  /** Stretches of ticks to leave out, such as pauses. Each is the first tick that is missing, and the first that is not. */
  readonly skip?: readonly (readonly [from: number, to: number])[];
  /** Game time over video time: 0.25 is slow motion. */
  readonly speed?: number;
  /** Is told how far the video has come. */
  readonly onProgress?: (progress: RenderProgress) => void;
  /** Aborting it cancels the video, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** What `renderVideo` rejects with once it has begun. */
export interface RenderError extends TandemError {
  /** The file as far as it got. */
  readonly video?: Video;
}

interface Stretch {
  readonly recording: Recording;
  readonly start: number;
  readonly end: number;
  readonly cuts: Cuts;
}

/** Makes a video from a replay, off screen, with every frame exactly once. The game plays on meanwhile. */
export async function renderVideo(app: App, options: RenderOptions = {}): Promise<Video> {
  const session = checkCall('renderVideo', app, options, [
    ...ENCODING_OPTIONS,
    ...(['to', 'replay', 'start', 'end', 'skip', 'speed', 'onProgress', 'signal'] as const),
  ]);
  return whileWanted([session.parts.signal, options.signal], async (signal) => {
    const stretch = await findStretch(session, options);
    const settings = chooseSettings(options, sizeAt(stretch.recording, stretch.start), 'replay');
    const stage = new ReplayStage(session.parts, stretch.recording, settings, signal);
    const [first, encoders] = await Promise.all([stage.open(stretch.start), openEncoders(settings, signal)]);
    const destination = await Destination.open(options.to);
    // This does nothing to a stream that has been closed.
    onAbort(signal, () => destination.abort(signal.reason));
    const file = await VideoFile.open(settings, encoders.codecs, destination);
    const mixer = encoders.sound && new Mixer(stage.clips, session.parts.speaker.maxVoices);
    const film = new Film(settings.fps, encoders, mixer, file, signal);

    const error = await renderFrames(stage, first, film, stretch, options).catch((cause: unknown) =>
      explain(cause, 'The video could not be drawn', 'Try a smaller size.'),
    );
    const failure = await film.flush(true);
    signal.throwIfAborted();
    const video = await file.finish(error ?? failure);
    if (video.error) {
      const { code, message, system, tick } = video.error;
      throw Object.assign(new TandemError(code, message, { cause: video.error }), { system, tick, video });
    }
    tell(options.onProgress, { frame: video.frames, frames: video.frames, fraction: 1, secondsLeft: 0 });
    return video;
  });
}

function sizeAt(recording: Recording, tick: number): Size {
  const [width, height] = backingSize(viewportsOf(recording)(tick));
  return { width, height };
}

async function findStretch(session: Session, options: RenderOptions): Promise<Stretch> {
  const recording = await (options.replay ? decodeReplay(options.replay) : currentRecording(session));
  // The log also holds a tick that hangs or threw, and those after a place that the game was taken back to.
  const present =
    options.replay || session.link.driver ? recording.end : Math.min(recording.end, session.link.tick);
  const { start = recording.start, end = present } = options;
  if (start >= recording.start && start < end && end <= recording.end) {
    const cuts = new Cuts(options.skip ?? [], start, end);
    if (cuts.offsetOf(end)) return { recording, start: cuts.shownFrom(start), end, cuts };
    throw usageError(`renderVideo()'s \`skip\` leaves none of the ticks ${start} to ${end}. Skip less.`);
  }
  throw usageError(
    recording.end > recording.start
      ? `renderVideo() got the ticks ${start} to ${end}. Give a \`start\` before the \`end\`, from ${recording.start} to ${recording.end}.`
      : 'There is nothing to make a video of, because no tick has run. Let the game play first.',
  );
}

async function renderFrames(
  stage: ReplayStage,
  first: Frame,
  film: Film,
  { recording, end, cuts }: Stretch,
  { speed = 1, onProgress }: RenderOptions,
): Promise<undefined> {
  const ticksPerSecond = recording.tickRate * speed;
  const ticksPerFrame = ticksPerSecond / film.fps;
  const frames = Math.max(1, Math.ceil(cuts.offsetOf(end) / ticksPerFrame - ROUNDING));
  const hear = ({ tick, sounds, loops, mix }: Frame): void => {
    const seconds = cuts.offsetOf(tick) / ticksPerSecond;
    film.mixer?.setMix(seconds, mix);
    film.mixer?.play(seconds, sounds);
    film.mixer?.reconcile(seconds, loops);
  };
  const step = async (): Promise<void> => {
    const next = cuts.shownFrom(stage.tick + 1);
    hear(await (next > stage.tick + 1 ? stage.jumpTo(next) : stage.step()));
  };
  hear(first);
  let encoding: Promise<void> | undefined;
  let began = 0;
  for (let frame = 0; frame < frames; frame++) {
    const moment = cuts.momentAt(frame * ticksPerFrame - ROUNDING) + ROUNDING;
    // Tick by tick, since poses blend only with the tick before, and shaders may keep state.
    while (stage.tick < Math.min(end, moment - ROUNDING)) await step();
    const picture = await stage.draw(Math.min(1, 1 - (stage.tick - moment)));
    // The next frame is drawn while this one is encoded, and no more than that.
    await encoding?.catch((error: unknown) => {
      picture.close();
      throw error;
    });
    (encoding = film.add(picture)).catch(() => {});
    // The first frame compiles shaders, and says nothing of the others.
    if (!frame) began = performance.now();
    const secondsLeft = frame ? ((performance.now() - began) / 1000 / frame) * (frames - frame) : undefined;
    tell(onProgress, { frame, frames, fraction: frame / frames, secondsLeft });
  }
  await encoding;
  while (cuts.shownFrom(stage.tick + 1) < end) await step();
  return undefined;
}
