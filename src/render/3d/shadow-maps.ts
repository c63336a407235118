import type { ShadowView } from '../../frame/features/meshes';
import { bindTexture } from '../core/units';
import { createTextureArray } from './texture-array';
import { SHADOW_UNIT } from './units';

/** The shadow views' depth textures, as layers of an array that grows when more are needed. */
export class ShadowMaps {
  private readonly framebuffer: WebGLFramebuffer;
  private texture: WebGLTexture | null = null;
  private size = 0;
  private layers = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.framebuffer = gl.createFramebuffer();
  }

  /** Makes room for these views and clears them, which changes the target. */
  prepare(size: number, views: readonly ShadowView[]): void {
    const { gl } = this;
    const maps = views[views.length - 1].map + 1;
    if (size !== this.size || maps > this.layers) {
      gl.deleteTexture(this.texture);
      this.texture = createTextureArray(gl, SHADOW_UNIT, gl.DEPTH_COMPONENT24, [size, size, maps]);
      gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      this.size = size;
      this.layers = maps;
    }
    bindTexture(gl, SHADOW_UNIT, this.texture, gl.TEXTURE_2D_ARRAY);
    gl.depthMask(true);
    for (let map = 0; map < maps; map++) {
      this.bindTarget({ map });
      gl.clear(gl.DEPTH_BUFFER_BIT);
    }
  }

  bindTarget({ map, corner }: Pick<ShadowView, 'map' | 'corner'>): void {
    const { gl, size } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.texture, 0, map);
    gl.disable(gl.SCISSOR_TEST);
    if (corner) gl.viewport(corner[0] * size, corner[1] * size, size / 2, size / 2);
    else gl.viewport(0, 0, size, size);
  }

  destroy(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}
