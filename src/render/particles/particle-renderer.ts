import fragmentSource from '../../../shaders/particle.frag.glsl?raw';
import vertexSource from '../../../shaders/particle.vert.glsl?raw';
import type { Span } from '../../frame/frame';
import type { ParticleSpan } from '../../frame/particles';
import { Program, SHADER_HEADER } from '../program';
import type { Device, Pass, Renderer, RendererType } from '../renderer';

/** As many as 16-bit indices reach, the last of which would restart the primitive. */
const QUADS_PER_DRAW = (1 << 14) - 1;
const SAMPLERS = ['uImage', 'uBroods', 'uLooks'];

class ParticleRenderer implements Renderer {
  private readonly program: Program;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly indices: WebGLBuffer;

  constructor(private readonly device: Device) {
    const { gl } = device;
    this.program = new Program(gl, 'particle', SHADER_HEADER + vertexSource, SHADER_HEADER + fragmentSource);
    gl.useProgram(this.program.handle);
    SAMPLERS.forEach((name, unit) => gl.uniform1i(this.program.uniform(name), unit));
    this.vertexArray = gl.createVertexArray();
    this.indices = gl.createBuffer();
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = new Uint16Array(QUADS_PER_DRAW * 6).map((_, i) => Math.floor(i / 6) * 4 + corners[i % 6]);
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.bindVertexArray(null);
  }

  draw(spans: readonly Span[], pass: Pass): void {
    const { program, device } = this;
    const { gl } = device;
    gl.useProgram(program.handle);
    gl.bindVertexArray(this.vertexArray);
    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    gl.depthMask(false);
    gl.depthFunc(gl.LEQUAL);
    gl[device.spatial && pass.space === 'world' ? 'enable' : 'disable'](gl.DEPTH_TEST);
    gl.uniformMatrix4fv(program.uniform('uViewProjection'), false, pass.viewProjection);
    gl.uniform3fv(program.uniform('uOrigin'), pass.origin);
    const isFlat = pass.space === 'screen' || pass.camera.lens.projection === 'orthographic';
    gl.uniform1i(program.uniform('uClampDepth'), Number(isFlat));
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
    const [broods, looks] = [segments.get(span.broods), segments.get(span.looks)];
    if (!broods || !looks) return;
    this.bind([textures.get(span.texture).handle, broods, looks]);
    gl.blendFuncSeparate(
      span.multiply ? gl.DST_COLOR : gl.ONE,
      gl.ONE_MINUS_SRC_ALPHA,
      gl.ONE,
      gl.ONE_MINUS_SRC_ALPHA,
    );
    gl.uniform1i(program.uniform('uHasImage'), Number(span.texture !== 0));
    gl.uniform1f(program.uniform('uEarlier'), (1 - blend) * span.seconds);
    gl.uniform2i(program.uniform('uBroodRange'), span.firstBrood, span.firstBrood + span.broodCount - 1);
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
    const { gl } = this.device;
    textures.forEach((texture, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    });
  }
}

/** The page's half of particles, for `start({ renderers })`. */
export const particleRenderer: RendererType = {
  name: 'particles',
  create: (device) => new ParticleRenderer(device),
};
