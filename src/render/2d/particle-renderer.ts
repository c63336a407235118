import fragmentSource from '../../../shaders/particle.frag.glsl?raw';
import vertexSource from '../../../shaders/particle.vert.glsl?raw';
import type { Span } from '../../frame/frame';
import type { ParticleSpan } from '../../frame/features/particles';
import { Program, SHADER_HEADER } from '../core/program';
import { beginQuads, blendQuads, isFlat, uploadQuadIndices } from '../core/quad-state';
import type { RenderDevice, Pass, Renderer, RendererType } from '../core/renderer';
import { bindTexture } from '../core/units';

/** As many as 16-bit indices reach, the last of which would restart the primitive. */
const QUADS_PER_DRAW = (1 << 14) - 1;
const SAMPLERS = ['uImage', 'uCohorts', 'uLooks'];

class ParticleRenderer implements Renderer {
  private readonly program: Program;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly indices: WebGLBuffer;

  constructor(private readonly device: RenderDevice) {
    const { gl } = device;
    this.program = new Program(gl, 'particle', SHADER_HEADER + vertexSource, SHADER_HEADER + fragmentSource);
    gl.useProgram(this.program.handle);
    SAMPLERS.forEach((name, unit) => gl.uniform1i(this.program.uniform(name), unit));
    this.vertexArray = gl.createVertexArray();
    this.indices = gl.createBuffer();
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    uploadQuadIndices(gl, new Uint16Array(QUADS_PER_DRAW * 6));
    gl.bindVertexArray(null);
  }

  draw(spans: readonly Span[], pass: Pass): void {
    const { program, device } = this;
    const { gl } = device;
    gl.useProgram(program.handle);
    gl.bindVertexArray(this.vertexArray);
    beginQuads(device, pass);
    gl.uniformMatrix4fv(program.uniform('uViewProjection'), false, pass.viewProjection);
    gl.uniform3fv(program.uniform('uOrigin'), pass.origin);
    gl.uniform1i(program.uniform('uClampDepth'), Number(isFlat(pass)));
    for (const span of spans as ParticleSpan[]) this.drawSpan(span, pass.blend);
    // Another shader's unused sampler must not find an integer texture.
    this.bind([null, null, null]);
  }

  destroy(): void {
    this.program.destroy();
    this.device.gl.deleteVertexArray(this.vertexArray);
    this.device.gl.deleteBuffer(this.indices);
  }

  private drawSpan(span: ParticleSpan, blend: number): void {
    const { program, device } = this;
    const { gl, segments, textures } = device;
    const [cohorts, looks] = [segments.get(span.cohorts), segments.get(span.looks)];
    if (!cohorts || !looks) return;
    this.bind([textures.get(span.texture).handle, cohorts, looks]);
    blendQuads(gl, span.multiply);
    gl.uniform1i(program.uniform('uHasImage'), Number(span.texture !== 0));
    gl.uniform1f(program.uniform('uEarlier'), (1 - blend) * span.seconds);
    gl.uniform2i(program.uniform('uCohortRange'), span.firstCohort, span.firstCohort + span.cohortCount - 1);
    for (let done = 0; done < span.particleCount; done += QUADS_PER_DRAW) {
      gl.uniform1i(program.uniform('uFirstParticle'), done);
      gl.drawElements(
        gl.TRIANGLES,
        Math.min(span.particleCount - done, QUADS_PER_DRAW) * 6,
        gl.UNSIGNED_SHORT,
        0,
      );
      device.drawCalls++;
    }
  }

  private bind(textures: (WebGLTexture | null)[]): void {
    textures.forEach((texture, unit) => bindTexture(this.device.gl, unit, texture));
  }
}

/** The page's half of particles, for `start({ renderers })`. */
export const particleRenderer: RendererType = {
  name: 'particles',
  create: (device) => new ParticleRenderer(device),
};
