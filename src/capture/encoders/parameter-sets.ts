import type { PicturePacket } from '../packet';

/** Offsets in an AVCDecoderConfigurationRecord. */
const LENGTH_SIZE = 4;
const SEQUENCE_SET_COUNT = 5;

function bytesOf(source: AllowSharedBufferSource): Uint8Array {
  return ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
}

/** A record's sequence and picture parameter sets, each after its length, as they would stand in a packet. */
function parameterSets(record: Uint8Array): number[] {
  const lengthBytes = (record[LENGTH_SIZE] & 3) + 1;
  const units: number[] = [];
  let at = SEQUENCE_SET_COUNT;
  for (const countMask of [0x1f, 0xff]) {
    for (let count = record[at++] & countMask; count > 0; count--) {
      const length = (record[at] << 8) | record[at + 1];
      units.push(...[0, 0, record[at], record[at + 1]].slice(-lengthBytes));
      units.push(...record.subarray(at + 2, (at += 2 + length)));
    }
  }
  return units;
}

/**
 * An MP4 track has the H.264 parameter sets of its first encoder. Once another encoder's differ, the returned
 * function puts those in front of each key frame.
 */
export function parameterSetInserter(): (packet: PicturePacket) => PicturePacket {
  let first: string | undefined;
  let current: number[] = [];
  let changed = false;
  return (packet) => {
    if (packet.config?.description) {
      current = parameterSets(bytesOf(packet.config.description));
      changed ||= (first ??= current.join()) !== current.join();
    }
    if (!changed || !packet.key) return packet;
    const data = new Uint8Array(current.length + packet.data.length);
    data.set(current);
    data.set(packet.data, current.length);
    return { ...packet, data };
  };
}
