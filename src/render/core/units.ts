import { MAX_SHADER_IMAGES } from '../../frame/shader-use';
import { MAX_TEXTURE_SLOTS } from '../../frame/quads';

/** Texture units past the slots. WebGL2 has at least 32, of which each stage may read any 16. */
export const RECORDS_UNIT = MAX_TEXTURE_SLOTS;
/** For the images of a user's shader. */
export const FIRST_IMAGE_UNIT = RECORDS_UNIT + 1;
export const PACK_UNIT = FIRST_IMAGE_UNIT + MAX_SHADER_IMAGES;
export const CELLS_UNIT = PACK_UNIT + 1;
/** Quads' places, forms and details. */
export const QUAD_PART_UNITS = [RECORDS_UNIT, CELLS_UNIT + 1, CELLS_UNIT + 2];

/** Binds a texture to a unit. */
export function bindTexture(
  gl: WebGL2RenderingContext,
  unit: number,
  texture: WebGLTexture | null,
  target: GLenum = gl.TEXTURE_2D,
): void {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, texture);
}
