import { type Geometry, MORPH_TEXTURE_WIDTH } from '../../frame/features/geometry';
import type { Program } from '../core/program';
import { bindTexture } from '../core/units';

/** The last of the units that WebGL2 promises. */
const MORPH_UNIT = 31;

/** A geometry's morph targets on the GPU. */
export interface MorphTexture {
  readonly handle: WebGLTexture;
  readonly layout: readonly [vertices: number, listsPerTarget: number];
}

export function uploadMorphs(
  gl: WebGL2RenderingContext,
  { targets, positions }: Geometry,
): MorphTexture | undefined {
  if (!targets) return undefined;
  const { offsets, hasNormals } = targets;
  const count = offsets.length / 3;
  const width = Math.min(count, MORPH_TEXTURE_WIDTH);
  const [rows, rest] = [Math.floor(count / width), count % width];
  const handle = gl.createTexture();
  bindTexture(gl, MORPH_UNIT, handle);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGB32F, width, rows + Math.sign(rest));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, gl.RGB, gl.FLOAT, offsets);
  if (rest) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, gl.RGB, gl.FLOAT, offsets, rows * width * 3);
  return { handle, layout: [positions.length / 3, hasNormals ? 2 : 1] };
}

export function bindMorphs(gl: WebGL2RenderingContext, program: Program, morphs: MorphTexture): void {
  bindTexture(gl, MORPH_UNIT, morphs.handle);
  gl.uniform1i(program.uniform('uMorphOffsets'), MORPH_UNIT);
  gl.uniform2i(program.uniform('uMorphLayout'), ...morphs.layout);
}
