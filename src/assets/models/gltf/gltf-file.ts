import { Accessor, GLB_BUFFER, type GLTF, type JSONDocument, MathUtils, PlatformIO } from '@gltf-transform/core';
import { describe, messageOf } from '../../../errors';
import { checkLimit } from '../limits';
import { type ModelFiles, allInOrder, isWebAddress, portablePath } from '../model-files';

const EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_lights_punctual',
  'KHR_materials_emissive_strength',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_texture_transform',
];

/** A file that has one of these without requiring it also has the plain data, and loses nothing. */
const REDUNDANT_EXTENSIONS = /_compression$|_basisu$|_xmp/;

export function damaged(fault: string): Error {
  return new Error(`${fault}. Export it again, or check it with the Khronos glTF validator.`);
}

/** Follows one of the file's references by number. */
export function item<T>(list: readonly T[] | undefined, index: number | undefined, what: string): T {
  if (Number.isInteger(index) && list?.[index!]) return list[index!];
  throw damaged(`it refers to ${what} ${describe(index)}, which it does not have`);
}

export function extensionOf<T>(owner: { extensions?: Record<string, unknown> }, name: string): T | undefined {
  return owner.extensions?.[name] as T | undefined;
}

/** One of the file's lists of numbers, or its default. */
export function numbers<T extends readonly number[]>(given: unknown, otherwise: T, what: string): T {
  if (given === undefined) return otherwise;
  const fits = Array.isArray(given) && given.length >= otherwise.length && given.every(Number.isFinite);
  if (fits) return given.slice(0, otherwise.length) as unknown as T;
  throw damaged(`a ${what} in it is not ${otherwise.length === 1 ? 'a number' : `${otherwise.length} numbers`}`);
}

export function number(given: unknown, otherwise: number, what: string): number {
  return numbers([given ?? otherwise], [otherwise], what)[0];
}

/** Hands the library one file. Those that it refers to are fetched later, and only if they are needed. */
class SingleFileIO extends PlatformIO {
  constructor(private readonly bytes: Uint8Array) {
    super();
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    // The library needs it aligned, and trusts its buffer to end where it does.
    return new Uint8Array(uri === 'model' ? this.bytes : []);
  }

  protected resolve = (): string => 'sibling';
  protected dirname = (): string => '';
}

/** A glTF file's description and its binary data. */
export class GltfFile {
  private accessors: Accessor[] = [];
  private readonly floats = new Map<number, Float32Array>();
  readonly json: GLTF.IGLTF;

  private constructor(
    private readonly document: JSONDocument,
    readonly files: ModelFiles,
  ) {
    this.json = document.json;
  }

  static async open(bytes: Uint8Array, files: ModelFiles): Promise<GltfFile> {
    checkHeader(bytes);
    const io = new SingleFileIO(bytes);
    const document = await io.readAsJSON('model').catch((cause: unknown) => {
      throw damaged(`it is not valid glTF (${messageOf(cause)})`);
    });
    checkSupport(document.json, files);
    const file = new GltfFile(document, files);
    await file.decodeAccessors(io);
    return file;
  }

  /** The bytes behind a buffer's or an image's `uri`. */
  async resource(uri: string | undefined): Promise<Uint8Array> {
    const embedded = this.document.resources[uri ?? GLB_BUFFER];
    if (embedded?.length) return embedded;
    if (!uri) throw damaged('one of its buffers has no data');
    return this.files.read(pathOf(uri));
  }

  async bufferView(index: number): Promise<Uint8Array> {
    const { buffer, byteOffset = 0, byteLength } = item(this.json.bufferViews, index, 'buffer view');
    const { uri } = item(this.json.buffers, buffer, 'buffer');
    const bytes = await this.resource(uri);
    if (byteOffset >= 0 && byteLength >= 0 && byteOffset + byteLength <= bytes.length)
      return bytes.subarray(byteOffset, byteOffset + byteLength);
    throw damaged(
      `its buffer ${uri?.startsWith('__') ? buffer : (uri ?? buffer)} is cut short: it has ${bytes.length} bytes, ` +
        `and buffer view ${index} ends at ${byteOffset + byteLength}`,
    );
  }

  /** An accessor's numbers, `size` to an element, which must be one of `sizes`. They are shared: change none. */
  read(index: number | undefined, use: string, ...sizes: number[]): { values: Float32Array; size: number } {
    const accessor = this.accessor(index, use, sizes);
    let values = this.floats.get(index!);
    if (!values) {
      this.floats.set(index!, (values = new Float32Array(accessor.getArray()!)));
      const type = accessor.getComponentType();
      if (accessor.getNormalized())
        for (let i = 0; i < values.length; i++) values[i] = MathUtils.decodeNormalizedInt(values[i], type);
    }
    return { values, size: accessor.getElementSize() };
  }

