import { mat3 } from 'gl-matrix';
import colorSource from '../../../shaders/color.glsl?raw';
import environmentFragment from '../../../shaders/environment.frag.glsl?raw';
import fullscreenVertex from '../../../shaders/fullscreen.vert.glsl?raw';
import radianceFragment from '../../../shaders/radiance.frag.glsl?raw';
import skyFragment from '../../../shaders/sky.frag.glsl?raw';
import surroundingsSource from '../../../shaders/surroundings.glsl?raw';
import { createMatrix, projectionMatrix } from '../../frame/camera';
import { type LightingSpan, type Surroundings, TONE_CURVES } from '../../frame/features/meshes';
import { Program, SHADER_HEADER } from '../core/program';
import type { RenderDevice, Pass } from '../core/renderer';
import { bindTexture } from '../core/units';
import { OUTPUT_SOURCE, type SceneOutput, createLightTexture, lightFormat } from './scene-output';
import { createTextureArray } from './texture-array';
import { ENVIRONMENT_UNIT, PANORAMA_UNIT } from './units';

/** Of the sharpest blurred copy. */
const HEIGHT = 128;
/** For each level of the first layer, whose roughness is ((level + 2) / 6)². */
const SAMPLES = [24, 96, 256, 512, 1024];
/** The second layer has the light on a matt surface, at this level only. */
const MATT_LEVEL = 2;
const MATT_SAMPLES = 256;

interface Sky {
  readonly blurred: WebGLTexture;
  /** A high-dynamic-range panorama, unpacked. */
  readonly radiance?: WebGLTexture;
}

/** The sky, and the blurred copies of it that light meshes. */
export class Environment {
  private readonly framebuffer: WebGLFramebuffer;
  private readonly noVertices: WebGLVertexArrayObject;
  private readonly programs = new Map<string, Program>();
  /** By panorama, and under 0 for the three colours. */
  private readonly skies = new Map<number, Sky>();
  /** What the sky under 0 was made from. */
  private readonly colors = new Float32Array(9);
  /** Of the camera being drawn. */
  private surroundings!: Surroundings;

  constructor(private readonly device: RenderDevice) {
    this.framebuffer = device.gl.createFramebuffer();
    this.noVertices = device.gl.createVertexArray();
  }

  /** Blurs the surroundings if they are new, which changes the target. */
  prepare(surroundings: Surroundings): void {
    const { gl } = this.device;
    const { sky, horizon, ground, panorama, isHdr } = surroundings;
    const colors = [...sky, ...horizon, ...ground];
    const known = this.skies.has(panorama);
    this.surroundings = surroundings;
    if (known && (panorama || colors.every((value, i) => Math.fround(value) === this.colors[i]))) return;
    if (!panorama) this.colors.set(colors);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.disable(gl.SCISSOR_TEST);
    // The three colours are the same all the way round.
    const width = panorama ? HEIGHT * 2 : 1;
    if (!known) {
      const format = isHdr ? lightFormat(gl) : gl.SRGB8_ALPHA8;
      const radiance = isHdr ? this.unpack(panorama) : undefined;
      const blurred = createTextureArray(gl, ENVIRONMENT_UNIT, format, [width, HEIGHT, 2], SAMPLES.length);
      this.skies.set(panorama, { blurred, radiance });
    }
    this.blur(this.skies.get(panorama)!.blurred, width);
  }

  /** Gives a program in use what shaders/surroundings.glsl reads. */
  bind(program: Program): void {
    const { gl, textures } = this.device;
    const { panorama, isHdr, rotation } = this.surroundings;
    const sky = this.skies.get(panorama);
    bindTexture(gl, PANORAMA_UNIT, sky?.radiance ?? textures.get(panorama).handle);
    bindTexture(gl, ENVIRONMENT_UNIT, sky?.blurred ?? null, gl.TEXTURE_2D_ARRAY);
    gl.uniform1i(program.uniform('uPanorama'), PANORAMA_UNIT);
    gl.uniform1i(program.uniform('uEnvironment'), ENVIRONMENT_UNIT);
    gl.uniform1i(program.uniform('uPanoramaKind'), isHdr ? 2 : Number(panorama !== 0));
    gl.uniform1f(program.uniform('uSkyTurn'), (rotation / (2 * Math.PI)) % 1);
    gl.uniform3fv(program.uniform('uSkyColors'), this.colors);
  }

