import { TandemError } from '../../errors';
import type { Size } from '../../frame/media';
import type { RenderDevice } from '../core/renderer';
import { type GpuTexture, SMOOTH, type TextureSettings } from '../core/textures';

export interface SurfaceOptions {
  readonly sampling?: TextureSettings;
  readonly format?: GLenum;
  readonly depth?: boolean;
  /** 0 or 1 for no multisampling. */
  readonly samples?: number;
}

/** A texture that can be drawn to. */
export class Surface {
  readonly texture: GpuTexture;
  /** Where to draw. With multisampling, the texture has the result only after `resolve`. */
  readonly framebuffer: WebGLFramebuffer;
  /** The one that the texture is attached to. */
  readonly resolved: WebGLFramebuffer;
  private readonly gl: WebGL2RenderingContext;
  private readonly renderbuffers: WebGLRenderbuffer[] = [];

  /** `what` names it in messages. */
  constructor(
    { gl, textures }: RenderDevice,
    what: string,
    { width, height }: Size,
    options: SurfaceOptions = {},
  ) {
    const { sampling = SMOOTH, format, depth, samples: wanted = 0 } = options;
    const limits = [gl.MAX_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE];
    const limit = Math.min(...limits.map((name) => (gl.getParameter(name) as number | null) ?? Infinity));
    if (width > limit || height > limit) {
      throw new TandemError(
        'graphics',
        `${what} is ${width}×${height}, and this device takes at most ${limit}×${limit}. Make it smaller.`,
      );
    }
    const samples = wanted > 1 ? Math.min(wanted, gl.getParameter(gl.MAX_SAMPLES) as number) : 0;
    this.gl = gl;
    this.texture = textures.create({ width, height }, sampling, format);
    this.resolved = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.resolved);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture.handle, 0);
    this.framebuffer = samples ? gl.createFramebuffer() : this.resolved;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (samples) this.attach(gl.COLOR_ATTACHMENT0, gl.RGBA8, samples);
    if (depth) this.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, samples);
  }

  /** Makes the whole of it the target. */
  bind(): void {
    const { gl, texture } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.disable(gl.SCISSOR_TEST);
    gl.viewport(0, 0, texture.width, texture.height);
  }

  clear(): void {
    this.bind();
    this.gl.clearBufferfv(this.gl.COLOR, 0, [0, 0, 0, 0]);
  }

  resolve(): void {
    if (this.framebuffer !== this.resolved) this.blit(this.framebuffer, this.resolved, false);
  }

  copyTo(to: Surface): void {
    this.blit(this.resolved, to.framebuffer, false);
  }

  /** Turns a picture, whose bottom row is first, into an image, whose top row is. */
  copyFlipped(to: Surface): void {
    this.resolve();
    this.blit(this.resolved, to.framebuffer, true);
  }

  destroy(): void {
    const { gl } = this;
    gl.deleteTexture(this.texture.handle);
    for (const framebuffer of [this.framebuffer, this.resolved]) gl.deleteFramebuffer(framebuffer);
    for (const renderbuffer of this.renderbuffers) gl.deleteRenderbuffer(renderbuffer);
  }

  private blit(from: WebGLFramebuffer, to: WebGLFramebuffer, flipped: boolean): void {
    const { gl } = this;
    const { width, height } = this.texture;
    const [bottom, top] = flipped ? [height, 0] : [0, height];
    gl.disable(gl.SCISSOR_TEST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(0, 0, width, height, 0, bottom, width, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  private attach(attachment: GLenum, format: GLenum, samples: number): void {
    const { gl, texture } = this;
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, texture.width, texture.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    this.renderbuffers.push(renderbuffer);
  }
}

/** Surfaces for work in between. Each is kept for as long as every frame asks for it, so a resize leaks none. */
export class ScratchSurfaces {
  private kept = new Map<string, Surface>();
  private unused = new Map<string, Surface>();

  constructor(
    private readonly device: RenderDevice,
    private readonly what = 'A picture with post effects',
  ) {}

  get(role: string, size: Size, options?: SurfaceOptions): Surface {
    const key = `${role} ${size.width} ${size.height} ${options?.samples}`;
    const surface =
      this.kept.get(key) ?? this.unused.get(key) ?? new Surface(this.device, this.what, size, options);
    this.unused.delete(key);
    this.kept.set(key, surface);
    return surface;
  }

  endFrame(): void {
    for (const surface of this.unused.values()) surface.destroy();
    this.unused = this.kept;
    this.kept = new Map();
  }

  destroy(): void {
    for (const surface of [...this.kept.values(), ...this.unused.values()]) surface.destroy();
  }
}
