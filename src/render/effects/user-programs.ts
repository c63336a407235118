import type { ShaderSource, UniformLayout } from '../../frame/features/effects';
import type { ShaderUse } from '../../frame/shader-use';
import { lerp } from '../../math/scalar';
import { Program } from '../core/program';
import type { RenderDevice, ProgramVariant } from '../core/renderer';
import { FIRST_IMAGE_UNIT, bindTexture } from '../core/units';
import { PREFIX, compose, explain } from './compose';

interface Built {
  readonly program: Program;
  readonly locations: readonly (WebGLUniformLocation | null)[];
}

/** Users' shaders, each built for the variants that renderers ask for. */
export class UserPrograms {
  private readonly byId = new Map<
    number,
    { name: string; source: ShaderSource; built: Map<string, Built> }
  >();

  constructor(private readonly device: RenderDevice) {}

  add(id: number, name: string, source: ShaderSource): void {
    this.release(id);
    this.byId.set(id, { name, source, built: new Map() });
  }

  sourceOf(id: number): ShaderSource | undefined {
    return this.byId.get(id)?.source;
  }

  build(id: number, variant: ProgramVariant): Built | undefined {
    const { gl } = this.device;
    const entry = this.byId.get(id);
    if (!entry || entry.built.has(variant.key)) return entry?.built.get(variant.key);
    const { name, source } = entry;
    const program = new Program(gl, name, ...compose(variant.sources(), source), {
      prefix: PREFIX,
      explain: (log) => explain(name, source, log),
    });
    gl.useProgram(program.handle);
    variant.prepare?.(program);
    const locations = source.uniforms.map((uniform) => gl.getUniformLocation(program.handle, uniform.name));
    return entry.built.set(variant.key, { program, locations }).get(variant.key);
  }

  use({ id, values, time }: ShaderUse, variant: ProgramVariant, blend: number): Program | undefined {
    const { gl, textures } = this.device;
    const built = this.build(id, variant);
    if (!built) return undefined;
    const { program, locations } = built;
    gl.useProgram(program.handle);
    gl.uniform1f(program.uniform('uTime'), lerp(time[0], time[1], blend));
    let unit = FIRST_IMAGE_UNIT;
    this.sourceOf(id)!.uniforms.forEach(({ type }, i) => {
      if (type !== 'sampler2D') return setNumbers(gl, type, locations[i], values[i] as number[]);
      bindTexture(gl, unit, textures.get(values[i][0]).handle);
      gl.uniform1i(locations[i], unit++);
    });
    return program;
  }

  release(id: number): void {
    for (const { program } of this.byId.get(id)?.built.values() ?? []) program.destroy();
    this.byId.delete(id);
  }

  destroy(): void {
    for (const id of this.byId.keys()) this.release(id);
  }
}

function setNumbers(
  gl: WebGL2RenderingContext,
  type: UniformLayout['type'],
  location: WebGLUniformLocation | null,
  numbers: number[],
): void {
  const side = type[3] as '2' | '3' | '4';
  if (type.startsWith('mat')) gl[`uniformMatrix${side}fv`](location, false, numbers);
  else if (type.startsWith('vec')) gl[`uniform${side}fv`](location, numbers);
  else if (type === 'float') gl.uniform1fv(location, numbers);
  else gl.uniform1iv(location, numbers);
}
