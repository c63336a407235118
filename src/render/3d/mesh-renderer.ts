import type { Span } from '../../frame/frame';
import type {
  GeometryUpload,
  LightingSpan,
  MeshSpan,
  SkySpan,
  SpatialSpan,
} from '../../frame/features/meshes';
import { lookAhead } from './look-ahead';
import type { Program } from '../core/program';
import type { RenderDevice, Pass, ProgramVariant, Renderer, RendererType } from '../core/renderer';
import { RECORDS_UNIT, bindTexture } from '../core/units';
import type { Backdrop } from './backdrop';
import { Environment } from './environment';
import { Geometries, type GpuGeometry } from './geometries';
import { finishes, loadFinishes } from './load-finishes';
import { setMaterialUniforms, setRasterState } from './material-state';
import { MeshPrograms, meshVariant } from './mesh-programs';
import { bindMorphs } from './morph-texture';
import { SceneBlock, shadowMatrix } from './scene-block';
import type { SceneOutput } from './scene-output';
import { ShadowMaps } from './shadow-maps';

class MeshRenderer implements Renderer {
  readonly plainVariant: ProgramVariant;
  private readonly geometries: Geometries;
  private readonly programs: MeshPrograms;
  private readonly block: SceneBlock;
  private readonly shadowMaps: ShadowMaps;
  private readonly environment: Environment;
  private backdrop: Backdrop | undefined;
  /** Of the camera being drawn. */
  private lighting!: LightingSpan;

  constructor(private readonly device: RenderDevice) {
    this.geometries = new Geometries(device.gl);
    this.programs = new MeshPrograms(device);
    this.plainVariant = meshVariant(device.gl, ['DISPLAY'], []);
    this.block = new SceneBlock(device.gl);
    this.shadowMaps = new ShadowMaps(device.gl);
    this.environment = new Environment(device);
  }

  upload(data: unknown): void {
    this.geometries.upload(data as GeometryUpload);
  }

  release(id: number): void {
    this.geometries.release(id);
    this.environment.release(id);
  }

  draw(allSpans: readonly Span[], pass: Pass): void {
    const { gl } = this.device;
    const spans = allSpans as readonly SpatialSpan[];
    for (const span of spans) {
      if (span.stage === 'lighting') this.prepare(span, spans, pass);
      else this.drawSeen(span, pass, pass.camera.keepsLight ? 'KEEPS_LIGHT' : 'DISPLAY');
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.frontFace(gl.CCW);
  }

  endFrame(): void {
    this.backdrop?.endFrame();
  }

  destroy(): void {
    this.backdrop?.destroy();
    for (const part of [this.geometries, this.programs, this.block, this.shadowMaps, this.environment])
      part.destroy();
  }

  /** Draws what the camera's meshes will look up: the blurred sky, the shadow maps and what lies behind glass. */
  private prepare(lighting: LightingSpan, spans: readonly SpatialSpan[], pass: Pass): void {
    const { shadowViews, shadowMapSize } = lighting;
    this.lighting = lighting;
    this.block.fill(lighting, pass);
    this.environment.prepare(lighting.surroundings);
    if (shadowViews.length) this.shadowMaps.prepare(shadowMapSize, shadowViews);
    shadowViews.forEach((view, index) => {
      const matrix = shadowMatrix(view, pass);
      this.shadowMaps.bindTarget(view);
      for (const span of spans)
        if (span.stage === 'shadow' && span.shadowView === index)
          this.drawMeshes(span, pass, matrix, 'DISPLAY');
    });
    if (pass.camera.spans.some(isGlass)) this.drawBackdrop(pass);
    pass.bindTarget();
  }

  private drawBackdrop(pass: Pass): void {
    (this.backdrop ??= new finishes!.Backdrop(this.device)).fill(pass, () => {
      for (const span of pass.camera.spans as SpatialSpan[]) {
        // What the camera carries is in front of any glass.
        if (span.renderer !== 'meshes' || span.carried || isGlass(span)) continue;
        if (span.stage === 'opaque' || span.stage === 'sky') this.drawSeen(span, pass, 'BACKDROP');
      }
    });
  }

  private drawSeen(span: MeshSpan | SkySpan, pass: Pass, output: SceneOutput): void {
    if (span.stage === 'sky') this.environment.drawSky(pass, this.lighting, output);
    else if (span.stage !== 'shadow') this.drawMeshes(span, pass, pass.viewProjection, output);
  }

  private drawMeshes(span: MeshSpan, pass: Pass, viewProjection: Float32Array, output: SceneOutput): void {
    const { device } = this;
    const { gl } = device;
    const { material } = span;
    const geometry = this.geometries.forSpan(span);
    const records = device.segments.get(span.segment);
    // After a lost context, until the worker has sent them again.
    if (!geometry || !records) return;

    const maps = this.programs.mapsOf(span, geometry, this.lighting);
    const program = this.programs.use(span, geometry, this.lighting, maps, pass.blend, output);
    if (!program) return;
    gl.uniformMatrix4fv(program.uniform('uViewProjection'), false, viewProjection);
    gl.uniform3fv(program.uniform('uOrigin'), pass.origin);
    gl.uniform1f(program.uniform('uBlend'), pass.blend);
    gl.uniform1i(program.uniform('uCopyVertices'), geometry.vertexCount);
    gl.uniform1f(program.uniform('uPointSize'), material.pointSize * pass.pixelRatio);
    bindTexture(gl, RECORDS_UNIT, records);
    if (geometry.morphs) bindMorphs(gl, program, geometry.morphs);
    if (program.uniform('uEnvironment')) this.environment.bind(program);
    setMaterialUniforms(device, program, material, maps);
    setRasterState(gl, span);
    gl.bindVertexArray(geometry.vertexArray);

    if (!span.backFirst) return this.drawInstances(program, geometry, span);
    gl.enable(gl.CULL_FACE);
    for (const hidden of [gl.FRONT, gl.BACK]) {
      gl.cullFace(hidden);
      this.drawInstances(program, geometry, span);
    }
  }

  private drawInstances(program: Program, geometry: GpuGeometry, { first, count }: MeshSpan): void {
    const { gl } = this.device;
    const { mode, indexed, copies } = geometry;
    const instances = Math.ceil(count / copies);
    gl.uniform1i(program.uniform('uFirstRecord'), first);
    gl.uniform1i(program.uniform('uLastRecord'), first + count - 1);
    if (indexed) gl.drawElementsInstanced(mode, geometry.count * copies, gl.UNSIGNED_INT, 0, instances);
    else gl.drawArraysInstanced(mode, 0, geometry.count * copies, instances);
    this.device.drawCalls++;
  }
}

function isGlass(span: Span): boolean {
  const { renderer, stage, material } = span as MeshSpan;
  if (renderer !== 'meshes') return !!span.inner?.some(isGlass);
  return stage !== 'shadow' && (material?.transmission ?? 0) > 0;
}

/** The page's half of the `meshes()` plugin: `start({ renderers: [meshRenderer] })`. */
export const meshRenderer: RendererType = {
  name: 'meshes',
  spatial: true,
  create: (device) => new MeshRenderer(device),
  prepare: loadFinishes,
  lookAhead,
};
