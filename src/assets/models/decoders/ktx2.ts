import { type ImageRequest, type ImageSource, checkImageSize } from '../../../frame/media';
import { fetchDecoder } from './fetch-decoder';

const HEADER_BYTES = 80;
const LEVEL_ENTRY_BYTES = 24;
const DAMAGED = 'it is a damaged KTX2 file. Encode it again.';

/** A way to store a texture: the transcoder's number for it, and WebGL's for plain and for sRGB texels. */
interface Target {
  readonly basis: number;
  readonly formats: readonly [plain: number, srgb: number];
  readonly extensions: readonly [plain: string, srgb: string];
}

const target = (basis: number, plain: number, srgb: number, name: string, srgbName = name): Target => ({
  basis,
  formats: [plain, srgb],
  extensions: [name, srgbName],
});
const S3TC = ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'] as const;
const ASTC = target(10, 0x93b0, 0x93d0, 'WEBGL_compressed_texture_astc');
const BC7 = target(7, 0x8e8c, 0x8e8d, 'EXT_texture_compression_bptc');
const ETC_OPAQUE = target(0, 0x9274, 0x9275, 'WEBGL_compressed_texture_etc');
const ETC = target(1, 0x9278, 0x9279, 'WEBGL_compressed_texture_etc');
const BC1 = target(2, 0x83f0, 0x8c4c, ...S3TC);
const BC3 = target(3, 0x83f3, 0x8c4f, ...S3TC);
const RGBA = target(13, 0x8058, 0x8c43, '');

/** Turns a KTX2 file into the best format among a device's WebGL extensions. With no device, it only checks the header. */
export async function transcodeKtx2(
  bytes: Uint8Array,
  { content, mipmaps }: Omit<ImageRequest, 'source'>,
  available: readonly string[] | undefined,
): Promise<ImageSource> {
  const { width, height, levelCount } = readHeader(bytes);
  if (!available) return { type: 'levels', width, height, format: 0, extension: '', levels: [] };
  const basis = await fetchDecoder(
    'KTX2',
    import('./basis').then(({ startBasis }) => startBasis()),
  );
  const file = new basis.KTX2File(bytes);
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error(DAMAGED);
    const space = Number(content === 'surface');
    const [etc, s3tc] = file.getHasAlpha() ? [ETC, BC3] : [ETC_OPAQUE, BC1];
    // Each of the two encodings loses nothing in the format that it was derived from.
    const preferred = file.isUASTC() ? [ASTC, BC7, etc, s3tc] : [etc, BC7, s3tc, ASTC];
    // Blocks are 4 texels wide, and a GPU cannot make the mipmaps that a compressed texture lacks.
    const staysCompressed = width % 4 === 0 && height % 4 === 0 && (!mipmaps || levelCount > 1);
    const chosen =
      preferred.find(({ extensions }) => staysCompressed && available.includes(extensions[space])) ?? RGBA;
    const levels = Array.from({ length: mipmaps ? levelCount : 1 }, (_, level) => {
      const texels = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, chosen.basis));
      if (file.transcodeImage(texels, level, 0, 0, chosen.basis, 0, -1, -1)) return texels;
      throw new Error(DAMAGED);
    });
    const [format, extension] = [chosen.formats[space], chosen.extensions[space]];
    return { type: 'levels', width, height, format, extension, levels };
  } finally {
    file.close();
    file.delete();
  }
}

function readHeader(bytes: Uint8Array): { width: number; height: number; levelCount: number } {
  if (bytes.length < HEADER_BYTES) throw new Error(DAMAGED);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => view.getUint32(at, true);
  const [format, width, height, depth, layers, faces, levels] = [12, 20, 24, 28, 32, 36, 40].map(word);
  if (format) throw new Error('it is KTX2, but not Basis Universal. Encode it as ETC1S or UASTC.');
  if (depth || layers > 1 || faces > 1)
    throw new Error('it is a KTX2 array, volume or cube map. Encode it as one flat image.');
  checkImageSize({ width, height });
  const levelCount = levels || 1;
  if (!width || !height || levelCount > 32 - Math.clz32(Math.max(width, height))) throw new Error(DAMAGED);
  for (let level = 0; level < levelCount; level++) {
    const at = HEADER_BYTES + level * LEVEL_ENTRY_BYTES;
    if (at + LEVEL_ENTRY_BYTES > bytes.length || word(at) + word(at + 8) > bytes.length)
      throw new Error('it is a KTX2 file that is cut short. Encode it again.');
  }
  return { width, height, levelCount };
}
