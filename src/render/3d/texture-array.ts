import { bindTexture } from '../core/units';

/** A texture array with linear filtering, left bound to its unit. */
export function createTextureArray(
  gl: WebGL2RenderingContext,
  unit: number,
  format: GLenum,
  size: readonly [width: number, height: number, layers: number],
  levels = 1,
): WebGLTexture {
  const texture = gl.createTexture();
  bindTexture(gl, unit, texture, gl.TEXTURE_2D_ARRAY);
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, levels, format, ...size);
  gl.texParameteri(
    gl.TEXTURE_2D_ARRAY,
    gl.TEXTURE_MIN_FILTER,
    levels > 1 ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR,
  );
  gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}
