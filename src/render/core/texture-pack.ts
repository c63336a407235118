import { MEDIA_ID_LIMIT } from '../../frame/media-ids';
import { SEGMENT_WIDTH } from '../../frame/segments';
import { CellAllocator, locate } from './cell-allocator';
import type { RenderDevice } from './renderer';
import { type GpuTexture, SMOOTH } from './textures';
import { CELLS_UNIT, PACK_UNIT, bindTexture } from './units';

/** Small layers keep filtering exact where a GPU has few bits for a coordinate. */
const LEAST_SIDE = 256;
/** What WebGL2 guarantees. */
const MAX_LAYERS = 256;
/** Down to one texel, for the largest packable image. */
const LEVELS = 8;

const sideOf = ({ width, height }: GpuTexture): number => 1 << (32 - Math.clz32(Math.max(width, height) - 1));

/**
 * Copies of all small images, with their mipmaps, in one array texture. The shader keeps within an image's cell, so
 * cells need no padding. The originals stay, for the draws that have slots enough and for other renderers.
 */
export class TexturePack {
  /** Of a layer, in texels. */
  side = LEAST_SIDE;
  private readonly cells = new Map<number, { texture: GpuTexture; start: number }>();
  /** Tells the vertex shader of each texture id's cell; 0 where it has none. */
  private readonly table: WebGLTexture;
  private readonly reader: WebGLFramebuffer;
  private layers: WebGLTexture | null = null;
  private space = new CellAllocator(0);
  private version = -1;

  constructor(private readonly device: RenderDevice) {
    const { gl, textures } = device;
    const size = { width: SEGMENT_WIDTH, height: MEDIA_ID_LIMIT / SEGMENT_WIDTH };
    this.table = textures.create(size, { ...SMOOTH, filter: 'nearest' }, gl.RG32UI).handle;
    this.reader = gl.createFramebuffer();
  }

  /** Binds the pack to its units, and brings it up to date. */
  bind(): void {
    const { gl, textures } = this.device;
    bindTexture(gl, PACK_UNIT, this.layers, gl.TEXTURE_2D_ARRAY);
    bindTexture(gl, CELLS_UNIT, this.table);
    if (this.version === textures.packableVersion) return;
    this.version = textures.packableVersion;
    this.update();
  }

  destroy(): void {
    const { gl } = this.device;
    gl.deleteTexture(this.layers);
    gl.deleteTexture(this.table);
    gl.deleteFramebuffer(this.reader);
  }

  private update(): void {
    const { gl, textures } = this.device;
    for (const [id, { texture, start }] of this.cells) {
      if (textures.get(id) === texture) continue;
      this.cells.delete(id);
      this.space.give(sideOf(texture), start);
      this.writeCell(id, 0, 0);
    }
    const sideOfId = (id: number): number => sideOf(textures.get(id));
    const ids = [...textures.packable.keys()].sort((a, b) => sideOfId(b) - sideOfId(a));
    const target = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.reader);
    if (!ids.every((id) => this.cells.has(id) || this.add(id))) {
      this.startOver(ids.reduce((texels, id) => texels + sideOfId(id) ** 2, 0));
      for (const id of ids) this.add(id);
    }
    // An attachment would keep a released image alive.
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, null, 0);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
  }

  /** Makes an empty pack with room for half as much again. */
  private startOver(texels: number): void {
    const { gl } = this.device;
    let side = LEAST_SIDE;
    while (side * side * MAX_LAYERS < texels * 1.5) side *= 2;
    const layers = Math.ceil((texels * 1.5) / (side * side));
    this.side = side;
    this.space = new CellAllocator(side * side * layers);
    this.cells.clear();
    gl.deleteTexture(this.layers);
    bindTexture(gl, PACK_UNIT, (this.layers = gl.createTexture()), gl.TEXTURE_2D_ARRAY);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, LEVELS, gl.RGBA8, side, side, layers);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
  }

  /** Returns whether there was room. */
  private add(id: number): boolean {
    const { gl, textures } = this.device;
    const texture = textures.get(id);
    const { handle, width, height, maxLevel } = texture;
    const start = this.space.take(sideOf(texture));
    if (start === undefined) return false;
    this.cells.set(id, { texture, start });
    gl.activeTexture(gl.TEXTURE0 + PACK_UNIT);
    const [x, y, layer] = locate(start, this.side);
    for (let level = 0; level <= maxLevel; level++) {
      const [across, down] = [width >> level || 1, height >> level || 1];
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, level);
      gl.copyTexSubImage3D(gl.TEXTURE_2D_ARRAY, level, x >> level, y >> level, layer, 0, 0, across, down);
    }
    const unfiltered = Number(textures.packable.get(id) === 'nearest');
    this.writeCell(
      id,
      x | (y << 12) | (layer << 24),
      width | (height << 8) | (maxLevel << 16) | (unfiltered << 24),
    );
    return true;
  }

  private writeCell(id: number, ...words: [place: number, size: number]): void {
    const { gl } = this.device;
    const [x, y] = [id % SEGMENT_WIDTH, Math.floor(id / SEGMENT_WIDTH)];
    gl.activeTexture(gl.TEXTURE0 + CELLS_UNIT);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, 1, 1, gl.RG_INTEGER, gl.UNSIGNED_INT, new Uint32Array(words));
  }
}
