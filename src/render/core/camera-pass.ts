import { vec3 } from 'gl-matrix';
import {
  type CameraPose,
  type Fit,
  type Rect,
  createMatrix,
  screenProjection,
  viewProjection,
} from '../../frame/camera';
import type { CameraView, Span } from '../../frame/frame';
import { lerp } from '../../math/scalar';
import { slerp } from '../../math/slerp';
import type { RenderDevice, Pass, QuadRestyle } from './renderer';
import { scissorTo } from './scissor';

/** Where a camera draws: the canvas, or a framebuffer. */
export interface Destination {
  readonly framebuffer: WebGLFramebuffer | null;
  readonly fit: Fit;
  readonly pixelRatio: number;
  readonly restyle?: QuadRestyle;
}

/** Clears a camera's picture, and draws all its spans. */
export function drawCamera(
  device: RenderDevice,
  camera: CameraView,
  destination: Destination,
  blend: number,
): void {
  clearCamera(device, camera, destination);
  drawSpans(device, camera, camera.spans, destination, blend);
}

/** Makes a camera's picture the target of the draws that follow. */
export function bindDestination(gl: WebGL2RenderingContext, { framebuffer, fit }: Destination): void {
  const { x, y, width, height } = fit.picture;
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(x, y, width, height);
  gl.viewport(x, y, width, height);
}

/** Clears a camera's picture, and the bars around it. */
export function clearCamera(
  { gl, spatial }: RenderDevice,
  camera: CameraView,
  destination: Destination,
): void {
  const { area, picture } = destination.fit;
  bindDestination(gl, destination);
  if (picture.width < area.width || picture.height < area.height) clear(gl, area, camera.barColor);
  clear(gl, picture, camera.clearColor);
  if (!spatial) return;
  gl.depthMask(true);
  gl.clear(gl.DEPTH_BUFFER_BIT);
}

/** Hands spans to their renderers. */
export function drawSpans(
  device: RenderDevice,
  camera: CameraView,
  spans: readonly Span[],
  destination: Destination,
  blend: number,
): void {
  const { fit, pixelRatio, restyle } = destination;
  const bindTarget = (): void => bindDestination(device.gl, destination);
  bindTarget();
  const passFor = (space: Span['space'], view = camera): Pass => {
    const pose = blendPoses(view.previousPose, view.pose, blend);
    const origin = new Float32Array(space === 'world' ? pose.position : [0, 0, 0]);
    vec3.subtract(pose.position, pose.position, origin);
    const matrix =
      space === 'world'
        ? viewProjection(createMatrix(), camera.lens, pose, fit)
        : screenProjection(createMatrix(), fit);
    return {
      camera,
      space,
      fit,
      pixelRatio,
      blend,
      origin,
      pose,
      viewProjection: new Float32Array(matrix),
      restyle,
      bindTarget,
    };
  };
  const passes: Partial<Record<Span['space'], Pass>> = {};
  for (let from = 0, to = 0; from < spans.length; from = to) {
    const { renderer, space, clip, carried } = spans[from];
    const pass = carried ? passFor(space, camera.simulated) : (passes[space] ??= passFor(space));
    while (
      spans[to]?.renderer === renderer &&
      spans[to].space === space &&
      spans[to].clip === clip &&
      spans[to].carried === carried
    )
      to++;
    if (clip) scissorTo(device.gl, clip, pass);
    device.renderers.get(renderer)!.draw(spans.slice(from, to), pass);
    if (clip) bindTarget();
  }
}

function blendPoses(from: CameraPose, to: CameraPose, blend: number): CameraPose {
  const position: CameraPose['position'] = [0, 0, 0];
  vec3.lerp(position, from.position, to.position, blend);
  const rotation = slerp([0, 0, 0, 1], from.rotation, to.rotation, blend);
  return { position, rotation, zoom: lerp(from.zoom, to.zoom, blend), fov: lerp(from.fov, to.fov, blend) };
}

/** A fully transparent colour leaves what earlier cameras drew. */
function clear(gl: WebGL2RenderingContext, { x, y, width, height }: Rect, color: number): void {
  gl.scissor(x, y, width, height);
  const alpha = (color >>> 24) / 255;
  if (!alpha) return;
  const channel = (shift: number): number => (((color >>> shift) & 255) / 255) * alpha;
  gl.clearColor(channel(0), channel(8), channel(16), alpha);
  gl.clear(gl.COLOR_BUFFER_BIT);
}
