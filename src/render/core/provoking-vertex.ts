interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
  provokingVertexWEBGL(mode: GLenum): void;
}

/**
 * WebGL takes a `flat` varying from a triangle's last vertex, and Metal and Direct3D from its first, so a browser on
 * those does slow extra work for each draw. Every shader here gives all three vertices one value, so either will do.
 */
export function preferFirstVertex(gl: WebGL2RenderingContext): void {
  const extension = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}
