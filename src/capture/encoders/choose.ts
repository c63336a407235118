import { messageOf, usageError } from '../../errors';
import { captureError } from '../errors';
import type { Settings } from '../options';
import type { Codecs, PictureCodec, PictureEncoder, SoundCodec, SoundEncoder } from '../packet';
import { PictureWorker } from '../picture-worker';
import type { BrowserCodecSettings } from '../worker/frame-codecs';
import { BrowserSound, canEncodeSound } from './browser-sound';
import type { Ffmpeg } from './ffmpeg';
import { parameterSetInserter } from './parameter-sets';
import { type OpenPictures, PictureFallback } from './picture-fallback';
import { SoundFallback } from './sound-fallback';

/** H.264's levels: the number, and the most blocks of 16×16 pixels in a frame and in a second. */
const LEVELS = [
  [31, 3600, 108_000],
  [32, 5120, 216_000],
  [40, 8192, 245_760],
  [42, 8704, 522_240],
  [50, 22_080, 589_824],
  [51, 36_864, 983_040],
  [52, 36_864, 2_073_600],
  [60, 139_264, 4_177_920],
  [62, 139_264, 16_711_680],
];
const FFMPEG_REMEDY = 'install @ffmpeg/core and give the `ffmpeg` option';

/** Absent where ffmpeg is not allowed. */
type LoadFfmpeg = (() => Promise<Ffmpeg>) | undefined;

export interface Encoders {
  readonly codecs: Codecs;
  readonly picture: PictureEncoder;
  readonly sound?: SoundEncoder;
  readonly worker: PictureWorker;
}

/** The browser encodes what it can, and ffmpeg the rest. All of it is released when the signal aborts. */
export async function chooseEncoders(settings: Settings, signal: AbortSignal): Promise<Encoders> {
  const { format, encoder } = settings;
  if (encoder === 'ffmpeg' && format !== 'mp4' && format !== 'gif')
    throw usageError(`ffmpeg makes MP4 and GIF, but not "${format}". Leave \`encoder\` out.`);
  if (encoder === 'webcodecs' && format === 'gif')
    throw usageError('Only ffmpeg makes GIFs. Leave `encoder` out.');
  const core = encoder === 'webcodecs' || format === 'webm' ? undefined : settings.ffmpeg;
  if (!core && (encoder === 'ffmpeg' || format === 'gif'))
    throw usageError(`This ${format.toUpperCase()} needs ffmpeg: ${FFMPEG_REMEDY}.`);

  let loading: Promise<Ffmpeg> | undefined;
  const ffmpeg: LoadFfmpeg =
    core &&
    (() => (loading ??= import('./ffmpeg').then(({ openFfmpeg }) => openFfmpeg(core, settings, signal))));
  const worker = new PictureWorker(signal);
  const [picture, sound] = await Promise.all([
    openPictures(settings, worker, ffmpeg),
    settings.sound ? openSound(settings, signal, ffmpeg) : undefined,
  ]);
  if (settings.sound && !sound) {
    throw captureError(
      `This browser cannot encode sound. Give sound: false, or make an MP4 and ${FFMPEG_REMEDY}.`,
    );
  }
  const codecs = { picture: picture.codec, sound: sound?.codec };
  return { worker, codecs, picture: picture.encoder, sound: sound?.encoder };
}

