import { type LightingSpan, type SpatialSpan, TONE_CURVES } from '../../frame/features/meshes';
import type { CameraView, Span } from '../../frame/frame';
import { type Destination, clearCamera, drawSpans } from '../core/camera-pass';
import type { RenderDevice } from '../core/renderer';
import type { Surface } from '../surfaces/surface';

const isSolid = (span: Span): span is SpatialSpan => span.renderer === 'meshes';

/** The number of a camera's tone curve, if it shows anything whose light can be brighter than white. */
export function toneCurveOf({ spans }: CameraView): number | undefined {
  const solid = spans.filter(isSolid);
  const lighting = solid.find((span): span is LightingSpan => span.stage === 'lighting');
  const isBright = (span: SpatialSpan): boolean =>
    span.stage === 'sky'
      ? lighting!.surroundings.isHdr
      : span.stage !== 'lighting' && span.material.shading !== 'unlit';
  return lighting && solid.some(isBright) ? TONE_CURVES.indexOf(lighting.toneCurve) : undefined;
}

/**
 * Draws a camera's world to a surface and to its `light`. Meshes fill both at once. Flat things know of only one, so
 * they are drawn to each in turn, and hide the light of what is behind them.
 */
export function drawWithLight(
  device: RenderDevice,
  camera: CameraView,
  scene: Surface,
  destination: Destination,
  blend: number,
): void {
  const { spans, worldSpans } = camera;
  const onto = (framebuffer: WebGLFramebuffer): Destination => ({ ...destination, framebuffer });
  const [light, both] = [onto(scene.light!.framebuffer), onto(scene.withLight!)];
  clearCamera(device, camera, both);
  for (let from = 0, to = 0; from < worldSpans; from = to) {
    const solid = isSolid(spans[from]);
    while (to < worldSpans && isSolid(spans[to]) === solid) to++;
    const run = spans.slice(from, to);
    if (solid) drawSpans(device, { ...camera, keepsLight: true }, run, both, blend);
    else for (const each of [destination, light]) drawSpans(device, camera, run, each, blend);
  }
}
