import {
  Accessor,
  GLB_BUFFER,
  type GLTF,
  type JSONDocument,
  MathUtils,
  PlatformIO,
} from '@gltf-transform/core';
import { messageOf } from '../../../errors';
import { allInOrder } from '../../files/all-in-order';
import { isAddress, portablePath } from '../../files/paths';
import { checkLimit } from '../limits';
import type { ModelFiles } from '../model-files';
import { checkAccessors } from './check-accessors';
import { decodeDraco, decodeMeshopt, meshoptOf } from './compression';
import { damaged, item } from './fields';
import { FINISH_EXTENSIONS } from './finish';
import { SPECULAR_GLOSSINESS } from './specular-glossiness';

const EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_emissive_strength',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  SPECULAR_GLOSSINESS,
  ...FINISH_EXTENSIONS,
];

/** A file that has one of these without requiring it also has the plain data, and loses nothing. */
const REDUNDANT_EXTENSIONS = /_compression$|_xmp/;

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
  private readonly usedViews: Set<number>;
  readonly json: GLTF.IGLTF;

  private constructor(
    private readonly document: JSONDocument,
    readonly files: ModelFiles,
    private readonly io: PlatformIO,
  ) {
    this.json = document.json;
    this.usedViews = checkAccessors(this.json.accessors ?? [], this.json.bufferViews ?? []);
  }

  static async open(bytes: Uint8Array, files: ModelFiles): Promise<GltfFile> {
    checkHeader(bytes);
    const io = new SingleFileIO(bytes);
    const document = await io.readAsJSON('model').catch((cause: unknown) => {
      // Version 1 has objects where the library expects lists.
      const old = /"version"\s*:\s*"?(1[.\d]*)/.exec(new TextDecoder().decode(bytes));
      if (old && cause instanceof TypeError) throw unsupportedVersion(old[1]);
      throw damaged(`it is not valid glTF (${messageOf(cause)})`);
    });
    checkSupport(document.json, files);
    return new GltfFile(document, files, io);
  }

  /** The bytes behind a buffer's or an image's `uri`. */
  async resource(uri: string | undefined): Promise<Uint8Array> {
    const embedded = this.document.resources[uri ?? GLB_BUFFER];
    if (embedded?.length) return embedded;
    if (!uri) throw damaged('one of its buffers has no data');
    return this.files.read(pathOf(uri));
  }

  async bufferView(index: number): Promise<Uint8Array> {
    const view = item(this.json.bufferViews, index, 'buffer view');
    const packed = meshoptOf(this.json, view);
    const bytes = await this.range(packed ?? view, index);
    return packed ? decodeMeshopt(bytes, packed, view.byteLength) : bytes;
  }

  private async range(
    { buffer, byteOffset = 0, byteLength }: GLTF.IBufferView,
    index: number,
  ): Promise<Uint8Array> {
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

  /** Fetches the buffers, and unpacks these primitives. `read` and `indices` work only after this. */
  async decodeAccessors(primitives: readonly GLTF.IMeshPrimitive[]): Promise<void> {
    const { accessors = [], bufferViews = [] } = this.json;
    const unpacked = [...this.usedViews].reduce(
      (sum, i) => sum + (meshoptOf(this.json, bufferViews[i]) ? bufferViews[i].byteLength : 0),
      0,
    );
    checkLimit('numbers in its accessors', unpacked / 4);
    // Each view becomes a buffer of its own, so that the library meets only data that has been checked.
    const views = await allInOrder(
      bufferViews.map(async (_, i) => (this.usedViews.has(i) ? this.bufferView(i) : new Uint8Array())),
    );
    const decoded = await this.io.readJSON({
      resources: Object.fromEntries(views.map((bytes, i) => [`view${i}`, bytes as Uint8Array<ArrayBuffer>])),
      json: {
        asset: { version: '2.0' },
        accessors,
        buffers: views.map(({ length }, i) => ({ uri: `view${i}`, byteLength: length })),
        bufferViews: views.map(({ length }, i) => ({
          buffer: i,
          byteLength: length,
          byteStride: bufferViews[i].byteStride,
        })),
      },
    });
    this.accessors = decoded.getRoot().listAccessors();
    await decodeDraco(this, primitives, this.accessors);
  }
}

/** Some exporters escape their file names, as they should, and some do not. */
export function pathOf(uri: string): string {
  if (isAddress(uri)) return uri;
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

function checkSupport(
  { asset, extensionsRequired = [], extensionsUsed = [] }: GLTF.IGLTF,
  files: ModelFiles,
): void {
  if (!asset?.version)
    throw new Error('it is JSON, but not glTF: it has no asset.version. Export it as glTF 2.0.');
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