  indices(index: number): ArrayLike<number> {
    return this.accessor(index, 'indices', [1]).getArray()!;
  }

  private accessor(index: number | undefined, use: string, sizes: number[]): Accessor {
    const accessor = item(this.accessors, index, 'accessor');
    if (sizes.includes(accessor.getElementSize())) return accessor;
    throw damaged(`its accessor ${index} is a ${accessor.getType()}, which cannot hold ${use}`);
  }

  private async decodeAccessors(io: PlatformIO): Promise<void> {
    const { accessors = [], bufferViews = [] } = this.json;
    const used = new Set<number>();
    let total = 0;
    accessors.forEach((accessor, index) => {
      const size = Accessor.getElementSize(accessor.type);
      const checkRange = (view: number, offset: number, count: number, bytes: number): void => {
        const { byteLength, byteStride = bytes } = item(bufferViews, view, 'buffer view');
        used.add(view);
        if (!(offset >= 0 && byteStride >= bytes && offset + (count - 1) * byteStride + bytes <= byteLength))
          throw damaged(`its accessor ${index} does not fit in buffer view ${view}`);
      };
      const { bufferView, byteOffset = 0, count, sparse } = accessor;
      if (![count, sparse?.count ?? 0].every((n) => Number.isInteger(n) && n >= 0 && n <= count))
        throw damaged(`its accessor ${index} has a wrong count`);
      checkLimit('numbers in its accessors', (total += count * size));
      const bytes = size * Accessor.getComponentSize(accessor.componentType);
      if (bufferView !== undefined) checkRange(bufferView, byteOffset, count, bytes);
      if (!sparse) return;
      const { indices, values } = sparse;
      // Left out, the library would take these offsets from the accessor itself.
      const indexBytes = Accessor.getComponentSize(indices.componentType);
      checkRange(indices.bufferView, (indices.byteOffset ??= 0), sparse.count, indexBytes);
      checkRange(values.bufferView, (values.byteOffset ??= 0), sparse.count, bytes);
    });

    // Each view becomes a buffer of its own, so that the library meets only data that has been checked.
    const views = await allInOrder(bufferViews.map(async (_, i) => (used.has(i) ? this.bufferView(i) : new Uint8Array())));
    const decoded = await io.readJSON({
      resources: Object.fromEntries(views.map((bytes, i) => [`view${i}`, bytes as Uint8Array<ArrayBuffer>])),
      json: {
        asset: { version: '2.0' },
        accessors,
        buffers: views.map(({ length }, i) => ({ uri: `view${i}`, byteLength: length })),
        bufferViews: views.map(({ length }, i) => ({ buffer: i, byteLength: length, byteStride: bufferViews[i].byteStride })),
      },
    });
    this.accessors = decoded.getRoot().listAccessors();
  }
}

/** Some exporters escape their file names, as they should, and some do not. */
export function pathOf(uri: string): string {
  if (isWebAddress(uri)) return uri;
  try {
    return portablePath(decodeURIComponent(uri));
  } catch {
    return portablePath(uri);
  }
}

function unsupportedVersion(version: unknown): Error {
  return new Error(`it is glTF ${version}, and only 2.0 can be read. Export or convert it to glTF 2.0.`);
}

function checkHeader(bytes: Uint8Array): void {
  if (bytes[0] !== 'g'.charCodeAt(0)) return;
  if (bytes.length < 20) throw damaged('it is cut short within its header');
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, length] = [4, 8].map((at) => header.getUint32(at, true));
  if (version !== 2) throw unsupportedVersion(version);
  if (length > bytes.length) throw damaged(`it is cut short: it has ${bytes.length} of its ${length} bytes`);
}

function checkSupport({ asset, extensionsRequired = [], extensionsUsed = [] }: GLTF.IGLTF, files: ModelFiles): void {
  if (!asset?.version) throw new Error('it is JSON, but not glTF: it has no asset.version. Export it as glTF 2.0.');
  if (!/^2(\.|$)/.test(asset.version)) throw unsupportedVersion(asset.version);
  const lacking = extensionsRequired.filter((name) => !EXTENSIONS.includes(name));
  if (lacking.length) {
    throw new Error(
      `it requires the glTF extension ${lacking.join(' and ')}, which Tandem lacks. Export it again without that.`,
    );
  }
  for (const name of extensionsUsed) {
    if (!EXTENSIONS.includes(name) && !REDUNDANT_EXTENSIONS.test(name))
      files.warn(`It is shown without the glTF extension ${name}, which Tandem lacks.`);
  }
}
