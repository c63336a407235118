import type { LightSpan } from '../../../frame/features/light';
import type { Span } from '../../../frame/frame';
import { drawSpans } from '../../core/camera-pass';
import { blendQuads } from '../../core/quad-state';
import type { Pass, QuadRestyle, RenderDevice, Renderer, RendererType } from '../../core/renderer';
import { ScratchSurfaces, type Surface } from '../../surfaces/surface';
import { NormalMaps } from './normal-maps';
import { LightPrograms } from './programs';
import { ShadowMaps, setBatch } from './shadow-maps';

const FLAT_NORMAL = [128 / 255, 128 / 255, 1, 1];
const TRANSPARENT = [0, 0, 0, 0];

/** Adds up light in a picture of its own, at half strength to leave room for glare, and multiplies the layers by it. */
class LightRenderer implements Renderer {
  private readonly programs: LightPrograms;
  private readonly scratch: ScratchSurfaces;
  private readonly shadows: ShadowMaps;
  private readonly normalMaps: NormalMaps;

  constructor(private readonly device: RenderDevice) {
    this.programs = new LightPrograms(device.gl);
    this.scratch = new ScratchSurfaces(device, 'A picture with light');
    this.shadows = new ShadowMaps(device, this.programs, this.scratch);
    this.normalMaps = new NormalMaps(device, this.programs);
  }

  draw(spans: readonly Span[], pass: Pass): void {
    for (const span of spans as LightSpan[]) {
      const layers = span.inner && this.drawAside('layers', span.inner, pass, TRANSPARENT);
      this.normalMaps.prepare(span.normalPairs);
      const normals = span.surfaces.length
        ? this.drawAside('normals', span.surfaces, pass, FLAT_NORMAL, this.normalMaps)
        : undefined;
      this.apply(this.addUpLight(span, pass, normals), layers, pass);
      this.programs.unbind();
    }
  }

  endFrame(): void {
    this.scratch.endFrame();
  }

  release(id: number): void {
    this.normalMaps.release(id);
  }

  destroy(): void {
    for (const part of [this.programs, this.scratch, this.normalMaps]) part.destroy();
  }

  private drawAside(
    role: string,
    spans: readonly Span[],
    pass: Pass,
    color: number[],
    restyle?: QuadRestyle,
  ): Surface {
    const { device } = this;
    const picture = { ...pass.fit.picture, x: 0, y: 0 };
    const surface = this.scratch.get(role, picture, { depth: device.spatial });
    surface.bind();
    device.gl.clearBufferfv(device.gl.COLOR, 0, color);
    device.gl.depthMask(true);
    if (device.spatial) device.gl.clearBufferfv(device.gl.DEPTH, 0, [1]);
    const fit = { ...pass.fit, area: picture, picture };
    const destination = { framebuffer: surface.framebuffer, fit, pixelRatio: pass.pixelRatio, restyle };
    drawSpans(device, pass.camera, spans, destination, pass.blend);
    return surface;
  }

  private addUpLight(
    { ambient, batches, segment }: LightSpan,
    pass: Pass,
    normals: Surface | undefined,
  ): Surface {
    const { device } = this;
    const { gl } = device;
    // Ten bits keep dim light free of bands.
    const light = this.scratch.get('light', pass.fit.picture, { format: gl.RGB10_A2 });
    light.bind();
    gl.clearBufferfv(gl.COLOR, 0, [...ambient.map((share) => share / 2), 1]);
    const records = device.segments.get(segment);
    if (!records) return light;
    for (const batch of batches) {
      // A sampler that is not read must still have a texture of its type.
      const maps = batch.pairs ? this.shadows.draw(batch, records, pass.blend) : [records, records];
      light.bind();
      const program = this.programs.use(
        'light',
        records,
        ...maps,
        (normals?.texture ?? device.textures.blank).handle,
      );
      setBatch(gl, program, batch, pass.blend);
      gl.uniformMatrix4fv(program.uniform('uViewProjection'), false, pass.viewProjection);
      gl.uniform3fv(program.uniform('uOrigin'), pass.origin);
      gl.uniform1i(program.uniform('uHasNormals'), Number(!!normals));
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      gl.drawArrays(gl.TRIANGLES, 0, batch.lights * 6);
      device.drawCalls++;
    }
    return light;
  }

  private apply(light: Surface, layers: Surface | undefined, pass: Pass): void {
    const { gl } = this.device;
    pass.bindTarget();
    const program = this.programs.use('apply', light.texture.handle, (layers ?? light).texture.handle);
    gl.uniform1i(program.uniform('uHasLayers'), Number(!!layers));
    gl.enable(gl.BLEND);
    if (layers) blendQuads(gl, false);
    // The sum of these two products is the picture times twice the light.
    else gl.blendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.ZERO, gl.ONE);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.device.drawCalls++;
  }
}

/** The page's half of `lighting()`, for `start({ renderers })`. */
export const lightRenderer: RendererType = {
  name: 'lighting',
  create: (device) => new LightRenderer(device),
};
