// All work on pixels happens here: reading them back, scaling, converting and encoding.
import { expose, transfer } from 'comlink';
import type { Size } from '../../frame/media';
import type { PicturePacket } from '../packet';
import { Easel } from './easel';
import { type FrameCodec, type FrameCodecSettings, browserCodec, pngCodec, rawCodec } from './frame-codecs';

const packets: PicturePacket[] = [];
let easel: Easel;
let codec: FrameCodec;
let frames = 0;

function takePackets(): PicturePacket[] {
  const buffers = packets.map(({ data }) => data.buffer);
  return transfer(packets.splice(0), buffers);
}

const service = {
  open(size: Size, fps: number, settings: FrameCodecSettings): void {
    easel = new Easel(size);
    if (settings.type === 'browser') codec = browserCodec(easel, fps, packets, settings.config);
    else if (settings.type === 'png') codec = pngCodec(easel, fps, packets);
    else codec = rawCodec(easel, fps, packets, settings.type);
  },

  async add(picture: ImageBitmap | undefined, count: number): Promise<PicturePacket[]> {
    if (picture) easel.show(picture);
    for (let i = 0; i < count; i++) await codec.encode(frames++);
    return takePackets();
  },

  async flush(): Promise<PicturePacket[]> {
    await codec.flush?.();
    return takePackets();
  },

  sleep: (milliseconds: number) => new Promise<void>((resolve) => setTimeout(resolve, milliseconds)),
};

export type PictureService = typeof service;

expose(service);
