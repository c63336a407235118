import { TandemError } from '../../errors';
import { fitLens } from '../../frame/camera';
import type { Picture } from '../../frame/frame';
import type { Viewport } from '../../frame/input';
import { MAX_TEXTURE_SLOTS } from '../../frame/quads';
import { drawCamera } from './camera-pass';
import { preferFirstVertex } from './provoking-vertex';
import type { RenderDevice, RendererType } from './renderer';
import { Segments } from './segments';
import { type DecodedImage, type TextureSettings, Textures } from './textures';

export interface GraphicsOptions {
  readonly renderers: readonly RendererType[];
  readonly textureSlots: number;
  /** Asks the driver for errors after every frame, which makes the page wait for the GPU. */
  readonly checkErrors: boolean;
}

/** Draws pictures. It knows nothing of the world, and its cost follows spans, not entities. */
export class Graphics {
  device!: RenderDevice;
  /** Texels a side. It is kept because a lost context does not tell. */
  maxImageSize = Infinity;
  /** Kept so that a lost context can be filled again. */
  private readonly images = new Map<number, [DecodedImage, TextureSettings]>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly options: GraphicsOptions,
  ) {
    this.rebuild();
  }

  /** Starts afresh on a new or restored context. The worker must then send its records, geometry and glyphs again. */
  rebuild(): void {
    const { gl, options } = this;
    preferFirstVertex(gl);
    this.maxImageSize = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? this.maxImageSize;
    const units = gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) as number;
    const textureSlots = Math.max(1, Math.min(MAX_TEXTURE_SLOTS, units, options.textureSlots));
    const spatial = options.renderers.some((type) => type.spatial);
    this.device = {
      gl,
      textures: new Textures(gl, spatial),
      segments: new Segments(gl),
      spatial,
      textureSlots,
      drawCalls: 0,
      renderers: new Map(),
    };
    for (const type of options.renderers) this.device.renderers.set(type.name, type.create(this.device));
    for (const [id, image] of this.images) this.device.textures.upload(id, ...image);
    for (const renderer of this.device.renderers.values()) renderer.restore?.();
  }

  /** None while the context is lost. */
  get extensions(): string[] {
    return this.gl.getSupportedExtensions() ?? [];
  }

  /** Takes ownership of the bitmap. */
  addImage(id: number, bitmap: DecodedImage, sampling: TextureSettings): void {
    const { width, height } = bitmap;
    const limit = this.maxImageSize;
    if (width > limit || height > limit) {
      bitmap.close();
      throw new Error(
        `it is ${width}×${height}, and this device takes at most ${limit}×${limit}. Shrink or split it.`,
      );
    }
    this.images.set(id, [bitmap, sampling]);
    this.device.textures.upload(id, bitmap, sampling);
  }

  /** Downloads the renderers that a picture is the first to use. */
  async prepare(picture: Picture): Promise<void> {
    for (const type of this.options.renderers) await type.prepare?.(picture);
  }

  /** Takes in pictures, oldest first, of which only the last need be drawn. Returns the bytes uploaded. */
  apply(pictures: readonly Picture[]): number {
    const { textures, segments } = this.device;
    let bytes = segments.patch(pictures.flatMap((picture) => picture.segmentPatches));
    for (const { texturePatches, uploads, released } of pictures) {
      for (const { renderer, data } of uploads) this.device.renderers.get(renderer)!.upload?.(data);
      for (const patch of texturePatches) {
        textures.patch(patch);
        bytes += patch.pixels.data.byteLength;
      }
      for (const id of released) this.release(id);
    }
    return bytes;
  }

  draw(picture: Picture, blend: number, viewport: Viewport): void {
    const { gl, device } = this;
    device.drawCalls = 0;
    if (gl.isContextLost()) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.disable(gl.SCISSOR_TEST);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const { pixelRatio } = viewport;
    for (const camera of picture.cameras) {
      if (camera.drawnBy) device.renderers.get(camera.drawnBy)!.drawCamera!(camera, viewport, blend);
      else
        drawCamera(
          device,
          camera,
          { framebuffer: null, fit: fitLens(camera.lens, viewport), pixelRatio },
          blend,
        );
    }
    for (const renderer of device.renderers.values()) renderer.endFrame?.();
    if (this.options.checkErrors) this.throwOnError();
  }

  destroy(): void {
    for (const renderer of this.device.renderers.values()) renderer.destroy();
    for (const id of this.images.keys()) this.release(id);
    this.device.textures.destroy();
    this.device.segments.destroy();
  }

  private release(id: number): void {
    this.images.get(id)?.[0].close();
    this.images.delete(id);
    this.device.textures.release(id);
    this.device.segments.release(id);
    for (const renderer of this.device.renderers.values()) renderer.release?.(id);
  }

  private throwOnError(): void {
    const { gl } = this;
    const code = gl.getError();
    if (code === gl.NO_ERROR || gl.isContextLost()) return;
    const names = [
      'INVALID_ENUM',
      'INVALID_VALUE',
      'INVALID_OPERATION',
      'INVALID_FRAMEBUFFER_OPERATION',
      'OUT_OF_MEMORY',
    ] as const;
    const remedy =
      code === gl.OUT_OF_MEMORY
        ? 'Use fewer or smaller images.'
        : "The browser's console names the call; check any code of your own that uses this context.";
    throw new TandemError(
      'graphics',
      `WebGL reported ${names.find((name) => gl[name] === code) ?? code}. ${remedy}`,
    );
  }
}
