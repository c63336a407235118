import { mat3 } from 'gl-matrix';
import colorSource from '../../../shaders/color.glsl?raw';
import environmentFragment from '../../../shaders/environment.frag.glsl?raw';
import fullscreenVertex from '../../../shaders/fullscreen.vert.glsl?raw';
import skyFragment from '../../../shaders/sky.frag.glsl?raw';
import surroundingsSource from '../../../shaders/surroundings.glsl?raw';
import { createMatrix, projectionMatrix } from '../../frame/camera';
import type { Surroundings } from '../../frame/features/meshes';
import { Program, SHADER_HEADER } from '../core/program';
import type { RenderDevice, Pass } from '../core/renderer';
import { bindTexture } from '../core/units';
import { createTextureArray } from './texture-array';
import { ENVIRONMENT_UNIT, PANORAMA_UNIT } from './units';

/** Blurred copies, for roughnesses of 1/5 to 5/5. One more layer holds the light on a matt surface. */
export const ROUGH_LAYERS = 5;
const WIDTH = 64;
const HEIGHT = 32;

/** The sky, and the blurred copies of it that light meshes. */
export class Environment {
  private readonly blurred: WebGLTexture;
  private readonly framebuffer: WebGLFramebuffer;
  private readonly noVertices: WebGLVertexArrayObject;
  private readonly programs = new Map<string, Program>();
  /** What the blurred copies were made from. */
  private panorama = -1;
  private readonly colors = new Float32Array(9);

  constructor(private readonly device: RenderDevice) {
    const { gl } = device;
    this.blurred = createTextureArray(gl, ENVIRONMENT_UNIT, gl.SRGB8_ALPHA8, [
      WIDTH,
      HEIGHT,
      ROUGH_LAYERS + 1,
    ]);
    this.framebuffer = gl.createFramebuffer();
    this.noVertices = gl.createVertexArray();
  }

  /** Blurs the surroundings anew if they have changed, which changes the target. */
  prepare({ sky, horizon, ground, panorama }: Surroundings): void {
    const { gl, textures } = this.device;
    const colors = [...sky, ...horizon, ...ground];
    if (panorama === this.panorama && colors.every((value, i) => Math.fround(value) === this.colors[i]))
      return;
    this.panorama = panorama;
    this.colors.set(colors);
    const program = this.begin('environment', environmentFragment);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.disable(gl.SCISSOR_TEST);
    gl.viewport(0, 0, WIDTH, HEIGHT);
    for (let layer = 0; layer <= ROUGH_LAYERS; layer++) {
      const roughness = (layer + 1) / ROUGH_LAYERS;
      // Samples lie further apart on a rougher surface, and each must stand for all that is between them.
      const texelsBetween = (textures.get(panorama).width / 24) * Math.min(roughness, 1) ** 2;
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, this.blurred, 0, layer);
      gl.uniform1f(program.uniform('uRoughness'), layer < ROUGH_LAYERS ? roughness : -1);
      gl.uniform1f(program.uniform('uSourceLevel'), Math.log2(Math.max(texelsBetween, 1)));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
  }

  /** Gives a program in use what shaders/surroundings.glsl reads, and the blurred copies. */
  bind(program: Program): void {
    const { gl, textures } = this.device;
    const { panorama, colors } = this;
    bindTexture(gl, PANORAMA_UNIT, textures.get(panorama).handle);
    bindTexture(gl, ENVIRONMENT_UNIT, this.blurred, gl.TEXTURE_2D_ARRAY);
    gl.uniform1i(program.uniform('uPanorama'), PANORAMA_UNIT);
    gl.uniform1i(program.uniform('uHasPanorama'), Number(panorama !== 0));
    gl.uniform3fv(program.uniform('uSkyColors'), colors);
  }

  /** Fills whatever no mesh has covered. */
  drawSky({ camera, pose, fit }: Pass): void {
    const { gl } = this.device;
    const program = this.begin('sky', skyFragment);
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
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(false);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.device.drawCalls++;
  }

  destroy(): void {
    const { gl } = this.device;
    for (const program of this.programs.values()) program.destroy();
    gl.deleteTexture(this.blurred);
    gl.deleteFramebuffer(this.framebuffer);
    gl.deleteVertexArray(this.noVertices);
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
