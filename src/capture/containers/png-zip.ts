import { Zip, ZipPassThrough } from 'fflate';
import { captureError } from '../errors';
import type { Container } from '../packet';
import type { Destination } from './destination';

/** A zip counts its files in 16 bits and its bytes in 32. */
const MAX_FILES = 65_535;
const MAX_BYTES = 4.2e9;

/** frame-00000.png and so on, stored as they are, since a PNG is already compressed. */
export function pngZipContainer(destination: Destination): Container {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk as Uint8Array<ArrayBuffer>);
  });
  const write = async (): Promise<void> => {
    for (const chunk of chunks.splice(0)) await destination.write(chunk);
  };
  let files = 0;
  let bytes = 0;
  return {
    async addPicture({ data }) {
      if (files === MAX_FILES || (bytes += data.length) > MAX_BYTES)
        throw captureError('A zip holds at most 65,535 frames and 4 GB. Make the sequence in several parts.');
      const file = new ZipPassThrough(`frame-${String(files++).padStart(5, '0')}.png`);
      zip.add(file);
      file.push(data, true);
      await write();
    },
    async finish() {
      zip.end();
      await write();
    },
  };
}
