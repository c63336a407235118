import type { LightBatch } from '../../../frame/features/light';
import type { Program } from '../../core/program';
import type { RenderDevice } from '../../core/renderer';
import { SMOOTH } from '../../core/textures';
import type { ScratchSurfaces } from '../../surfaces/surface';
import { type LightPrograms, RAYS, SECTORS } from './programs';

const EXACT = { ...SMOOTH, filter: 'nearest' } as const;
/** For each of its four sides, a light has a row for where rays enter walls and one for where they leave. */
const ROWS_PER_LIGHT = 8;
const FEWEST_LIGHTS = 8;

export function setBatch(
  gl: WebGL2RenderingContext,
  program: Program,
  batch: LightBatch,
  blend: number,
): void {
  gl.uniform1i(program.uniform('uFirstLight'), batch.firstLight / 4);
  gl.uniform1f(program.uniform('uBlend'), blend);
}

/** Finds what all lights of a batch see, in two draws. Its textures hold integers, which every device can draw to. */
export class ShadowMaps {
  /** The lights that the textures have room for. It only grows, so that lights may come and go cheaply. */
  private room = FEWEST_LIGHTS;

  constructor(
    private readonly device: RenderDevice,
    private readonly programs: LightPrograms,
    private readonly scratch: ScratchSurfaces,
  ) {}

  draw(
    batch: LightBatch,
    records: WebGLTexture,
    blend: number,
  ): [walls: WebGLTexture, corners: WebGLTexture] {
    const { device, programs, scratch } = this;
    const { gl } = device;
    while (this.room < batch.lights) this.room *= 2;
    const height = this.room * ROWS_PER_LIGHT;
    const walls = scratch.get(
      'walls',
      { width: RAYS, height },
      { sampling: EXACT, format: gl.RG32UI, depth: true },
    );
    const corners = scratch.get(
      'corners',
      { width: SECTORS * 4, height: this.room },
      { sampling: EXACT, format: gl.RGBA32UI },
    );

    walls.bind();
    let program = programs.use('walls', records);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LESS);
    gl.depthMask(true);
    gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.clearBufferfv(gl.DEPTH, 0, [1]);
    setBatch(gl, program, batch, blend);
    gl.uniform1i(program.uniform('uFirstPair'), batch.firstPair);
    gl.uniform1f(program.uniform('uRows'), height);
    gl.drawArrays(gl.TRIANGLES, 0, batch.pairs * 6);

    corners.bind();
    gl.viewport(0, 0, SECTORS * 4, batch.lights);
    program = programs.use('corners', records, walls.texture.handle);
    setBatch(gl, program, batch, blend);
    gl.uniform1i(program.uniform('uLights'), batch.lights);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    device.drawCalls += 2;
    return [walls.texture.handle, corners.texture.handle];
  }
}
