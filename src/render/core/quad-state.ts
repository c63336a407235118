// What the renderers of quads and of particles both ask of WebGL.
import type { RenderDevice, Pass } from './renderer';

const CORNERS = [0, 1, 2, 2, 1, 3];

/** Gives the bound index buffer two triangles for each four vertices, for as many quads as `indices` holds. */
export function uploadQuadIndices(gl: WebGL2RenderingContext, indices: Uint16Array | Uint32Array): void {
  for (let i = 0; i < indices.length; i++) indices[i] = Math.floor(i / 6) * 4 + CORNERS[i % 6];
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
}

/** Quads hide behind solid things but write no depth, so their transparent pixels hide nothing. */
export function beginQuads({ gl, spatial }: RenderDevice, { space }: Pass): void {
  gl.enable(gl.BLEND);
  gl.disable(gl.CULL_FACE);
  gl.depthMask(false);
  gl.depthFunc(gl.LEQUAL);
  if (spatial && space === 'world') gl.enable(gl.DEPTH_TEST);
  else gl.disable(gl.DEPTH_TEST);
}

/** Sets the blending of premultiplied colours. */
export function blendQuads(gl: WebGL2RenderingContext, multiply: boolean): void {
  gl.blendFuncSeparate(
    multiply ? gl.DST_COLOR : gl.ONE,
    gl.ONE_MINUS_SRC_ALPHA,
    gl.ONE,
    gl.ONE_MINUS_SRC_ALPHA,
  );
}

/** Whether the pass has no perspective. */
export function isFlat({ space, camera }: Pass): boolean {
  return space === 'screen' || camera.lens.projection === 'orthographic';
}
