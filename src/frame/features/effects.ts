import type { Sampling, Size } from '../media';
import type { ShaderUse } from '../shader-use';

export type GlslType =
  'float' | 'int' | 'bool' | 'vec2' | 'vec3' | 'vec4' | 'mat2' | 'mat3' | 'mat4' | 'sampler2D';

export interface UniformLayout {
  readonly name: string;
  readonly type: GlslType;
  /** Of an array; 0 for a single value. */
  readonly length: number;
}

/** A user's shader, as the page builds it. */
export interface ShaderSource {
  /** Bloom takes many draws, so the page has its code. */
  readonly kind: 'quad' | 'mesh' | 'pass' | 'bloom';
  /** For messages only. */
  readonly file: string;
  readonly text: string;
  /** GLSL that joins the text to the renderer's own. It travels with it, so that no other game downloads it. */
  readonly hooks: string;
  readonly uniforms: readonly UniformLayout[];
  readonly hasVertex: boolean;
  readonly hasFragment: boolean;
  readonly discards: boolean;
  /** How far `vertex` moves a vertex at most, in the geometry's units; Infinity if that is not known. */
  readonly reach: number;
}

export interface TargetSettings extends Size, Sampling {
  readonly float: boolean;
  /** For multisampling; by default as the canvas has it. */
  readonly samples?: number;
}

/** What happens to a camera's picture. */
export interface CameraEffects {
  /** The texture that it goes to, or 0 for the canvas. */
  readonly target: number;
  readonly passes: readonly ShaderUse[];
  readonly tick: number;
}

/** Among a picture's `uploads`. Steps are here because, unlike drawing, they are never skipped. */
export type EffectsUpload =
  | { readonly type: 'shader'; readonly id: number; readonly name: string; readonly source: ShaderSource }
  | { readonly type: 'target'; readonly id: number; readonly name: string; readonly settings: TargetSettings }
  | TargetCommand;

export type TargetCommand = { readonly target: number; readonly tick: number } & (
  { readonly type: 'clear' } | { readonly type: 'step'; readonly shader: ShaderUse; readonly count: number }
);

declare module '../frame' {
  interface CameraView {
    effects?: CameraEffects;
  }
}
