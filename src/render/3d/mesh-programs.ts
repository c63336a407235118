import colorSource from '../../../shaders/color.glsl?raw';
import glossSource from '../../../shaders/mesh-gloss.glsl?raw';
import lightsSource from '../../../shaders/mesh-lights.glsl?raw';
import morphSource from '../../../shaders/mesh-morph.glsl?raw';
import sceneSource from '../../../shaders/mesh-scene.glsl?raw';
import shadingSource from '../../../shaders/mesh-shading.glsl?raw';
import surfaceSource from '../../../shaders/mesh-surface.glsl?raw';
import meshFragment from '../../../shaders/mesh.frag.glsl?raw';
import meshVertex from '../../../shaders/mesh.vert.glsl?raw';
import quaternionSource from '../../../shaders/quaternion.glsl?raw';
import surroundingsSource from '../../../shaders/surroundings.glsl?raw';
import { FINISH_MAPS, hasFinish } from '../../frame/features/finish';
import type { MapName } from '../../frame/features/material';
import { type LightingSpan, MAX_LIGHTS, MAX_SHADOW_VIEWS, type MeshSpan } from '../../frame/features/meshes';
import { Program, SHADER_HEADER } from '../core/program';
import type { RenderDevice, ProgramVariant } from '../core/renderer';
import { RECORDS_UNIT } from '../core/units';
import type { GpuGeometry } from './geometries';
import { finishes } from './load-finishes';
import { SCENE_BINDING } from './scene-block';
import { OUTPUT_SOURCE, type SceneOutput } from './scene-output';
import { ENVIRONMENT_UNIT, MAP_UNITS, SHADOW_UNIT } from './units';

/** A device with too few texture slots for all of a material's maps does without the last of these. */
const MAPS_BY_IMPORTANCE: readonly MapName[] = [
  'color',
  'metalRoughness',
  'glossiness',
  'specular',
  'emissive',
  'normal',
  'occlusion',
  'height',
  ...FINISH_MAPS,
];
/** A lower `textureSlots` splits the batches of quads, but takes no map from a mesh. */
const FEWEST_SLOTS = 8;
const LIMITS = [`MAX_LIGHTS ${MAX_LIGHTS}`, `MAX_SHADOW_VIEWS ${MAX_SHADOW_VIEWS}`];

/** Builds a shader for each combination of features that is drawn, so that none pays for what it lacks. */
export class MeshPrograms {
  private readonly programs = new Map<string, Program>();

  constructor(private readonly device: RenderDevice) {}

  /** The maps that a span's shader reads, in the order of their units. */
  mapsOf(span: MeshSpan, geometry: GpuGeometry, lighting: LightingSpan): MapName[] {
    const { stage, material, shader } = span;
    if (!this.isLit(span, geometry)) {
      const isSeen = stage !== 'shadow' || material.alphaMode === 'mask' || shader?.discards;
      return material.maps.color && isSeen ? ['color'] : [];
    }
    const isPbr = material.shading === 'pbr';
    // The blurred sky, the sharp one that a polished surface mirrors, the shadows, the backdrop and the user's images.
    const taken =
      1 +
      Number(isPbr) +
      Number(lighting.shadowViews.length > 0) +
      Number(!!material.transmission) +
      (shader?.images ?? 0);
    const room = Math.min(Math.max(this.device.textureSlots, FEWEST_SLOTS) - taken, MAP_UNITS);
    const unread = isPbr ? 'specular' : 'metalRoughness';
    return MAPS_BY_IMPORTANCE.filter((name) => material.maps[name] && name !== unread).slice(
      0,
      Math.max(room, 0),
    );
  }

  /** Undefined while the page lacks the span's user shader. */
  use(
    span: MeshSpan,
    geometry: GpuGeometry,
    lighting: LightingSpan,
    maps: readonly MapName[],
    blend: number,
    output: SceneOutput,
  ): Program | undefined {
    const { gl, shading } = this.device;
    const variant = meshVariant(gl, [output, ...this.featuresOf(span, geometry, lighting, maps)], maps);
    if (span.shader) return shading!.useProgram(span.shader, variant, blend);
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

  private isLit({ stage, material }: MeshSpan, { mode, hasNormals }: GpuGeometry): boolean {
    // Lines and points have no faces to take a normal from.
    return (
      stage !== 'shadow' && material.shading !== 'unlit' && (hasNormals || mode === this.device.gl.TRIANGLES)
    );
  }

  private featuresOf(
    span: MeshSpan,
    geometry: GpuGeometry,
    lighting: LightingSpan,
    maps: readonly MapName[],
  ): string[] {
    const { stage, material, shader } = span;
    const lit = this.isLit(span, geometry);
    const features: string[] = [];
    if (geometry.copies > 1) features.push(`COPIES ${geometry.copies}`);
    if (span.skinned) features.push('SKINNED');
    if (geometry.morphs) features.push('MORPHED');
    if (stage === 'shadow' && shader?.reach) features.push('MOVED_CASTER');
    if (material.alphaMode === 'mask') features.push('MASK');
    if (material.alphaMode === 'blend') features.push('BLEND');
    if (stage !== 'shadow' && material.fog && lighting.fog) features.push('FOG');
    if ((lit || shader) && !geometry.hasNormals) features.push('FLAT');
    if (!lit) return features;
    features.push('LIT');
    if (material.shading === 'pbr') features.push('PBR');
    if (hasFinish(material)) features.push(...finishes!.featuresOf(material));
    if (geometry.hasTangents && maps.some((name) => /normal/i.test(name))) features.push('TANGENTS');
    if (lighting.shadowViews.length) features.push('SHADOWS');
    if (lighting.lights.some((light) => light.type === 'area')) features.push('AREA_LIGHTS');
    return features;
  }
}

export function meshVariant(
  gl: WebGL2RenderingContext,
  features: readonly string[],
  maps: readonly MapName[],
): ProgramVariant {
  return {
    key: `${features.join()} ${maps.join()}`,
    sources: () => meshSources(features, maps),
    prepare: (program) => assignUnits(gl, program),
  };
}

function meshSources(
  features: readonly string[],
  maps: readonly MapName[],
): [vertex: string, fragment: string] {
  const defines = [
    ...LIMITS,
    ...features,
    `MAP_COUNT ${maps.length || 1}`,
    ...maps.map((name, unit) => `${name.replace(/[A-Z]/, '_$&').toUpperCase()}_MAP ${unit}`),
  ];
  const header = SHADER_HEADER + defines.map((define) => `#define ${define}\n`).join('') + colorSource;
  const finish = features.includes('FINISH') ? finishes!.source : '';
  const lighting = features.includes('LIT')
    ? surroundingsSource + lightsSource + glossSource + finish + shadingSource
    : '';
  const fragment = header + OUTPUT_SOURCE + sceneSource + surfaceSource + lighting + meshFragment;
  return [
    header + quaternionSource + meshVertex + (features.includes('MORPHED') ? morphSource : ''),
    fragment,
  ];
}

function assignUnits(gl: WebGL2RenderingContext, program: Program): void {
  const block = gl.getUniformBlockIndex(program.handle, `${program.prefix}Scene`);
  if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(program.handle, block, SCENE_BINDING);
  gl.uniform1i(program.uniform('uRecords'), RECORDS_UNIT);
  gl.uniform1i(program.uniform('uEnvironment'), ENVIRONMENT_UNIT);
  gl.uniform1i(program.uniform('uShadowMaps'), SHADOW_UNIT);
  gl.uniform1iv(program.uniform('uMaps'), [...Array(MAP_UNITS).keys()]);
}
