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
import type { Device, ProgramVariant } from '../renderer';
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

  constructor(private readonly device: Device) {}

  /** Undefined while the page lacks the span's user shader. */
  use(span: MeshSpan, geometry: GpuGeometry, lighting: LightingSpan, blend: number): Program | undefined {
    const { gl, effects } = this.device;
    const variant = meshVariant(gl, this.definesFor(span, geometry, lighting));
    if (span.shader) return effects!.useProgram(span.shader, variant, blend);
    const existing = this.programs.get(variant.key);
    const program = existing ?? new Program(gl, 'mesh', ...variant.sources());
    gl.useProgram(program.handle);
    if (!existing) assignUnits(gl, program);
    this.programs.set(variant.key, program);
    return program;
  }

  destroy(): void {
    for (const program of this.programs.values()) program.destroy();
  }

  private definesFor(
    { stage, material, skinned, shader }: MeshSpan,
    geometry: GpuGeometry,
    lighting: LightingSpan,
  ): string[] {
    const isMask = material.alphaMode === 'mask';
    const isShadow = stage === 'shadow';
    // Lines and points have no faces to take a normal from.
    const hasFaces = geometry.mode === this.device.gl.TRIANGLES;
    const lit = !isShadow && material.shading !== 'unlit' && (geometry.hasNormals || hasFaces);
    const features = {
      SKINNED: skinned,
      MOVED_CASTER: isShadow && shader?.reach,
      MASK: isMask,
      BLEND: material.alphaMode === 'blend',
      FOG: !isShadow && material.fog && lighting.fog,
      LIT: lit,
      PBR: lit && material.shading === 'pbr',
      FLAT: (lit || shader) && !geometry.hasNormals,
      TANGENTS: lit && material.maps.normal && geometry.hasTangents,
      SHADOWS: lit && lighting.shadowViews.length,
      AREA_LIGHTS: lit && lighting.lights.some((light) => light.type === 'area'),
    };
    const usesMap = (name: (typeof MAP_NAMES)[number]): unknown =>
      material.maps[name] && (lit || (name === 'color' && (isMask || shader?.discards || !isShadow)));
    return [
      ...Object.entries(features).flatMap(([name, present]) => (present ? name : [])),
      ...MAP_DEFINES.filter((_, index) => usesMap(MAP_NAMES[index])),
    ];
  }
}

export function meshVariant(gl: WebGL2RenderingContext, defines: readonly string[]): ProgramVariant {
  return {
    key: defines.join(),
    sources: () => meshSources(defines),
    prepare: (program) => assignUnits(gl, program),
  };
}

function meshSources(defines: readonly string[]): [vertex: string, fragment: string] {
  const header =
    SHADER_HEADER + [...LIMITS, ...defines].map((define) => `#define ${define}\n`).join('') + colorSource;
  const lighting = defines.includes('LIT') ? surroundingsSource + lightsSource + shadingSource : '';
  const fragment = header + sceneSource + surfaceSource + lighting + meshFragment;
  return [header + quaternionSource + meshVertex, fragment];
}

function assignUnits(gl: WebGL2RenderingContext, program: Program): void {
  const block = gl.getUniformBlockIndex(program.handle, `${program.prefix}Scene`);
  if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(program.handle, block, SCENE_BINDING);
  gl.uniform1i(program.uniform('uRecords'), RECORDS_UNIT);
  gl.uniform1i(program.uniform('uEnvironment'), ENVIRONMENT_UNIT);
  gl.uniform1i(program.uniform('uShadowMaps'), SHADOW_UNIT);
  gl.uniform1iv(program.uniform('uMaps'), [...MAP_NAMES.keys()]);
}
