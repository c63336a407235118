import fullscreenVertex from '../../../../shaders/fullscreen.vert.glsl?raw';
import applyFragment from '../../../../shaders/light-apply.frag.glsl?raw';
import cornersFragment from '../../../../shaders/light-corners.frag.glsl?raw';
import mergeFragment from '../../../../shaders/light-merge.frag.glsl?raw';
import records from '../../../../shaders/light-records.glsl?raw';
import wallsFragment from '../../../../shaders/light-walls.frag.glsl?raw';
import wallsVertex from '../../../../shaders/light-walls.vert.glsl?raw';
import lightFragment from '../../../../shaders/light.frag.glsl?raw';
import lightVertex from '../../../../shaders/light.vert.glsl?raw';
import { EDGE_SHIFT, REPEATED, SIDE_SHIFT } from '../../../frame/features/light';
import { Program, SHADER_HEADER } from '../../core/program';
import { bindTexture } from '../../core/units';

/** A light looks out through four sides, with this many rays through each. */
export const RAYS = 1024;
/** For each side, the directions that share a list of nearby corners. */
export const SECTORS = 32;

const CONSTANTS = Object.entries({ RAYS, SECTORS, SIDE_SHIFT, REPEATED, EDGE_SHIFT });
const HEADER = SHADER_HEADER + CONSTANTS.map(([name, value]) => `#define ${name} ${value}\n`).join('');

/** The two stages of each program, and its samplers in the order of their units. */
const SOURCES = {
  walls: [records + wallsVertex, wallsFragment, 'uRecords'],
  corners: [fullscreenVertex, records + cornersFragment, 'uRecords', 'uWalls'],
  light: [records + lightVertex, records + lightFragment, 'uRecords', 'uWalls', 'uCorners', 'uNormals'],
  apply: [fullscreenVertex, applyFragment, 'uLight', 'uLayers'],
  merge: [fullscreenVertex, mergeFragment, 'uImage', 'uNormals'],
};
const UNITS = 4;

/** The programs of 2D light, each built when it is first used. */
export class LightPrograms {
  private readonly built = new Map<string, Program>();
  /** Empty, since every vertex is worked out from its number. */
  private readonly vertexArray: WebGLVertexArrayObject;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.vertexArray = gl.createVertexArray();
  }

  /** Leaves blending, culling and the depth test off. */
  use(name: keyof typeof SOURCES, ...textures: WebGLTexture[]): Program {
    const { gl, built } = this;
    const [vertex, fragment, ...samplers] = SOURCES[name];
    const known = built.get(name);
    const program = known ?? new Program(gl, `light (${name})`, HEADER + vertex, HEADER + fragment);
    built.set(name, program);
    gl.useProgram(program.handle);
    if (!known) samplers.forEach((sampler, unit) => gl.uniform1i(program.uniform(sampler), unit));
    textures.forEach((texture, unit) => bindTexture(gl, unit, texture));
    gl.bindVertexArray(this.vertexArray);
    for (const test of [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST]) gl.disable(test);
    return program;
  }

  /** Another shader's unused sampler must not find an integer texture. */
  unbind(): void {
    for (let unit = 0; unit < UNITS; unit++) bindTexture(this.gl, unit, null);
  }

  destroy(): void {
    for (const program of this.built.values()) program.destroy();
    this.gl.deleteVertexArray(this.vertexArray);
  }
}
