import {
  AppendOnlyStreamTarget,
  BufferTarget,
  EncodedAudioPacketSource,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  type Target,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny';
import type { Settings } from '../options';
import type { Codecs, Container, Packet } from '../packet';
import type { Destination } from './destination';

/** Seconds. Below the distance of key frames, so that each of those begins a fragment. */
const MIN_FRAGMENT = 0.5;

/** MP4 or WebM. In a stream it is a row of fragments, each of which plays as soon as it is written. */
export async function movieContainer(
  { format, fps }: Settings,
  codecs: Codecs,
  destination: Destination,
): Promise<Container> {
  const { inMemory } = destination;
  // WebM goes back to write its length and its index.
  const seeks = format === 'webm' && destination.seekable;
  const target = inMemory ? new BufferTarget() : streamTarget(destination, seeks);
  const output = new Output({
    target,
    format:
      format === 'mp4'
        ? new Mp4OutputFormat({
            fastStart: inMemory ? 'in-memory' : 'fragmented',
            minimumFragmentDuration: MIN_FRAGMENT,
          })
        : new WebMOutputFormat({ appendOnly: !inMemory && !seeks, minimumClusterDuration: MIN_FRAGMENT }),
  });
  const pictures = new EncodedVideoPacketSource(codecs.picture as VideoCodec);
  const sound = codecs.sound && new EncodedAudioPacketSource(codecs.sound);
  output.addVideoTrack(pictures, { frameRate: fps });
  if (sound) output.addAudioTrack(sound);
  await output.start();
  const convert = ({ data, key, time, duration }: Packet): EncodedPacket =>
    new EncodedPacket(data, key ? 'key' : 'delta', time, duration);
  return {
    addPicture: (packet) => pictures.add(convert(packet), packet.config && { decoderConfig: packet.config }),
    addSound: async (packet) =>
      sound?.add(convert(packet), packet.config && { decoderConfig: packet.config }),
    async finish() {
      await output.finalize();
      if (target instanceof BufferTarget) await destination.write(new Uint8Array(target.buffer!));
    },
  };
}

function streamTarget(destination: Destination, seeks: boolean): Target {
  return seeks
    ? new StreamTarget(
        new WritableStream({ write: ({ data, position }) => destination.write(data, position) }),
      )
    : new AppendOnlyStreamTarget(
        new WritableStream({ write: (data) => destination.write(data as Uint8Array<ArrayBuffer>) }),
      );
}
