// All work on pixels happens here: reading them back, scaling, converting and encoding.
import { expose, transfer } from 'comlink';
import { messageOf } from '../../errors';
import type { Size } from '../../frame/media';
import type { PicturePacket } from '../packet';
import { browserCodec } from './browser-codec';
import { FrameBacklog } from './frame-backlog';
import { FrameCanvas } from './frame-canvas';
import {
  type BrowserCodecSettings,
  type FrameCodec,
  type FrameCodecSettings,
  type Track,
  pngCodec,
  rawCodec,
} from './frame-codecs';

const backlog = new FrameBacklog();
let canvas: FrameCanvas | undefined;
let track: Track;
let codec: FrameCodec;
let codecType: FrameCodecSettings['type'];
/** The first frame that the codec has not been given, and the first that the page has no packet of. */
let nextFrame = 0;
let firstOwed = 0;

function takePackets(): PicturePacket[] {
  const packets = track.packets.splice(0);
  for (const { time, duration } of packets)
    firstOwed = Math.max(firstOwed, Math.round((time + duration) * track.fps));
  backlog.dropBefore(firstOwed);
  return transfer(
    packets,
    packets.map(({ data }) => data.buffer),
  );
}

async function encodeBacklog(flush: boolean): Promise<PicturePacket[]> {
  try {
    for (; nextFrame < backlog.end; nextFrame++) await codec.encode(nextFrame, backlog.at(nextFrame));
    if (flush) await codec.flush?.();
  } catch (error) {
    if (codecType !== 'browser') throw error;
    // The name tells the page that another encoder may succeed.
    throw Object.assign(new Error(messageOf(error)), { name: 'EncodingError' });
  }
  return takePackets();
}

const service = {
  /** Encodes one frame, since browsers claim support that they do not have. */
  async probe(size: Size, fps: number, settings: BrowserCodecSettings): Promise<void> {
    const packets: PicturePacket[] = [];
    const trial = browserCodec({ size, fps, packets }, settings);
    try {
      await trial.encode(0, new Uint8Array(size.width * size.height * 1.5));
      await trial.flush?.();
    } finally {
      await trial.close?.();
    }
    if (!packets.length) throw new Error('it made nothing of a frame');
  },

  /** After `close`, the new codec begins with the frames that the last one did not finish. */
  open(size: Size, fps: number, settings: FrameCodecSettings): void {
    canvas ??= new FrameCanvas(size);
    track = { size, fps, packets: [] };
    codecType = settings.type;
    nextFrame = firstOwed;
    if (settings.type === 'browser') codec = browserCodec(track, settings);
    else codec = settings.type === 'png' ? pngCodec(track) : rawCodec(track);
  },

  async add(picture: ImageBitmap | undefined, count: number): Promise<PicturePacket[]> {
    if (picture) canvas!.show(picture);
    backlog.add(await canvas!.read(codecType === 'browser' ? 'yuv420p' : codecType), count);
    return encodeBacklog(false);
  },

  flush: () => encodeBacklog(true),

  /** Ends a codec that has failed, and returns what it had finished. */
  async close(): Promise<PicturePacket[]> {
    await codec.close?.();
    return takePackets();
  },

  sleep: (milliseconds: number) => new Promise<void>((resolve) => setTimeout(resolve, milliseconds)),
};

export type PictureService = typeof service;

expose(service);