  /** Fills whatever no mesh has covered. */
  drawSky({ camera, pose, fit }: Pass, { exposure, toneCurve }: LightingSpan, output: SceneOutput): void {
    const { gl } = this.device;
    const { isHdr, blur } = this.surroundings;
    const program = this.begin(`sky ${output}`, `#define ${output}\n${OUTPUT_SOURCE}${skyFragment}`);
    // A parallel camera looks one way only, so its sky is shown as a perspective one would see it.
    const projection = projectionMatrix(
      createMatrix(),
      { ...camera.lens, projection: 'perspective' },
      pose,
      fit,
    );
    const rays = mat3.fromQuat(mat3.create(), pose.rotation);
    mat3.multiply(rays, rays, [1 / projection[0], 0, 0, 0, 1 / projection[5], 0, 0, 0, -1]);
    gl.uniformMatrix3fv(program.uniform('uRays'), false, rays as Float32Array);
    // Any other sky already has the colours that it is meant to show.
    const curve = TONE_CURVES.indexOf(isHdr ? toneCurve : 'none');
    gl.uniform3f(program.uniform('uSkyLook'), isHdr ? Math.max(exposure, 0) : 1, curve, Math.min(blur, 1));
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(false);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.device.drawCalls++;
  }

  release(panorama: number): void {
    for (const texture of Object.values(this.skies.get(panorama) ?? {}))
      this.device.gl.deleteTexture(texture ?? null);
    this.skies.delete(panorama);
  }

  destroy(): void {
    const { gl } = this.device;
    for (const program of this.programs.values()) program.destroy();
    for (const panorama of this.skies.keys()) this.release(panorama);
    gl.deleteFramebuffer(this.framebuffer);
    gl.deleteVertexArray(this.noVertices);
  }

  private unpack(panorama: number): WebGLTexture {
    const { gl, textures } = this.device;
    const packed = textures.get(panorama);
    const { handle } = createLightTexture(this.device, packed, 'repeat');
    this.begin('radiance', radianceFragment);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
    gl.viewport(0, 0, packed.width, packed.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    bindTexture(gl, PANORAMA_UNIT, handle);
    gl.generateMipmap(gl.TEXTURE_2D);
    return handle;
  }

  private blur(into: WebGLTexture, width: number): void {
    const { gl } = this.device;
    const program = this.begin('environment', environmentFragment);
    bindTexture(gl, ENVIRONMENT_UNIT, null, gl.TEXTURE_2D_ARRAY);
    gl.uniform1f(program.uniform('uSkyTurn'), 0);
    const draw = (layer: number, level: number, roughness: number, samples: number): void => {
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, into, level, layer);
      gl.viewport(0, 0, width >> level || 1, HEIGHT >> level);
      gl.uniform1f(program.uniform('uRoughness'), roughness);
      gl.uniform1i(program.uniform('uSamples'), samples);
      gl.uniform1f(program.uniform('uTexelAngle'), Math.PI / (HEIGHT >> level));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    };
    SAMPLES.forEach((samples, level) => draw(0, level, ((level + 2) / 6) ** 2, samples));
    draw(1, MATT_LEVEL, -1, MATT_SAMPLES);
  }

  private begin(name: string, fragment: string): Program {
    const { gl } = this.device;
    if (!this.programs.has(name)) {
      const source = SHADER_HEADER + colorSource + surroundingsSource + fragment;
      this.programs.set(name, new Program(gl, name, SHADER_HEADER + fullscreenVertex, source));
    }
    const program = this.programs.get(name)!;
    gl.useProgram(program.handle);
    gl.bindVertexArray(this.noVertices);
    for (const feature of [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.POLYGON_OFFSET_FILL])
      gl.disable(feature);
    this.bind(program);
    return program;
  }
}
