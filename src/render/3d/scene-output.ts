import outputSource from '../../../shaders/scene-output.glsl?raw';
import toneSource from '../../../shaders/tone.glsl?raw';
import type { Size } from '../../frame/media';
import type { RenderDevice } from '../core/renderer';
import type { GpuTexture } from '../core/textures';

/** A define of shaders/scene-output.glsl, which says what the target takes. */
export type SceneOutput = 'DISPLAY' | 'KEEPS_LIGHT' | 'BACKDROP';

export const OUTPUT_SOURCE = toneSource + outputSource;

/** The format for linear light. A device that cannot draw to floats cuts it off at white. */
export function lightFormat(gl: WebGL2RenderingContext): GLenum {
  const hasFloats =
    gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float');
  return hasFloats ? gl.RGBA16F : gl.SRGB8_ALPHA8;
}

/** A smooth texture for linear light, with mipmaps. It is left bound. */
export function createLightTexture(
  { gl, textures }: RenderDevice,
  size: Size,
  wrap: 'clamp' | 'repeat',
): GpuTexture {
  // `linear` would bring anisotropic filtering, with which some drivers ignore the level that a shader asks for.
  const texture = textures.create(
    size,
    { filter: 'nearest', wrap, wrapY: 'clamp', mipmaps: true },
    lightFormat(gl),
  );
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
  return texture;
}
