import { TandemError } from '../../errors';
import type { TargetSettings } from '../../frame/features/effects';
import type { RenderDevice } from '../core/renderer';
import type { TargetContents } from './read-back';
import { Surface } from '../surfaces/surface';

/**
 * An image that is drawn to. Draws read `front` and write `back`, so a camera may see its own picture and a
 * pass its own target.
 */
export class Target {
  front: Surface;
  back: Surface;
  /** Of a float target's last step, or of the last frame that a camera drew. */
  tick = 0;

  constructor(
    private readonly device: RenderDevice,
    private readonly id: number,
    readonly name: string,
    readonly settings: TargetSettings,
    canvasSamples: number,
  ) {
    const { gl } = device;
    const what = `The target "${name}"`;
    if (settings.float) {
      if (!gl.getExtension('EXT_color_buffer_float') && !gl.isContextLost()) {
        throw new TandemError(
          'graphics',
          `${what} needs EXT_color_buffer_float, which this device lacks. Update the browser or the graphics driver.`,
        );
      }
      // Many phones can filter only half floats.
      const isFull = settings.filter === 'nearest' || gl.getExtension('OES_texture_float_linear');
      const options = {
        sampling: { ...settings, content: 'data' as const },
        format: isFull ? gl.RGBA32F : gl.RGBA16F,
      };
      this.front = new Surface(device, what, settings, options);
      this.back = new Surface(device, what, settings, options);
    } else {
      const { samples = canvasSamples } = settings;
      this.front = new Surface(device, what, settings, { sampling: settings });
      this.back = new Surface(device, what, settings, { depth: device.spatial, samples });
    }
    device.textures.release(id);
    device.textures.set(id, this.front.texture);
  }

  /** Of its contents, as they are read. */
  get bytes(): number {
    const { width, height, float } = this.settings;
    return width * height * (float ? 16 : 4);
  }

  /** Gives it contents that were once read from it. */
  fill({ width, height, data, tick }: TargetContents): void {
    const { gl } = this.device;
    const { float, mipmaps } = this.settings;
    this.tick = tick;
    gl.bindTexture(gl.TEXTURE_2D, this.front.texture.handle);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      0,
      width,
      height,
      gl.RGBA,
      float ? gl.FLOAT : gl.UNSIGNED_BYTE,
      data,
    );
    if (mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
  }

  /** Shows what was drawn to `back`. */
  present(): void {
    const { gl, textures } = this.device;
    if (this.settings.float) {
      [this.front, this.back] = [this.back, this.front];
      return textures.set(this.id, this.front.texture);
    }
    this.back.copyFlipped(this.front);
    if (!this.settings.mipmaps) return;
    gl.bindTexture(gl.TEXTURE_2D, this.front.texture.handle);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  destroy(): void {
    this.front.destroy();
    this.back.destroy();
  }
}
