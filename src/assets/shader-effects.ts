import vignetteText from '../../shaders/vignette.glsl?raw';
import { checkOptions } from '../errors';
import { type ShaderAsset, passShader } from './shader';
import { type UniformValues, type Uniforms, layOutUniforms, uniform } from './shader-uniforms';

const bloomUniforms = () =>
  ({
    /** The brightness above which things glow. White is 1, and lit meshes can be many times that. */
    threshold: uniform.float(0.7),
    intensity: uniform.float(1),
    /** How far the glow spreads, as a share of the picture's height. */
    radius: uniform.float(0.1),
  }) as const;

const vignetteUniforms = () =>
  ({
    /** How much of `color` the corners get, from 0 to 1. */
    strength: uniform.float(0.6),
    /** Where it begins, from 0 (the middle) to 1 (the corners). */
    radius: uniform.float(0.4),
    color: uniform.color('black'),
  }) as const;

type BloomUniforms = ReturnType<typeof bloomUniforms>;
type VignetteUniforms = ReturnType<typeof vignetteUniforms>;

/** A post effect that makes bright things glow. Its options are its uniforms. */
export function bloom(options: Partial<UniformValues<BloomUniforms>> = {}): ShaderAsset<BloomUniforms> {
  const uniforms = startingAt('bloom', bloomUniforms(), options);
  const source = {
    ...({ kind: 'bloom', file: 'bloom()', text: '', hooks: '', uniforms: layOutUniforms(uniforms) } as const),
    ...{ hasVertex: false, hasFragment: true, discards: false, reach: 0 },
  };
  return {
    kind: 'shader',
    draws: 'bloom',
    origin: 'bloom()',
    lazy: false,
    uniforms,
    load: async () => source,
  };
}

/** A post effect that darkens the corners. Its options are its uniforms. */
export function vignette(
  options: Partial<UniformValues<VignetteUniforms>> = {},
): ShaderAsset<VignetteUniforms> {
  const uniforms = startingAt('vignette', vignetteUniforms(), options);
  return passShader({ file: 'vignette()', text: vignetteText }, { uniforms });
}

function startingAt<U extends Uniforms>(what: string, uniforms: U, values: Partial<UniformValues<U>>): U {
  checkOptions(what, values, Object.keys(uniforms));
  const entries = Object.entries(uniforms).map(([name, declared]) => [
    name,
    { ...declared, initial: values[name] ?? declared.initial },
  ]);
  return Object.fromEntries(entries) as U;
}
