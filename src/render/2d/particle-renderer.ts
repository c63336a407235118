import { type quat, vec3 } from 'gl-matrix';
import fragmentSource from '../../../shaders/particle.frag.glsl?raw';
import vertexSource from '../../../shaders/particle.vert.glsl?raw';
import quaternionSource from '../../../shaders/quaternion.glsl?raw';
import type { Span } from '../../frame/frame';
import type { ParticleSpan } from '../../frame/features/particles';
import { Program, SHADER_HEADER } from '../core/program';
import { beginQuads, blendQuads, isFlat, uploadQuadIndices } from '../core/quad-state';
import type { RenderDevice, Pass, Renderer, RendererType } from '../core/renderer';
import { bindTexture } from '../core/units';

/** As many as 16-bit indices reach, the last of which would restart the primitive. */
const QUADS_PER_DRAW = (1 << 14) - 1;
const SAMPLERS = ['uImage', 'uCohorts', 'uLooks'];

/** The right and the up of the plane in which a span's particles lie. */
function axesOf({ facing }: ParticleSpan, { space, pose }: Pass): [right: vec3, up: vec3] {
  const rotation: quat = facing && space === 'world' ? pose.rotation : [0, 0, 0, 1];
  const turned = (axis: vec3): vec3 => vec3.transformQuat(axis, axis, rotation);
  if (facing !== 'upright') return [turned([1, 0, 0]), turned([0, 1, 0])];
  const [backX, , backZ] = turned([0, 0, 1]);
  const length = Math.hypot(backX, backZ);
  return [length ? [backZ / length, 0, -backX / length] : [1, 0, 0], [0, 1, 0]];
}

class ParticleRenderer implements Renderer {
  /** For flat particles and for those in space, each made when it is first needed. */
  private readonly programs = new Map<boolean, Program>();
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly indices: WebGLBuffer;

  constructor(private readonly device: RenderDevice) {
    const { gl } = device;
    this.vertexArray = gl.createVertexArray();
    this.indices = gl.createBuffer();
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    uploadQuadIndices(gl, new Uint16Array(QUADS_PER_DRAW * 6));
    gl.bindVertexArray(null);
  }

  draw(spans: readonly Span[], pass: Pass): void {
    const { device } = this;
    device.gl.bindVertexArray(this.vertexArray);
    beginQuads(device, pass);
    for (const span of spans as ParticleSpan[]) this.drawSpan(span, pass);
    // Another shader's unused sampler must not find an integer texture.
    this.bind([null, null, null]);
  }

  destroy(): void {
    for (const program of this.programs.values()) program.destroy();
    this.device.gl.deleteVertexArray(this.vertexArray);
    this.device.gl.deleteBuffer(this.indices);
  }

  private createProgram(inSpace: boolean): Program {
    const { gl } = this.device;
    const header = inSpace ? `${SHADER_HEADER}\n#define IN_SPACE\n${quaternionSource}\n` : SHADER_HEADER;
    const program = new Program(gl, 'particle', header + vertexSource, SHADER_HEADER + fragmentSource);
    gl.useProgram(program.handle);
    SAMPLERS.forEach((name, unit) => gl.uniform1i(program.uniform(name), unit));
    this.programs.set(inSpace, program);
    return program;
  }

  private drawSpan(span: ParticleSpan, pass: Pass): void {
    const { device } = this;
    const { gl, segments, textures } = device;
    const [cohorts, looks] = [segments.get(span.cohorts), segments.get(span.looks)];
    if (!cohorts || !looks) return;
    const program = this.programs.get(span.inSpace) ?? this.createProgram(span.inSpace);
    const [right, up] = axesOf(span, pass);
    gl.useProgram(program.handle);
    gl.uniformMatrix4fv(program.uniform('uViewProjection'), false, pass.viewProjection);
    gl.uniform3fv(program.uniform('uOrigin'), pass.origin);
    gl.uniform1i(program.uniform('uClampDepth'), Number(isFlat(pass)));
    gl.uniform3fv(program.uniform('uRight'), right);
    gl.uniform3fv(program.uniform('uUp'), up);
    this.bind([textures.get(span.texture).handle, cohorts, looks]);
    blendQuads(gl, span.multiply);
    gl.uniform1i(program.uniform('uHasImage'), Number(span.texture !== 0));
    gl.uniform1f(program.uniform('uEarlier'), (1 - pass.blend) * span.seconds);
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
