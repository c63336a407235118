import { usageError } from '../../errors';
import { captureError } from '../errors';
import type { Settings } from '../options';
import type { Codecs, PictureCodec, PictureEncoder, SoundCodec, SoundEncoder } from '../packet';
import { PictureWorker } from '../picture-worker';
import { BrowserSound, canEncodeSound } from './browser-sound';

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

export interface Encoders {
  readonly codecs: Codecs;
  readonly picture: PictureEncoder;
  readonly sound?: SoundEncoder;
  readonly worker: PictureWorker;
}

/** The browser encodes what it can, and ffmpeg the rest. All of it is released when the signal aborts. */
export async function openEncoders(settings: Settings, signal: AbortSignal): Promise<Encoders> {
  const { format, encoder, width, height, fps } = settings;
  if (encoder === 'ffmpeg' && format !== 'mp4' && format !== 'gif')
    throw usageError(`ffmpeg makes MP4 and GIF, but not "${format}". Leave \`encoder\` out.`);
  if (encoder === 'webcodecs' && format === 'gif')
    throw usageError('Only ffmpeg makes GIFs. Leave `encoder` out.');
  const core = encoder === 'webcodecs' || format === 'webm' ? undefined : settings.ffmpeg;
  if (!core && (encoder === 'ffmpeg' || format === 'gif'))
    throw usageError(`This ${format.toUpperCase()} needs ffmpeg: ${FFMPEG_REMEDY}.`);

  const native = encoder === 'ffmpeg' ? undefined : await findBrowserCodec(settings);
  if (!native && !core && format !== 'png-zip') {
    const remedy = format === 'mp4' ? `Try another size or format: 'webm', or ${FFMPEG_REMEDY}` : 'Try MP4';
    throw captureError(
      `This browser cannot encode ${format.toUpperCase()} at ${width}×${height} and ${fps} frames a second. ${remedy}.` +
        (isSecureContext ? '' : ' Browsers offer their encoders only to pages on HTTPS or localhost.'),
    );
  }
  const nativeSound = settings.sound ? await findSoundCodec(settings, !!core) : undefined;
  const needsAac = settings.sound && !nativeSound;
  if (needsAac && !core) {
    throw captureError(
      `This browser cannot encode sound. Give sound: false, or make an MP4 and ${FFMPEG_REMEDY}.`,
    );
  }

  const worker = new PictureWorker(signal);
  const needsFrames = !native && format !== 'png-zip';
  const ffmpeg =
    needsFrames || needsAac ? (await import('./ffmpeg')).openFfmpeg(core!, settings, signal) : undefined;
  if (!needsFrames)
    await worker.open(settings, fps, native ? { type: 'browser', ...native } : { type: 'png' });
  const picture = native?.codec ?? (format === 'png-zip' ? 'png' : format === 'gif' ? 'gif' : 'avc');
  return {
    worker,
    codecs: { picture, sound: needsAac ? 'aac' : nativeSound },
    picture: needsFrames ? await ffmpeg!.pictures(worker) : worker,
    sound: needsAac ? ffmpeg!.sound() : nativeSound && (await BrowserSound.open(nativeSound, signal)),
  };
}

async function findBrowserCodec(
  settings: Settings,
): Promise<{ codec: PictureCodec; config: VideoEncoderConfig } | undefined> {
  if (typeof VideoEncoder === 'undefined') return undefined;
  const { width, height, fps, bitrate } = settings;
  for (const [codec, name] of candidates(settings)) {
    const config = { codec: name, width, height, bitrate, framerate: fps };
    if ((await VideoEncoder.isConfigSupported(config)).supported) return { codec, config };
  }
  return undefined;
}

function candidates({ format, width, height, fps }: Settings): [PictureCodec, string][] {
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
async function findSoundCodec(
  { format, encoder }: Settings,
  hasFfmpeg: boolean,
): Promise<SoundCodec | undefined> {
  if (encoder === 'ffmpeg') return undefined;
  if (format === 'mp4' && (await canEncodeSound('aac'))) return 'aac';
  return !hasFfmpeg && (await canEncodeSound('opus')) ? 'opus' : undefined;
}
