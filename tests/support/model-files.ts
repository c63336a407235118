export const utf8 = (text) => new TextEncoder().encode(text);

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

export const dataUri = (bytes) =>
  `data:application/octet-stream;base64,${btoa(String.fromCharCode(...bytes))}`;

/** Writes a glTF file. `describe` returns its JSON, and is given functions that add binary data and return its number. */
export function gltfJson(describe) {
  const [bytes, bufferViews, accessors] = [[], [], []];
  const view = (array, more) => {
    while (bytes.length % 4) bytes.push(0);
    bufferViews.push({ buffer: 0, byteOffset: bytes.length, byteLength: array.byteLength, ...more });
    bytes.push(...new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    return bufferViews.length - 1;
  };
  const raw = (accessor) => accessors.push(accessor) - 1;
  const list = (size, values, more) => {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    return raw({
      bufferView: view(array),
      componentType,
      type: TYPES[size],
      count: array.length / size,
      ...more,
    });
  };
  /** A square that faces +z, from -half to half, with UVs from its top left. */
  const square = (half = 1, attributes = {}) => ({
    attributes: {
      POSITION: list(3, [-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0]),
      NORMAL: list(3, [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]),
      TEXCOORD_0: list(2, [0, 1, 1, 1, 1, 0, 0, 0]),
      ...attributes,
    },
    indices: list(1, new Uint8Array([0, 1, 2, 0, 2, 3])),
  });
  const json = describe({ list, view, raw, square });
  const buffers = bytes.length ? [{ uri: dataUri(bytes), byteLength: bytes.length }] : [];
  return { asset: { version: '2.0' }, nodes: [{ mesh: 0 }], buffers, bufferViews, accessors, ...json };
}

export const gltf = (describe) => utf8(JSON.stringify(gltfJson(describe)));

export const bufferOf = (json) =>
  Uint8Array.from(atob(json.buffers[0].uri.split(',')[1]), (c) => c.charCodeAt(0));

export function glb(json) {
  const padded = (bytes, filler) => [...bytes, ...new Array((4 - (bytes.length % 4)) % 4).fill(filler)];
  const binary = padded(bufferOf(json), 0);
  const text = padded(utf8(JSON.stringify({ ...json, buffers: [{ byteLength: binary.length }] })), 32);
  const words = (...values) => new Uint8Array(new Uint32Array(values).buffer);
  return new Uint8Array([
    ...words(0x46546c67, 2, 28 + text.length + binary.length, text.length, 0x4e4f534a),
    ...text,
    ...words(binary.length, 0x004e4942),
    ...binary,
  ]);
}

export const UNLIT = { KHR_materials_unlit: {} };
