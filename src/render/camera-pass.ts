import { quat, vec3 } from 'gl-matrix';
import {
  type CameraPose,
  type Rect,
  createMatrix,
  fitLens,
  screenProjection,
  viewProjection,
} from '../frame/camera';
import type { CameraView, Span } from '../frame/frame';
import type { Viewport } from '../frame/input';
import { lerp } from '../math/scalar';
import type { Device, Pass, Renderer } from './renderer';

/** Clears a camera's part of the canvas, and hands its spans to their renderers. */
export function drawCamera(
  device: Device,
  renderers: ReadonlyMap<string, Renderer>,
  camera: CameraView,
  viewport: Viewport,
  blend: number,
): void {
  const { gl } = device;
  const fit = fitLens(camera.lens, viewport);
  const { area, picture } = fit;
  const bindTarget = (): void => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(picture.x, picture.y, picture.width, picture.height);
    gl.viewport(picture.x, picture.y, picture.width, picture.height);
  };
  bindTarget();
  if (picture.width < area.width || picture.height < area.height) clear(gl, area, camera.barColor);
  clear(gl, picture, camera.clearColor);
  if (device.spatial) {
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  const passFor = (space: Span['space']): Pass => {
    const pose = blendPoses(camera.previousPose, camera.pose, blend);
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
      pixelRatio: viewport.pixelRatio,
      blend,
      origin,
      pose,
      viewProjection: new Float32Array(matrix),
      bindTarget,
    };
  };
  const passes = { world: passFor('world'), screen: passFor('screen') };
  const { spans } = camera;
  for (let from = 0, to = 0; from < spans.length; from = to) {
    const { renderer, space } = spans[from];
    while (spans[to]?.renderer === renderer && spans[to].space === space) to++;
    renderers.get(renderer)!.draw(spans.slice(from, to), passes[space]);
  }
}

function blendPoses(from: CameraPose, to: CameraPose, blend: number): CameraPose {
  const position: CameraPose['position'] = [0, 0, 0];
  vec3.lerp(position, from.position, to.position, blend);
  const rotation = quat.slerp([0, 0, 0, 1], from.rotation, to.rotation, blend);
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
