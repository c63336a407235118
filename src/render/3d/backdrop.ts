import type { Size } from '../../frame/media';
import { linearRgb } from '../../math/linear-color';
import type { Pass, RenderDevice } from '../core/renderer';
import type { GpuTexture } from '../core/textures';
import { bindTexture } from '../core/units';
import { createLightTexture } from './scene-output';
import { BACKDROP_UNIT } from './units';

/** How many frames a picture outlives its last use, as when glass leaves the view for a moment. */
const IDLE_FRAMES = 120;
/** So that a window which is being resized piles up no pictures. */
const MAX_KEPT = 4;

interface Picture {
  readonly texture: GpuTexture;
  readonly depth: WebGLRenderbuffer;
  readonly framebuffer: WebGLFramebuffer;
  usedIn: number;
}

/** What is seen through glass: a camera's opaque meshes and its sky, in linear light and at every blur. */
export class Backdrop {
  /** By size. */
  private readonly pictures = new Map<string, Picture>();
  private frame = 0;

  constructor(private readonly device: RenderDevice) {}

  /** Has `drawScene` fill it, which changes the target, and leaves it bound to its unit. */
  fill({ fit, camera }: Pass, drawScene: () => void): void {
    const { gl } = this.device;
    const { framebuffer, texture } = this.pictureOf(fit.picture);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.disable(gl.SCISSOR_TEST);
    gl.viewport(0, 0, texture.width, texture.height);
    gl.depthMask(true);
    gl.clearColor(...linearRgb(camera.clearColor, (camera.clearColor >>> 24) / 255), 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    drawScene();
    bindTexture(gl, BACKDROP_UNIT, texture.handle);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  endFrame(): void {
    this.frame++;
    for (const [key, { usedIn }] of this.pictures) {
      const idle = this.frame - usedIn;
      if (idle > (this.pictures.size > MAX_KEPT ? 1 : IDLE_FRAMES)) this.free(key);
    }
  }

  destroy(): void {
    for (const key of this.pictures.keys()) this.free(key);
  }

  private pictureOf({ width, height }: Size): Picture {
    const key = `${width} ${height}`;
    const picture = this.pictures.get(key) ?? this.create({ width: width || 1, height: height || 1 });
    picture.usedIn = this.frame;
    this.pictures.set(key, picture);
    return picture;
  }

  private create(size: Size): Picture {
    const { gl } = this.device;
    gl.activeTexture(gl.TEXTURE0 + BACKDROP_UNIT);
    const texture = createLightTexture(this.device, size, 'clamp');
    const [depth, framebuffer] = [gl.createRenderbuffer(), gl.createFramebuffer()];
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, size.width, size.height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture.handle, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
    return { texture, depth, framebuffer, usedIn: 0 };
  }

  private free(key: string): void {
    const { gl } = this.device;
    const { texture, depth, framebuffer } = this.pictures.get(key)!;
    gl.deleteTexture(texture.handle);
    gl.deleteRenderbuffer(depth);
    gl.deleteFramebuffer(framebuffer);
    this.pictures.delete(key);
  }
}
