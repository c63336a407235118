// For game code. The page's half is in 'tandem-engine/effects/page'.
export {
  type MeshShaderOptions,
  type ShaderAsset,
  type ShaderFile,
  type ShaderOptions,
  meshShader,
  passShader,
  quadShader,
} from '../assets/shader';
export { bloom, vignette } from '../assets/shader-effects';
export { type Uniform, type UniformValues, uniform } from '../assets/shader-uniforms';
export {
  type FloatTargetOptions,
  type RenderTargetOptions,
  type TargetAsset,
  floatTarget,
  renderTarget,
} from '../assets/target';
export { Feedback, PostEffects, Shaded } from '../systems/effects/components';
export { restartTarget } from '../systems/effects/feedback';
export { effects } from '../systems/effects/plugin';
export { getUniforms, setUniforms } from '../systems/effects/uniforms';
