// Glass, varnish and cloth. The page fetches this file for the first material that has one of them.
import finishSource from '../../../shaders/mesh-finish.glsl?raw';
import type { Finish } from '../../frame/features/finish';
import { clamp } from '../../math/scalar';
import type { Program } from '../core/program';
import { BACKDROP_UNIT } from './units';

export { Backdrop } from './backdrop';

export const source = finishSource;

/** The shader's defines. */
export function featuresOf({ sheenColor, clearcoat, transmission }: Finish): string[] {
  const features = ['FINISH'];
  if (Math.max(...sheenColor) > 0) features.push('SHEEN');
  if (clearcoat > 0) features.push('CLEARCOAT');
  if (transmission > 0) features.push('TRANSMISSION');
  return features;
}

const share = (value: number): number => clamp(value, 0, 1);

export function setUniforms(gl: WebGL2RenderingContext, program: Program, finish: Finish): void {
  const { clearcoat, clearcoatRoughness, clearcoatNormalScale } = finish;
  gl.uniform2f(program.uniform('uDielectric'), finish.ior, share(finish.specularIntensity));
  gl.uniform3fv(program.uniform('uSpecularColor'), finish.specularColor);
  gl.uniform3f(
    program.uniform('uClearcoat'),
    share(clearcoat),
    share(clearcoatRoughness),
    clearcoatNormalScale,
  );
  gl.uniform4f(program.uniform('uSheen'), ...finish.sheenColor, finish.sheenRoughness);
  gl.uniform2f(program.uniform('uTransmission'), share(finish.transmission), finish.thickness);
  gl.uniform4f(
    program.uniform('uAttenuation'),
    ...finish.attenuationColor,
    Math.min(finish.attenuationDistance, 1e30),
  );
  gl.uniform1i(program.uniform('uBackdrop'), BACKDROP_UNIT);
}
