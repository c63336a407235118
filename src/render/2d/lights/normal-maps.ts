import glsl from '../../../../shaders/light-normals.glsl?raw';
import type { NormalPair } from '../../../frame/features/light';
import type { Sampling } from '../../../frame/media';
import type { QuadRestyle, RenderDevice } from '../../core/renderer';
import type { GpuTexture } from '../../core/textures';
import { Surface } from '../../surfaces/surface';
import type { LightPrograms } from './programs';

/** Has quads draw their normals. Each normal map is merged with its image's alpha, so that it needs no second slot. */
export class NormalMaps implements QuadRestyle {
  readonly name = 'normals';
  readonly glsl = glsl;
  /** By the id of the image. */
  private readonly merged = new Map<number, { pair: NormalPair; surface: Surface }>();

  constructor(
    private readonly device: RenderDevice,
    private readonly programs: LightPrograms,
  ) {}

  /** Draws elsewhere, for any pair that is new. */
  prepare(pairs: readonly NormalPair[]): void {
    for (const pair of pairs) {
      const known = this.merged.get(pair.image);
      if (known?.pair.normals === pair.normals) continue;
      known?.surface.destroy();
      this.merged.set(pair.image, { pair, surface: this.merge(pair) });
    }
  }

  replace(id: number): GpuTexture | undefined {
    return this.merged.get(id)?.surface.texture;
  }

  release(id: number): void {
    for (const { pair, surface } of this.merged.values()) {
      if (pair.image !== id && pair.normals !== id) continue;
      surface.destroy();
      this.merged.delete(pair.image);
    }
  }

  destroy(): void {
    for (const id of this.merged.keys()) this.release(id);
  }

  private merge(pair: NormalPair): Surface {
    const { device } = this;
    const { gl, textures } = device;
    const [image, normals] = [textures.get(pair.image), textures.get(pair.normals)];
    const surface = new Surface(device, 'A normal map', image, { sampling: samplingOf(gl, image) });
    surface.bind();
    const program = this.programs.use('merge', image.handle, normals.handle);
    gl.uniform1i(program.uniform('uPremultiplied'), Number(normals.content === 'color'));
    gl.uniform1i(program.uniform('uGreenDown'), Number(pair.greenDown));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.bindTexture(gl.TEXTURE_2D, surface.texture.handle);
    if (image.maxLevel) gl.generateMipmap(gl.TEXTURE_2D);
    return surface;
  }
}

function samplingOf(gl: WebGL2RenderingContext, { handle, maxLevel }: GpuTexture): Sampling {
  gl.bindTexture(gl.TEXTURE_2D, handle);
  const [filter, wrap] = [gl.TEXTURE_MAG_FILTER, gl.TEXTURE_WRAP_S].map(
    (name) => gl.getTexParameter(gl.TEXTURE_2D, name) as GLenum,
  );
  return {
    filter: filter === gl.NEAREST ? 'nearest' : 'linear',
    wrap: wrap === gl.REPEAT ? 'repeat' : wrap === gl.MIRRORED_REPEAT ? 'mirror' : 'clamp',
    mipmaps: maxLevel > 0,
  };
}
