import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES } from '../../frame/features/geometry';
import type { GeometryUpload } from '../../frame/features/meshes';
import { type MorphTexture, uploadMorphs } from './morph-texture';

export interface GpuGeometry {
  readonly vertexArray: WebGLVertexArrayObject;
  readonly vertices: WebGLBuffer;
  readonly indices: WebGLBuffer;
  readonly mode: GLenum;
  readonly count: number;
  readonly indexed: boolean;
  readonly hasNormals: boolean;
  readonly hasTangents: boolean;
  readonly morphs: MorphTexture | undefined;
}

/** The geometry on the GPU, by id. */
export class Geometries {
  private readonly byId = new Map<number, GpuGeometry>();

  constructor(private readonly gl: WebGL2RenderingContext) {
    // What a shader reads where geometry has no colours.
    gl.vertexAttrib4f(ATTRIBUTE_NAMES.indexOf('colors'), 1, 1, 1, 1);
  }

  get(id: number): GpuGeometry | undefined {
    return this.byId.get(id);
  }

  upload({ id, geometry }: GeometryUpload): void {
    const { gl } = this;
    const existing = this.byId.get(id);
    const usage = existing ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW;
    const entry: GpuGeometry = {
      vertexArray: existing?.vertexArray ?? gl.createVertexArray(),
      vertices: existing?.vertices ?? gl.createBuffer(),
      indices: existing?.indices ?? gl.createBuffer(),
      mode: { triangles: gl.TRIANGLES, lines: gl.LINES, points: gl.POINTS }[geometry.mode],
      count: geometry.indices?.length ?? geometry.positions.length / 3,
      indexed: !!geometry.indices,
      hasNormals: !!geometry.normals,
      hasTangents: !!geometry.normals && !!geometry.tangents,
      morphs: uploadMorphs(gl, geometry),
    };
    if (existing?.morphs) gl.deleteTexture(existing.morphs.handle);
    this.byId.set(id, entry);
    gl.bindVertexArray(entry.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, entry.indices);
    if (geometry.indices) gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, geometry.indices, usage);
    gl.bindBuffer(gl.ARRAY_BUFFER, entry.vertices);
    const bytes = ATTRIBUTE_NAMES.reduce((sum, name) => sum + (geometry[name]?.byteLength ?? 0), 0);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, usage);
    let offset = 0;
    ATTRIBUTE_NAMES.forEach((name, location) => {
      const values = geometry[name];
      if (!values) return gl.disableVertexAttribArray(location);
      gl.bufferSubData(gl.ARRAY_BUFFER, offset, values);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, ATTRIBUTE_SIZES[name], gl.FLOAT, false, 0, offset);
      offset += values.byteLength;
    });
  }

  release(id: number): void {
    const entry = this.byId.get(id);
    if (!entry) return;
    this.gl.deleteVertexArray(entry.vertexArray);
    this.gl.deleteBuffer(entry.vertices);
    this.gl.deleteBuffer(entry.indices);
    if (entry.morphs) this.gl.deleteTexture(entry.morphs.handle);
    this.byId.delete(id);
  }

  destroy(): void {
    for (const id of this.byId.keys()) this.release(id);
  }
}
