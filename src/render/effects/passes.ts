import bloomFragment from '../../../shaders/bloom.frag.glsl?raw';
import colorSource from '../../../shaders/color.glsl?raw';
import fullscreenVertex from '../../../shaders/fullscreen.vert.glsl?raw';
import passFragment from '../../../shaders/pass.frag.glsl?raw';
import passLightSource from '../../../shaders/pass-light.glsl?raw';
import toneSource from '../../../shaders/tone.glsl?raw';
import type { ShaderSource } from '../../frame/features/effects';
import type { ShaderUse } from '../../frame/shader-use';
import { clamp } from '../../math/scalar';
import { Program, SHADER_HEADER } from '../core/program';
import type { RenderDevice, ProgramVariant } from '../core/renderer';
import type { GpuTexture } from '../core/textures';
import { bindTexture } from '../core/units';
import type { ScratchSurfaces, Surface } from '../surfaces/surface';
import type { UserPrograms } from './user-programs';

const PASS_VARIANT: ProgramVariant = {
  key: 'pass',
  sources: () => [SHADER_HEADER + fullscreenVertex, SHADER_HEADER + passFragment],
};

/** A user's pass may have a `toLinear` or a `toSrgb` of its own. */
const LIGHT_SOURCE = `#define WITH_LIGHT\n${colorSource}${toneSource}${passLightSource}`.replace(
  /\bto(Linear|Srgb)\b/g,
  'passTo$1',
);
const LIGHT_PASS_VARIANT: ProgramVariant = {
  key: 'pass with light',
  sources: () => [SHADER_HEADER + fullscreenVertex, SHADER_HEADER + LIGHT_SOURCE + passFragment],
};
const LIGHT_UNIT = 2;

/** The variant that a pass's text needs at the least. */
export function passVariant({ text }: ShaderSource): ProgramVariant {
  return /\.light\b|\bsourceLight\b/.test(text) ? LIGHT_PASS_VARIANT : PASS_VARIANT;
}

/** What a pass reads. A `light` comes with the number of the tone curve that made the picture from it. */
type Source = Pick<Surface, 'texture' | 'light'> & { readonly curve?: number };

/** How many sizes of blur add up to the glow. Finer ones are left out, so it looks alike at any resolution. */
const GLOW_LEVELS = 4;

/** Draws that cover their whole target. Each takes `aim`, which binds that target and may turn blending on. */
export class Passes {
  private readonly noVertices: WebGLVertexArrayObject;
  /** Without light, and with it. */
  private readonly bloomPrograms: (Program | undefined)[] = [];

  constructor(
    private readonly device: RenderDevice,
    private readonly programs: UserPrograms,
    private readonly scratch: ScratchSurfaces,
  ) {
    this.noVertices = device.gl.createVertexArray();
  }

  /** Whether a pass reads the light behind the picture. */
  readsLight({ id }: ShaderUse): boolean {
    const source = this.programs.sourceOf(id);
    return !!source && (source.kind === 'bloom' || passVariant(source) === LIGHT_PASS_VARIANT);
  }

  /** Runs a pass over a camera's picture. */
  post(shader: ShaderUse, picture: Source, blend: number, aim: () => void): void {
    if (this.programs.sourceOf(shader.id)?.kind === 'bloom') this.bloom(shader, picture, aim);
    else this.run(shader, picture, blend, true, aim);
  }

  run(shader: ShaderUse, source: Source, blend: number, bottomUp: boolean, aim: () => void): void {
    const { gl } = this.device;
    const program = this.programs.use(
      shader,
      source.light || this.readsLight(shader) ? LIGHT_PASS_VARIANT : PASS_VARIANT,
      blend,
    );
    if (!program) return;
    this.bindLight(program, source);
    gl.uniform2f(program.uniform('uSize'), source.texture.width, source.texture.height);
    gl.uniform1i(program.uniform('uBottomUp'), Number(bottomUp));
    this.draw([source.texture], aim);
  }

  destroy(): void {
    for (const program of this.bloomPrograms) program?.destroy();
    this.device.gl.deleteVertexArray(this.noVertices);
  }

  private bindLight(program: Program, { light, curve }: Source): void {
    const { gl, textures } = this.device;
    bindTexture(gl, LIGHT_UNIT, (light?.texture ?? textures.blank).handle);
    gl.uniform1i(program.uniform('uLight'), LIGHT_UNIT);
    gl.uniform1f(program.uniform('uCurve'), light ? curve! : -1);
  }

  private bloom({ values }: ShaderUse, input: Source, aim: () => void): void {
    const { texture: picture, light } = input;
    const { gl } = this.device;
    const [[threshold], [intensity], [radius]] = values;
    const depth = Math.log2(clamp(radius * picture.height, 2, Math.max(picture.height, 2)));
    // Half floats keep a faint, wide glow from breaking into rings.
    const format = gl.getExtension('EXT_color_buffer_float') ? gl.RGBA16F : undefined;
    const levels = Array.from({ length: Math.ceil(depth) }, (_, level) => {
      const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side / (2 << level)));
      return this.scratch.get(`bloom ${level}`, { width, height }, { format });
    });
    const program = (this.bloomPrograms[light ? 1 : 0] ??= new Program(
      gl,
      'bloom',
      SHADER_HEADER + fullscreenVertex,
      SHADER_HEADER + (light ? LIGHT_SOURCE : '') + bloomFragment,
    ));
    gl.useProgram(program.handle);
    gl.uniform1i(program.uniform('uPicture'), 1);
    this.bindLight(program, input);
    const step = (kind: number, amount: number, source: GpuTexture, target: () => void): void => {
      gl.uniform1i(program.uniform('uStep'), kind);
      gl.uniform1f(program.uniform('uAmount'), amount);
      this.draw([source, picture], target);
    };

    levels.forEach((level, i) =>
      step(i && 1, threshold, levels[i - 1]?.texture ?? picture, () => level.bind()),
    );
    // The weights move with `depth` itself, so that a changing radius makes no jumps.
    const weightOf = (i: number): number => clamp(Math.min(depth - i, i + 1 + GLOW_LEVELS - depth), 0, 1);
    for (let i = levels.length - 2, coarser = weightOf(i + 1); i >= 0; coarser += weightOf(i--)) {
      step(2, 0, levels[i + 1].texture, () => {
        levels[i].bind();
        gl.enable(gl.BLEND);
        gl.blendColor(0, 0, 0, coarser / (coarser + weightOf(i)));
        gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
      });
    }
    step(3, intensity, levels[0].texture, aim);
  }

  private draw(sources: readonly GpuTexture[], aim: () => void): void {
    const { gl } = this.device;
    for (const feature of [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST]) gl.disable(feature);
    aim();
    sources.forEach(({ handle }, unit) => bindTexture(gl, unit, handle));
    gl.bindVertexArray(this.noVertices);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.device.drawCalls++;
  }
}
