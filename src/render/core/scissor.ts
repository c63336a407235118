import { vec3 } from 'gl-matrix';
import type { ClipBox } from '../../frame/frame';
import { clamp, lerp } from '../../math/scalar';
import type { Pass } from './renderer';

/** Confines drawing to the pixels of a pass's picture whose centres lie in a clip's upright bounds. */
export function scissorTo(gl: WebGL2RenderingContext, clip: ClipBox, pass: Pass): void {
  const { origin, blend, viewProjection, fit } = pass;
  const [left, bottom, right, top] = clip.edges.map((edge, i) => lerp(clip.previousEdges[i], edge, blend));
  const z = pass.space === 'world' ? clip.z - origin[2] : 0;
  const corners = [left, right].flatMap((x) =>
    [bottom, top].map((y) =>
      vec3.transformMat4([0, 0, 0], [x - origin[0], y - origin[1], z], viewProjection),
    ),
  );
  const bounds = (axis: number, start: number, length: number): [from: number, length: number] => {
    const pixels = corners.map((corner) => Math.round((clamp(corner[axis], -1, 1) + 1) * (length / 2)));
    return [start + Math.min(...pixels), Math.max(...pixels) - Math.min(...pixels)];
  };
  const [x, width] = bounds(0, fit.picture.x, fit.picture.width);
  const [y, height] = bounds(1, fit.picture.y, fit.picture.height);
  gl.scissor(x, y, left < right ? width : 0, bottom < top ? height : 0);
}
