import colorSource from '../../../shaders/color.glsl?raw';
import lightsSource from '../../../shaders/mesh-lights.glsl?raw';
import sceneSource from '../../../shaders/mesh-scene.glsl?raw';
import shadingSource from '../../../shaders/mesh-shading.glsl?raw';
import surfaceSource from '../../../shaders/mesh-surface.glsl?raw';
import meshFragment from '../../../shaders/mesh.frag.glsl?raw';
import meshVertex from '../../../shaders/mesh.vert.glsl?raw';
import quaternionSource from '../../../shaders/quaternion.glsl?raw';
import surroundingsSource from '../../../shaders/surroundings.glsl?raw';
import { MAP_NAMES } from '../../frame/material';
import { type LightingSpan, MAX_LIGHTS, MAX_SHADOW_VIEWS, type MeshSpan } from '../../frame/meshes';
import { Program, SHADER_HEADER } from '../program';
import { ROUGH_LAYERS } from './environment';
import type { GpuGeometry } from './geometries';
import { SCENE_BINDING } from './scene-block';
import { ENVIRONMENT_UNIT, RECORDS_UNIT, SHADOW_UNIT } from './units';

const MAP_DEFINES = MAP_NAMES.map(
  (name, unit) => `${name.replace(/[A-Z]/, '_$&').toUpperCase()}_MAP ${unit}`,
);
const LIMITS = [
  `MAX_LIGHTS ${MAX_LIGHTS}`,
  `MAX_SHADOW_VIEWS ${MAX_SHADOW_VIEWS}`,
  `ROUGH_LAYERS ${ROUGH_LAYERS}`,
];

/** Builds a shader for each combination of features that is drawn, so that none pays for what it lacks. */
export class MeshPrograms {
  private readonly programs = new Map<string, Program>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  use(span: MeshSpan, geometry: GpuGeometry, lighting: LightingSpan): Program {
    const defines = this.definesFor(span, geometry, lighting);
    const key = defines.join();
    if (!this.programs.has(key)) this.programs.set(key, this.build(defines));
    const program = this.programs.get(key)!;
    this.gl.useProgram(program.handle);
    return program;
  }

  destroy(): void {
    for (const program of this.programs.values()) program.destroy();
  }

  private definesFor(
    { stage, material, skinned }: MeshSpan,
    geometry: GpuGeometry,
    lighting: LightingSpan,
  ): string[] {
    const isMask = material.alphaMode === 'mask';
    const isShadow = stage === 'shadow';
    // Lines and points have no faces to take a normal from.
    const lit =
      !isShadow &&
      material.shading !== 'unlit' &&
      (geometry.hasNormals || geometry.mode === this.gl.TRIANGLES);
    const features = {
      SKINNED: skinned,
      MASK: isMask,
      BLEND: material.alphaMode === 'blend',
      FOG: !isShadow && material.fog && lighting.fog,
      LIT: lit,
      PBR: lit && material.shading === 'pbr',
      FLAT: lit && !geometry.hasNormals,
      TANGENTS: lit && material.maps.normal && geometry.hasTangents,
      SHADOWS: lit && lighting.shadowViews.length,
      AREA_LIGHTS: lit && lighting.lights.some((light) => light.type === 'area'),
    };
    const usesMap = (name: (typeof MAP_NAMES)[number]): unknown =>
      material.maps[name] && (lit || (name === 'color' && (isMask || !isShadow)));
    return [
      ...Object.entries(features).flatMap(([name, present]) => (present ? name : [])),
      ...MAP_DEFINES.filter((_, index) => usesMap(MAP_NAMES[index])),
    ];
  }

  private build(defines: readonly string[]): Program {
    const { gl } = this;
    const header =
      SHADER_HEADER + [...LIMITS, ...defines].map((define) => `#define ${define}\n`).join('') + colorSource;
    const lighting = defines.includes('LIT') ? surroundingsSource + lightsSource + shadingSource : '';
    const fragment = header + sceneSource + surfaceSource + lighting + meshFragment;
    const program = new Program(gl, 'mesh', header + quaternionSource + meshVertex, fragment);
    gl.useProgram(program.handle);
    const block = gl.getUniformBlockIndex(program.handle, 'Scene');
    if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(program.handle, block, SCENE_BINDING);
    gl.uniform1i(program.uniform('uRecords'), RECORDS_UNIT);
    gl.uniform1i(program.uniform('uEnvironment'), ENVIRONMENT_UNIT);
    gl.uniform1i(program.uniform('uShadowMaps'), SHADOW_UNIT);
    gl.uniform1iv(program.uniform('uMaps'), [...MAP_NAMES.keys()]);
    return program;
  }
}
