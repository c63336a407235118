import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
import createDecoderModule, { type Draco } from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { damaged } from '../gltf/fields';
import { checkLimit } from '../limits';
import { bytesOfDataUrl } from './data-url';

/** By glTF's componentType. */
const TYPES = {
  5120: ['DT_INT8', Int8Array],
  5121: ['DT_UINT8', Uint8Array],
  5122: ['DT_INT16', Int16Array],
  5123: ['DT_UINT16', Uint16Array],
  5125: ['DT_UINT32', Uint32Array],
  5126: ['DT_FLOAT32', Float32Array],
} as const;

/** An attribute to take from a mesh: its id there, and the layout that its accessor states. */
export interface DracoAttribute {
  readonly id: number;
  readonly componentType: number;
  readonly size: number;
}

export interface DracoMesh {
  readonly indices: Uint32Array<ArrayBuffer>;
  readonly attributes: InstanceType<(typeof TYPES)[keyof typeof TYPES][1]>[];
}

/** Each model gets a decoder of its own, since WebAssembly never gives memory back. */
export async function startDraco(): Promise<(bytes: Uint8Array, wanted: DracoAttribute[]) => DracoMesh> {
  const draco = await createDecoderModule({ wasmBinary: bytesOfDataUrl(wasm) });
  return (bytes, wanted) => decode(draco, bytes, wanted);
}

function decode(draco: Draco, bytes: Uint8Array, wanted: DracoAttribute[]): DracoMesh {
  const fault = (what: string): Error => damaged(`one of its Draco meshes is damaged (${what})`);
  const copyOut = (length: number, write: (pointer: number) => boolean): ArrayBuffer => {
    const pointer = draco._malloc(length);
    if (!pointer || !write(pointer)) throw fault('its values cannot be read');
    const copy = draco.HEAPU8.buffer.slice(pointer, pointer + length);
    draco._free(pointer);
    return copy;
  };
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  let status;
  try {
    status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
  } catch {
    throw fault('the decoder gave up');
  }
  if (!status.ok()) throw fault(status.error_msg().replace(/\.$/, ''));
  const [points, corners] = [mesh.num_points(), mesh.num_faces() * 3];
  checkLimit(
    'numbers in its meshes',
    wanted.reduce((sum, { size }) => sum + size * points, corners),
  );
  const indices = new Uint32Array(
    copyOut(corners * 4, (pointer) => decoder.GetTrianglesUInt32Array(mesh, corners * 4, pointer)),
  );
  const attributes = wanted.map(({ id, componentType, size }) => {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (!attribute.ptr || attribute.num_components() !== size)
      throw fault(`it has no attribute ${id} of ${size} numbers`);
    const [type, Values] = TYPES[componentType as keyof typeof TYPES];
    const length = points * size * Values.BYTES_PER_ELEMENT;
    return new Values(
      copyOut(length, (pointer) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type], length, pointer),
      ),
    );
  });
  draco.destroy(mesh);
  draco.destroy(decoder);
  return { indices, attributes };
}
