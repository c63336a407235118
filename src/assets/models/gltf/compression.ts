import type { Accessor, GLTF } from '@gltf-transform/core';
import { messageOf } from '../../../errors';
import { allInOrder } from '../../files/all-in-order';
import { fetchDecoder } from '../decoders/fetch-decoder';
import { checkLimit } from '../limits';
import { damaged, extensionOf, item } from './fields';
import type { GltfFile } from './gltf-file';

const MESHOPT = ['KHR_meshopt_compression', 'EXT_meshopt_compression'];
const MESHOPT_MODES = ['ATTRIBUTES', 'TRIANGLES', 'INDICES'];
const MESHOPT_FILTERS = ['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'];

interface MeshoptView extends GLTF.IBufferView {
  readonly count: number;
  readonly mode: string;
  readonly filter?: string;
}

interface DracoPrimitive {
  readonly bufferView: number;
  readonly attributes: Record<string, number>;
}

/** Where a buffer view's compressed bytes are, unless the file has them plain too. */
export function meshoptOf(json: GLTF.IGLTF, view: GLTF.IBufferView): MeshoptView | undefined {
  const name = MESHOPT.find((each) => extensionOf(view, each));
  const isNeeded =
    name && (json.extensionsRequired?.includes(name) || !item(json.buffers, view.buffer, 'buffer').uri);
  return isNeeded ? extensionOf(view, name) : undefined;
}

/** `length` is the one that the buffer view states. */
export async function decodeMeshopt(
  bytes: Uint8Array,
  { count, byteStride = 0, mode, filter = 'NONE' }: MeshoptView,
  length: number,
): Promise<Uint8Array> {
  const fault = (what: string): Error => damaged(`its Meshopt data is damaged (${what})`);
  const fitsMode =
    mode === 'ATTRIBUTES'
      ? byteStride > 0 && byteStride <= 256 && byteStride % 4 === 0
      : [2, 4].includes(byteStride) && (mode === 'INDICES' || count % 3 === 0);
  if (!MESHOPT_MODES.includes(mode) || !MESHOPT_FILTERS.includes(filter))
    throw fault(`it has the unknown mode or filter ${mode}, ${filter}`);
  if (!fitsMode || !Number.isInteger(count) || count < 0 || count * byteStride > length)
    throw fault('its count or stride is wrong');
  checkLimit('numbers in its accessors', length / 4);
  const decoder = await fetchDecoder(
    'Meshopt',
    import('meshoptimizer/decoder').then(({ MeshoptDecoder }) =>
      MeshoptDecoder.ready.then(() => MeshoptDecoder),
    ),
  );
  const decoded = new Uint8Array(length);
  try {
    decoder.decodeGltfBuffer(decoded, count, byteStride, bytes, mode, filter);
  } catch (error) {
    throw fault(messageOf(error));
  }
  return decoded;
}

/** Fills the accessors of those primitives that have their data only in Draco's form. */
export async function decodeDraco(
  file: GltfFile,
  primitives: readonly GLTF.IMeshPrimitive[],
  accessors: Accessor[],
): Promise<void> {
  const packed = primitives.flatMap((primitive) => {
    const draco = extensionOf<DracoPrimitive>(primitive, 'KHR_draco_mesh_compression');
    const { bufferView } = item(file.json.accessors, primitive.attributes.POSITION, 'accessor');
    return draco && bufferView === undefined ? [{ primitive, draco }] : [];
  });
  if (!packed.length) return;
  const decode = await fetchDecoder(
    'Draco',
    import('../decoders/draco').then(({ startDraco }) => startDraco()),
  );
  const views = await allInOrder(packed.map(({ draco }) => file.bufferView(draco.bufferView)));
  let numbers = 0;
  packed.forEach(({ primitive, draco }, i) => {
    const names = Object.keys(draco.attributes).filter((name) => name in primitive.attributes);
    const filled = names.map((name) => item(accessors, primitive.attributes[name], 'accessor'));
    const { indices, attributes } = decode(
      views[i],
      filled.map((accessor, j) => ({
        id: draco.attributes[names[j]],
        componentType: accessor.getComponentType(),
        size: accessor.getElementSize(),
      })),
    );
    // The accessors' counts, which have been checked, need not be true of what was decoded.
    for (const { length } of [indices, ...attributes])
      checkLimit('numbers in its meshes', (numbers += length));
    filled.forEach((accessor, j) => accessor.setArray(attributes[j] as Float32Array<ArrayBuffer>));
    // Draco always gives a list of triangles, and each primitive its own.
    primitive.indices = accessors.push(filled[0].clone().setType('SCALAR').setArray(indices)) - 1;
    primitive.mode = 4;
  });
}
