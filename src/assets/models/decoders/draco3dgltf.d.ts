// The part of Draco's decoder that Tandem calls.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  interface Mesh {
    num_points(): number;
    num_faces(): number;
  }

  interface Attribute {
    readonly ptr: number;
    num_components(): number;
  }

  interface Decoder {
    DecodeArrayToMesh(bytes: Uint8Array, length: number, mesh: Mesh): { ok(): boolean; error_msg(): string };
    GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
    GetTrianglesUInt32Array(mesh: Mesh, bytes: number, pointer: number): boolean;
    GetAttributeDataArrayForAllPoints(
      mesh: Mesh,
      attribute: Attribute,
      type: number,
      bytes: number,
      pointer: number,
    ): boolean;
  }

  export interface Draco extends Record<`DT_${string}`, number> {
    readonly Decoder: new () => Decoder;
    readonly Mesh: new () => Mesh;
    readonly HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(bytes: number): number;
    _free(pointer: number): void;
    destroy(object: Decoder | Mesh): void;
  }

  export default function createDecoderModule(options: { wasmBinary: Uint8Array }): Promise<Draco>;
}
