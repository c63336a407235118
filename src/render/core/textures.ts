import {
  type ImageContent,
  type Sampling,
  type Size,
  type TextureLevels,
  type TexturePatch,
  isPackable,
} from '../../frame/media';

/** An image on the GPU. */
export interface GpuTexture extends Size {
  readonly handle: WebGLTexture;
  /** The highest mipmap level. */
  readonly maxLevel: number;
  readonly content: ImageContent;
}

/** Texels to upload as they are. `close` frees them. */
export type DecodedImage = (ImageBitmap | ImageData | TextureLevels) & { close(): void };

/** How a texture is stored and sampled. */
export type TextureSettings = Sampling & { readonly content?: ImageContent };

/** Keeps a floor sharp towards the horizon, at a small cost on any GPU. */
const ANISOTROPY = 4;

/** Linear filtering, clamped at the edges. */
export const SMOOTH: Sampling = { filter: 'linear', wrap: 'clamp', mipmaps: false };

/** The textures on the GPU, by the ids that records carry. */
export class Textures {
  /** One transparent texel, for slots that a draw does not use. */
  readonly blank: GpuTexture;
  /** The images that a draw may take from the pack, with their filters. */
  readonly packable = new Map<number, Sampling['filter']>();
  /** Rises when those change. */
  packableVersion = 0;
  private readonly byId = new Map<number, GpuTexture>();

  private readonly anisotropy: EXT_texture_filter_anisotropic | null;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    spatial: boolean,
  ) {
    this.anisotropy = spatial ? gl.getExtension('EXT_texture_filter_anisotropic') : null;
    this.blank = this.allocate(0, { width: 1, height: 1 }, SMOOTH);
  }

  get(id: number): GpuTexture {
    return this.byId.get(id) ?? this.blank;
  }

  upload(id: number, bitmap: DecodedImage, sampling: TextureSettings): void {
    const { gl } = this;
    if ('levels' in bitmap) return this.uploadLevels(id, bitmap, sampling);
    this.allocate(id, bitmap, sampling);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    if (sampling.mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    if (!isPackable(bitmap, sampling)) return;
    this.packable.set(id, sampling.filter);
    this.packableVersion++;
  }

  patch({ texture: id, size, x, y, pixels: { width, height, data } }: TexturePatch): void {
    const { gl } = this;
    const existing = this.byId.get(id);
    const fits = existing?.width === size.width && existing.height === size.height;
    gl.bindTexture(gl.TEXTURE_2D, (fits ? existing : this.allocate(id, size, SMOOTH)).handle);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }

  release(id: number): void {
    this.gl.deleteTexture(this.byId.get(id)?.handle ?? null);
    this.byId.delete(id);
    if (this.packable.delete(id)) this.packableVersion++;
  }

  destroy(): void {
    for (const id of this.byId.keys()) this.release(id);
  }

  /** Makes an id stand for this texture. Whoever made the one that it stood for still owns that. */
  set(id: number, texture: GpuTexture): void {
    this.byId.set(id, texture);
  }

  /** A texture without an id, which is left bound. */
  create({ width, height }: Size, settings: TextureSettings, format?: GLenum): GpuTexture {
    const { gl, anisotropy } = this;
    const { filter, wrap, wrapY = wrap, mipmaps, content = 'color' } = settings;
    const maxLevel = mipmaps ? 31 - Math.clz32(Math.max(width, height)) : 0;
    const texture = { handle: gl.createTexture(), width, height, maxLevel, content };
    const magnify = filter === 'nearest' ? gl.NEAREST : gl.LINEAR;
    const wrapModes = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    gl.texStorage2D(
      gl.TEXTURE_2D,
      maxLevel + 1,
      format ?? (content === 'surface' ? gl.SRGB8_ALPHA8 : gl.RGBA8),
      width,
      height,
    );
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, mipmaps ? gl.LINEAR_MIPMAP_LINEAR : magnify);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrapModes[wrap]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapModes[wrapY]);
    if (anisotropy && mipmaps && filter === 'linear') {
      gl.texParameterf(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    }
    return texture;
  }

  private uploadLevels(id: number, image: TextureLevels, settings: TextureSettings): void {
    const { gl } = this;
    const { format, extension, levels } = image;
    if (extension) gl.getExtension(extension);
    this.allocate(id, image, settings, format);
    levels.forEach((texels, level) => {
      const [width, height] = [image.width, image.height].map((side) => side >> level || 1);
      if (extension) gl.compressedTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, format, texels);
      else gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    });
    if (levels.length > 1) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
    else if (settings.mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
  }

  private allocate(id: number, size: Size, settings: TextureSettings, format?: GLenum): GpuTexture {
    this.release(id);
    this.set(id, this.create(size, settings, format));
    return this.get(id);
  }
}