async function openPictures(
  settings: Settings,
  worker: PictureWorker,
  ffmpeg: LoadFfmpeg,
): Promise<{ codec: PictureCodec; encoder: PictureEncoder }> {
  const { format, width, height, fps } = settings;
  if (format === 'png-zip') {
    await worker.open(settings, fps, { type: 'png' });
    return { codec: 'png', encoder: worker };
  }
  const byFfmpeg = ffmpeg && (async () => (await ffmpeg()).pictures(worker));
  const candidates = await claimedCodecs(settings);
  let failure: Error | undefined;
  for (const [i, candidate] of candidates.entries()) {
    failure = await worker.probe(settings, fps, candidate).then(
      () => undefined,
      (error: Error) => error,
    );
    // Without a cause, it is the worker that did not start.
    if (failure && !failure.cause) throw failure;
    if (failure) continue;
    const { codec } = candidate;
    const choices: OpenPictures[] = candidates
      .slice(i)
      .filter((other) => other.codec === codec)
      .map((other) => () => worker.open(settings, fps, other).then(() => worker));
    if (byFfmpeg) choices.push(byFfmpeg);
    const adapt = codec === 'avc' ? parameterSetInserter() : undefined;
    return { codec, encoder: new PictureFallback(await choices[0](), choices, worker, adapt) };
  }
  if (byFfmpeg) return { codec: format === 'gif' ? 'gif' : 'avc', encoder: await byFfmpeg() };
  const remedy = format === 'mp4' ? `Try another size or format: 'webm', or ${FFMPEG_REMEDY}` : 'Try MP4';
  throw captureError(
    `This browser cannot encode ${format.toUpperCase()} at ${width}×${height} and ${fps} frames a second` +
      `${failure ? ` (${messageOf(failure.cause)})` : ''}. ${remedy}.` +
      (isSecureContext ? '' : ' Browsers offer their encoders only to pages on HTTPS or localhost.'),
    failure,
  );
}

/** Those that the browser says it has, best first. A hardware encoder may fail where a software one does not. */
async function claimedCodecs(settings: Settings): Promise<BrowserCodecSettings[]> {
  if (settings.encoder === 'ffmpeg' || typeof VideoEncoder === 'undefined') return [];
  const { width, height, fps: framerate, bitrate } = settings;
  const all = (['no-preference', 'prefer-software'] as const).flatMap((hardwareAcceleration) =>
    codecStrings(settings).map(([codec, fullCodecString]): BrowserCodecSettings => ({
      ...{ type: 'browser', codec, fullCodecString, hardwareAcceleration, bitrate },
    })),
  );
  const answers = await Promise.all(
    all.map(({ fullCodecString: codec, hardwareAcceleration }) =>
      VideoEncoder.isConfigSupported({ codec, width, height, bitrate, framerate, hardwareAcceleration }),
    ),
  );
  return all.filter((_, i) => answers[i].supported);
}

function codecStrings({ format, width, height, fps }: Settings): [BrowserCodecSettings['codec'], string][] {
  const blocks = Math.ceil(width / 16) * Math.ceil(height / 16);
  const [level] = LEVELS.find(([, area, rate]) => blocks <= area && blocks * fps <= rate) ?? LEVELS.at(-1)!;
  // The profiles are High, Main and Constrained Baseline.
  if (format === 'mp4')
    return ['6400', '4d00', '42e0'].map((id) => ['avc', `avc1.${id}${level.toString(16)}`]);
  if (format !== 'webm') return [];
  return [
    ['vp9', `vp09.00.${level <= 42 ? 41 : level <= 52 ? 51 : 62}.08`],
    ['vp8', 'vp8'],
  ];
}

/** Opus in an MP4 is the last resort, since some players and editors refuse it. */
async function openSound(
  { format, encoder }: Settings,
  signal: AbortSignal,
  ffmpeg: LoadFfmpeg,
): Promise<{ codec: SoundCodec; encoder: SoundEncoder } | undefined> {
  const byFfmpeg = ffmpeg && (async () => (await ffmpeg()).sound());
  const codecs: SoundCodec[] = format === 'webm' ? ['opus'] : ffmpeg ? ['aac'] : ['aac', 'opus'];
  for (const codec of encoder === 'ffmpeg' ? [] : codecs) {
    if (await canEncodeSound(codec, signal))
      return { codec, encoder: new SoundFallback(() => new BrowserSound(codec, signal), byFfmpeg) };
  }
  return byFfmpeg && { codec: 'aac', encoder: await byFfmpeg() };
}
