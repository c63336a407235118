import type { Packet, PicturePacket, SoundPacket } from '../packet';
import { MAX_BYTES_IN_MEMORY, type PacketSink } from './video-file';

/** A key frame and the frames that depend on it. */
interface Group {
  readonly time: number;
  readonly pictures: PicturePacket[];
  bytes: number;
}

/** Keeps the last seconds of encoded video, and as much before them as it takes to begin with a key frame. */
export class RollingBuffer implements PacketSink {
  private readonly groups: Group[] = [];
  private readonly sounds: SoundPacket[] = [];
  private pictureConfig: VideoDecoderConfig | undefined;
  private soundConfig: AudioDecoderConfig | undefined;
  private end = 0;
  bytes = 0;

  constructor(private readonly wanted: number) {}

  get seconds(): number {
    return this.end - (this.groups[0]?.time ?? 0);
  }

  add(pictures: readonly PicturePacket[], newSounds: readonly SoundPacket[]): void {
    const { groups, sounds } = this;
    for (const picture of pictures) {
      this.pictureConfig ??= picture.config;
      if (picture.key) groups.push({ time: picture.time, pictures: [], bytes: 0 });
      groups.at(-1)!.pictures.push(picture);
      groups.at(-1)!.bytes += picture.data.length;
      this.bytes += picture.data.length;
      this.end = Math.max(this.end, picture.time + picture.duration);
    }
    for (const sound of newSounds) {
      this.soundConfig ??= sound.config;
      sounds.push(sound);
    }
    while (groups[1] && (groups[1].time <= this.end - this.wanted || this.bytes > MAX_BYTES_IN_MEMORY))
      this.bytes -= groups.shift()!.bytes;
    while (sounds.length && sounds[0].time + sounds[0].duration <= groups[0]?.time) sounds.shift();
  }

  /** What it holds, with the picture beginning at 0. The first packet of sound may begin before that. */
  copy(): [PicturePacket[], SoundPacket[]] {
    const start = this.groups[0]?.time ?? 0;
    const fromZero = <Config>(packets: Packet<Config>[], config?: Config): Packet<Config>[] =>
      packets.map((packet) => ({ ...packet, config, time: packet.time - start }));
    const pictures = this.groups.flatMap((group) => group.pictures);
    return [fromZero(pictures, this.pictureConfig), fromZero(this.sounds, this.soundConfig)];
  }
}
