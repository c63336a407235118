import outputSource from '../../../shaders/scene-output.glsl?raw';
import toneSource from '../../../shaders/tone.glsl?raw';

/** A define of shaders/scene-output.glsl, which says what the target takes. */
export type SceneOutput = 'DISPLAY' | 'KEEPS_LIGHT' | 'BACKDROP';

export const OUTPUT_SOURCE = toneSource + outputSource;

/** The format for linear light. A device that cannot draw to floats cuts it off at white. */
export function lightFormat(gl: WebGL2RenderingContext): GLenum {
  const hasFloats =
    gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float');
  return hasFloats ? gl.RGBA16F : gl.SRGB8_ALPHA8;
}
