import type { App } from '../app/app';
import { FUNCTION, type Rule, SIGNAL, oneOf } from '../app/option-rules';
import type { Session } from '../app/session/session';
import { type TandemError, checkOptions, describe, usageError } from '../errors';
import type { Size } from '../frame/media';

const FORMATS = ['mp4', 'webm', 'gif', 'png-zip'] as const;
const PRESETS = [
  'ultrafast',
  'superfast',
  'veryfast',
  'faster',
  'fast',
  'medium',
  'slow',
  'slower',
  'veryslow',
] as const;
const MAX_SIDE = 8192;
/** A GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const MAX_GIF_FPS = 50;
const GIF_DEFAULTS = { fps: 25, pixels: 480 * 270 };

/** The kinds of file that a recording can be. */
export type VideoFormat = (typeof FORMATS)[number];

/** Where the app hosts the two files of @ffmpeg/core. */
export interface FfmpegCore {
  readonly coreURL: string;
  readonly wasmURL: string;
}

/** The size of a video or a screenshot. */
export interface SizeOptions {
  /** Pixels. With only one, the other follows the game's shape. MP4 and WebM round down to even numbers. */
  readonly width?: number;
  readonly height?: number;
}

/** How a video is encoded. */
export interface EncodingOptions extends SizeOptions {
  /** 'mp4' by default. */
  readonly format?: VideoFormat;
  readonly fps?: number;
  /** True by default. */
  readonly sound?: boolean;
  /** By default the browser encodes what it can, and ffmpeg the rest. */
  readonly encoder?: 'auto' | 'webcodecs' | 'ffmpeg';
  /** Allows ffmpeg. Its files are fetched only when it is used. */
  readonly ffmpeg?: FfmpegCore;
  /** Bits a second, for the browser's encoder. */
  readonly bitrate?: number;
  /** x264's quality, from 1 (best) to 51; 20 by default. */
  readonly crf?: number;
  /** x264's speed; 'ultrafast' live and 'veryfast' from a replay. */
  readonly preset?: (typeof PRESETS)[number];
}

/** How a video is encoded, and where it goes. */
export interface VideoOptions extends EncodingOptions {
  /** Writes the file here as it is made, and closes it. Without this, the result has a `blob`. */
  readonly to?: WritableStream<Uint8Array<ArrayBuffer>> | FileSystemFileHandle;
}

export interface Settings extends Required<Omit<EncodingOptions, 'ffmpeg'>> {
  readonly ffmpeg?: FfmpegCore;
  readonly live: boolean;
}

/** A finished file. */
export interface Video extends Size {
  /** Absent when the file went `to` a stream, or an error left nothing to play. */
  readonly blob?: Blob;
  readonly format: VideoFormat;
  readonly fps: number;
  readonly frames: number;
  readonly seconds: number;
  /** What cut it short. The file plays up to there. */
  readonly error?: TandemError;
}

const between = (min: number, max: number, whole = false): Rule => [
  (value) => typeof value === 'number' && value >= min && value <= max && (!whole || value % 1 === 0),
  `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`,
];
const has = (value: unknown, key: string, type: string): boolean =>
  typeof (value as Record<string, unknown> | null)?.[key] === type;
const TICK: Rule = [Number.isInteger, 'a tick, which is a whole number'];

