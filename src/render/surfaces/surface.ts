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
  /** Whether it has a `light`. The device must be able to draw to floats. */
  readonly light?: boolean;
}

/** A texture that can be drawn to. */
export class Surface {
  readonly texture: GpuTexture;
  /** Where to draw. With multisampling, the texture has the result only after `resolve`. */
  readonly framebuffer: WebGLFramebuffer;
  /** The one that the texture is attached to. */
  readonly resolved: WebGLFramebuffer;
  /** The light behind the picture, as shaders/tone.glsl packs it. The two share their depth. */
  readonly light?: Surface;
  /** Where to draw to both at once. */
  readonly withLight?: WebGLFramebuffer;
  private readonly gl: WebGL2RenderingContext;
  private readonly renderbuffers: WebGLRenderbuffer[] = [];

  /** `what` names it in messages. */
  constructor(device: RenderDevice, what: string, { width, height }: Size, options: SurfaceOptions = {}) {
    const { gl, textures } = device;
    const { sampling = SMOOTH, format, depth, light, samples: wanted = 0 } = options;
    const limits = [gl.MAX_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE];
    const limit = Math.min(...limits.map((name) => (gl.getParameter(name) as number | null) ?? Infinity));
    if (width > limit || height > limit) {
      throw new TandemError(
        'graphics',
        `${what} is ${width}×${height}, and this device takes at most ${limit}×${limit}. Make it smaller.`,
      );
    }
    const samples = wanted > 1 ? Math.min(wanted, mostSamples(gl, light ? gl.RGBA16F : gl.RGBA8)) : 0;
    this.gl = gl;
    this.texture = textures.create({ width, height }, sampling, format);
    this.resolved = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.resolved);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture.handle, 0);
    this.framebuffer = samples ? gl.createFramebuffer() : this.resolved;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (samples) this.attach(gl.COLOR_ATTACHMENT0, format ?? gl.RGBA8, samples);
    if (depth) this.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, samples);
    if (!light) return;
    this.light = new Surface(device, what, { width, height }, { format: gl.RGBA16F, samples });
    const shareDepth = (): void =>
      gl.framebufferRenderbuffer(
        gl.FRAMEBUFFER,
        gl.DEPTH_ATTACHMENT,
        gl.RENDERBUFFER,
        depth ? this.renderbuffers.at(-1)! : null,
      );
    shareDepth();
    this.withLight = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.withLight);
    shareDepth();
    [this, this.light].forEach(({ renderbuffers, texture }, i) => {
      const point = gl.COLOR_ATTACHMENT0 + i;
      if (samples) gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffers[0]);
      else gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture.handle, 0);
    });
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
  }

  /** Makes the whole of it the target, with its light. */
  bind(): void {
    const { gl, texture } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.withLight ?? this.framebuffer);
    gl.disable(gl.SCISSOR_TEST);
    gl.viewport(0, 0, texture.width, texture.height);
  }

  clear(): void {
    this.bind();
    this.gl.clearBufferfv(this.gl.COLOR, 0, [0, 0, 0, 0]);
    this.light?.clear();
  }

  resolve(): void {
    if (this.framebuffer !== this.resolved) this.blit(this.framebuffer, this.resolved, false);
    this.light?.resolve();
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
    this.light?.destroy();
    gl.deleteFramebuffer(this.withLight ?? null);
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

function mostSamples(gl: WebGL2RenderingContext, format: GLenum): number {
  return (gl.getInternalformatParameter(gl.RENDERBUFFER, format, gl.SAMPLES) as Int32Array | null)?.[0] ?? 0;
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
    const key = `${role} ${size.width} ${size.height} ${options?.samples} ${options?.light}`;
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
