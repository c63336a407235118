import { checkOptions, describe, usageError } from '../../errors';
import type { LoopPoints, SoundFile } from '../../frame/media';
import { type AssetOptions, type AssetSource, type FileSource, type LoadContext, fileAsset } from '../source';
import type { SoundHeader } from './bytes';
import { readSoundHeader } from './read-header';

/** Seconds. A loop end that was rounded up may lie this far past the end. */
const ROUNDING = 0.05;

/** What `world.assets.get` gives for an `audioFile`. */
export interface AudioFile {
  readonly media: number;
  /** Seconds, at a pitch of 1. It is the same in Node and in every browser. */
  readonly duration: number;
  /** The stretch that repeats when it loops. */
  readonly points: LoopPoints;
}

/** The options of `audioFile`. */
export interface AudioFileOptions extends AssetOptions {
  /** Seconds into the file. A loop plays from the file's start to `loopEnd`, and then again from `loopStart`. */
  readonly loopStart?: number;
  readonly loopEnd?: number;
  /** Decodes it as it plays, which suits long music. */
  readonly stream?: boolean;
  /** Seconds, in place of what the file says. With this, a stream plays while it downloads. */
  readonly duration?: number;
}

/** A sound whose duration the game knows. It serves wherever a `sound` does. */
export function audioFile(file: FileSource, options: AudioFileOptions = {}): AssetSource<'sound', AudioFile> {
  checkOptions('audioFile', options, ['lazy', 'loopStart', 'loopEnd', 'stream', 'duration']);
  for (const key of ['loopStart', 'loopEnd', 'duration'] as const) {
    const seconds = options[key] ?? 1;
    if (Number.isFinite(seconds) && (seconds > 0 || (key === 'loopStart' && seconds === 0))) continue;
    throw usageError(`audioFile()'s \`${key}\` is ${describe(seconds)}. Give a positive number of seconds.`);
  }
  const { stream, duration } = options;
  const add = async (context: LoadContext, header: SoundHeader, source: SoundFile): Promise<AudioFile> => ({
    duration: header.duration,
    points: choosePoints(header, options),
    media: await context.addSound(source),
  });
  const asset = fileAsset('sound', file, options, (bytes, context) =>
    add(context, duration ? { duration } : readSoundHeader(bytes), stream ? { stream: bytes } : bytes),
  );
  if (!stream || !duration || file instanceof Uint8Array) return asset;
  return { ...asset, load: (context) => add(context, { duration }, { stream: String(file) }) };
}

function choosePoints(header: SoundHeader, options: AudioFileOptions): LoopPoints {
  const { duration } = header;
  const isGiven = options.loopStart !== undefined || options.loopEnd !== undefined;
  const { loopStart = 0, loopEnd = duration } = isGiven ? options : header;
  if (loopStart < Math.min(loopEnd, duration) && loopEnd <= duration + ROUNDING)
    return [loopStart, Math.min(loopEnd, duration)];
  // An editor that cuts or resamples a file leaves its old tags in it.
  if (!isGiven) return [0, duration];
  throw new Error(
    `it lasts ${duration.toFixed(3)} s, so it cannot loop from ${loopStart} to ${+loopEnd.toFixed(3)}. ` +
      'Give `loopStart` and `loopEnd` in seconds, in order, within the file.',
  );
}
