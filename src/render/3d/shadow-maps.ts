import { bindTexture } from '../core/units';
import { createTextureArray } from './texture-array';
import { SHADOW_UNIT } from './units';

/** One depth texture for each shadow view, as layers of an array that grows when more are needed. */
export class ShadowMaps {
  private readonly framebuffer: WebGLFramebuffer;
  private texture: WebGLTexture | null = null;
  private size = 0;
  private layers = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.framebuffer = gl.createFramebuffer();
  }

  /** Makes room for these views and clears them, which changes the target. */
  prepare(size: number, views: number): void {
    const { gl } = this;
    if (size !== this.size || views > this.layers) {
      gl.deleteTexture(this.texture);
      this.texture = createTextureArray(gl, SHADOW_UNIT, gl.DEPTH_COMPONENT24, [size, size, views]);
      gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      this.size = size;
      this.layers = views;
    }
    bindTexture(gl, SHADOW_UNIT, this.texture, gl.TEXTURE_2D_ARRAY);
    gl.depthMask(true);
    for (let view = 0; view < views; view++) {
      this.bindTarget(view);
      gl.clear(gl.DEPTH_BUFFER_BIT);
    }
  }

  bindTarget(view: number): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.texture, 0, view);
    gl.disable(gl.SCISSOR_TEST);
    gl.viewport(0, 0, this.size, this.size);
  }

  destroy(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}
