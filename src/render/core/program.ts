import { TandemError } from '../../errors';

/** Phones default to mediump, which is too coarse for positions and texture coordinates. */
export const SHADER_HEADER =
  '#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n';

export interface ProgramOptions {
  /** What the source has before the names of its uniforms. */
  readonly prefix?: string;
  readonly explain?: (log: string) => Error;
}

/** A linked shader program. It throws an error with the driver's log if it does not build. */
export class Program {
  readonly prefix: string;
  readonly handle: WebGLProgram;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    name: string,
    vertexSource: string,
    fragmentSource: string,
    { prefix = '', explain }: ProgramOptions = {},
  ) {
    this.prefix = prefix;
    this.handle = gl.createProgram();
    const stages = [[gl.VERTEX_SHADER, vertexSource] as const, [gl.FRAGMENT_SHADER, fragmentSource] as const];
    const shaders = stages.flatMap(([type, source]) => {
      const shader = gl.createShader(type);
      if (!shader) return [];
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return [shader];
    });
    gl.linkProgram(this.handle);
    // On a lost context everything fails, and everything is built again when it returns.
    const failed = !gl.getProgramParameter(this.handle, gl.LINK_STATUS) && !gl.isContextLost();
    const logs = failed
      ? [...shaders.map((s) => gl.getShaderInfoLog(s)), gl.getProgramInfoLog(this.handle)]
      : [];
    for (const shader of shaders) gl.deleteShader(shader);
    if (!failed) return;
    gl.deleteProgram(this.handle);
    const log = logs.filter(Boolean).join('\n');
    throw (
      explain?.(log) ??
      new TandemError(
        'graphics',
        `The ${name} shader does not build on this device. Update the browser or the graphics driver.\n${log}`,
      )
    );
  }

  /** A uniform's location, or null if the shader does not use it. */
  uniform(name: string): WebGLUniformLocation | null {
    if (!this.locations.has(name))
      this.locations.set(name, this.gl.getUniformLocation(this.handle, this.prefix + name));
    return this.locations.get(name)!;
  }

  /** Frees it on the GPU. */
  destroy(): void {
    this.gl.deleteProgram(this.handle);
  }
}