const RULES = {
  width: between(2, MAX_SIDE, true),
  height: between(2, MAX_SIDE, true),
  format: oneOf(FORMATS),
  fps: between(1, 240),
  sound: oneOf([true, false]),
  encoder: oneOf(['auto', 'webcodecs', 'ffmpeg']),
  ffmpeg: [
    (value) => ['coreURL', 'wasmURL'].every((key) => has(value, key, 'string') && (value as never)[key]),
    "{ coreURL, wasmURL }, imported from '@ffmpeg/core?url' and '@ffmpeg/core/wasm?url'",
  ],
  bitrate: between(10_000, 1e9),
  crf: between(1, 51),
  preset: oneOf(PRESETS),
  to: [
    (value) => has(value, 'createWritable', 'function') || (value as WritableStream | null)?.locked === false,
    'a file handle, or a WritableStream that nothing else is writing to',
  ],
  whenHidden: oneOf(['hold', 'skip']),
  seconds: between(0.1, 3600),
  replay: [(value) => typeof value === 'object' && !!value, "a replay file's bytes or Blob"],
  start: TICK,
  end: TICK,
  skip: [
    (value) =>
      Array.isArray(value) &&
      value.every((gap) => gap?.length === 2 && gap.every(Number.isInteger) && gap[0] <= gap[1]),
    'a list of [from, to], each a pair of ticks in order',
  ],
  speed: between(0.001, 1000),
  signal: SIGNAL,
  onProgress: FUNCTION,
  onError: FUNCTION,
  when: FUNCTION,
} satisfies Record<string, Rule>;

type Name = keyof typeof RULES;

export const ENCODING_OPTIONS: Name[] = [
  ...(['width', 'height', 'format', 'fps', 'sound'] as const),
  ...(['encoder', 'ffmpeg', 'bitrate', 'crf', 'preset'] as const),
];

/** Checks the arguments of one of the public functions, and returns the game's session. */
export function checkCall(what: string, app: App, options: object, names: Name[]): Session {
  if (!app?.session) throw usageError(`${what}() got ${describe(app)}. Give the app that start() returned.`);
  checkValues(what, options, names);
  app.session.parts.signal.throwIfAborted();
  return app.session;
}

export function checkValues(what: string, options: object, names: Name[]): void {
  if (typeof options !== 'object' || !options)
    throw usageError(`${what}()'s options are ${describe(options)}. Give an object.`);
  checkOptions(what, options, names);
  for (const [name, value] of Object.entries(options)) {
    const [holds, remedy] = RULES[name as Name];
    if (value !== undefined && !holds(value))
      throw usageError(`${what}()'s \`${name}\` is ${describe(value)}. Give ${remedy}.`);
  }
}

export function chooseSize({ width, height }: SizeOptions, game: Size, maxPixels = Infinity): Size {
  const fitting = Math.min(1, Math.sqrt(maxPixels / (game.width * game.height)));
  const scale = width ? width / game.width : height ? height / game.height : fitting;
  const side = (pixels: number): number => Math.max(2, Math.round(pixels * scale));
  const size = { width: width ?? side(game.width), height: height ?? side(game.height) };
  if (Math.max(size.width, size.height) <= MAX_SIDE) return size;
  throw usageError(
    `The picture would be ${size.width}×${size.height}, and a side may be ${MAX_SIDE} at most. Give a \`width\` and a \`height\`.`,
  );
}

export function chooseSettings(options: EncodingOptions, game: Size, source: 'live' | 'replay'): Settings {
  const live = source === 'live';
  const { format = 'mp4', encoder = 'auto', ffmpeg, crf = 20 } = options;
  const { fps = format === 'gif' ? GIF_DEFAULTS.fps : live ? 30 : 60 } = options;
  if (format === 'gif' && fps > MAX_GIF_FPS)
    throw usageError(`A GIF cannot play at ${fps} frames a second. Give an \`fps\` up to ${MAX_GIF_FPS}.`);
  const maxPixels = format === 'gif' ? GIF_DEFAULTS.pixels : live ? 1920 * 1080 : Infinity;
  let { width, height } = chooseSize(options, game, maxPixels);
  const isVideo = format === 'mp4' || format === 'webm';
  // Colour is stored once for each block of 2×2 pixels.
  if (isVideo) [width, height] = [width & ~1, height & ~1];
  return {
    ...{ format, encoder, ffmpeg, crf, fps, width, height, live },
    sound: isVideo && (options.sound ?? true),
    bitrate: Math.round(options.bitrate ?? Math.max(1e6, width * height * fps * 0.15)),
    preset: options.preset ?? (live ? 'ultrafast' : 'veryfast'),
  };
}
