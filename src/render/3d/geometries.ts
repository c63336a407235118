import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, type Geometry } from '../../frame/features/geometry';
import type { GeometryUpload, MeshSpan } from '../../frame/features/meshes';
import { type MorphTexture, uploadMorphs } from './morph-texture';
import { COPIES, isWorthRepeating, isSmall, repeat } from './repeat-geometry';

export interface GpuGeometry {
  readonly vertexArray: WebGLVertexArrayObject;
  readonly vertices: WebGLBuffer;
  readonly indices: WebGLBuffer;
  readonly mode: GLenum;
  /** How many times over it holds the geometry. The counts are those of one copy. */
  readonly copies: number;
  readonly count: number;
  readonly vertexCount: number;
  readonly indexed: boolean;
  readonly hasNormals: boolean;
  readonly hasTangents: boolean;
  readonly morphs: MorphTexture | undefined;
}

/** The geometry on the GPU, by id. */
export class Geometries {
  private readonly byId = new Map<number, GpuGeometry>();
  /** Small geometry, and once a span has had many of it, its repeated form. */
  private readonly small = new Map<number, { geometry: Geometry; repeated?: GpuGeometry }>();

  constructor(private readonly gl: WebGL2RenderingContext) {
    // What a shader reads where geometry has no colours.
    gl.vertexAttrib4f(ATTRIBUTE_NAMES.indexOf('colors'), 1, 1, 1, 1);
  }

  forSpan(span: MeshSpan): GpuGeometry | undefined {
    const small = isWorthRepeating(span) && this.small.get(span.geometry);
    if (small) return (small.repeated ??= this.fill(repeat(small.geometry), COPIES));
    return this.byId.get(span.geometry);
  }

  upload({ id, geometry }: GeometryUpload): void {
    this.byId.set(id, this.fill(geometry, 1, this.byId.get(id)));
    this.free(this.small.get(id)?.repeated);
    if (isSmall(geometry)) this.small.set(id, { geometry });
    else this.small.delete(id);
  }

  release(id: number): void {
    this.free(this.byId.get(id));
    this.free(this.small.get(id)?.repeated);
    this.byId.delete(id);
    this.small.delete(id);
  }

  destroy(): void {
    for (const id of this.byId.keys()) this.release(id);
  }

  private fill(geometry: Geometry, copies: number, existing?: GpuGeometry): GpuGeometry {
    const { gl } = this;
    const vertexCount = geometry.positions.length / 3 / copies;
    const usage = existing ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW;
    const entry: GpuGeometry = {
      vertexArray: existing?.vertexArray ?? gl.createVertexArray(),
      vertices: existing?.vertices ?? gl.createBuffer(),
      indices: existing?.indices ?? gl.createBuffer(),
      mode: { triangles: gl.TRIANGLES, lines: gl.LINES, points: gl.POINTS }[geometry.mode],
      copies,
      count: geometry.indices ? geometry.indices.length / copies : vertexCount,
      vertexCount,
      indexed: !!geometry.indices,
      hasNormals: !!geometry.normals,
      hasTangents: !!geometry.normals && !!geometry.tangents,
      morphs: uploadMorphs(gl, geometry),
    };
    if (existing?.morphs) gl.deleteTexture(existing.morphs.handle);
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
    return entry;
  }

  private free(entry: GpuGeometry | undefined): void {
    if (!entry) return;
    this.gl.deleteVertexArray(entry.vertexArray);
    this.gl.deleteBuffer(entry.vertices);
    this.gl.deleteBuffer(entry.indices);
    if (entry.morphs) this.gl.deleteTexture(entry.morphs.handle);
  }
}
