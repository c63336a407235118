import { mat4, quat, vec3 } from 'gl-matrix';
import { createMatrix } from '../../frame/camera';
import {
  LIGHT_TYPES,
  type Light,
  type LightingSpan,
  MAX_LIGHTS,
  MAX_SHADOW_VIEWS,
  type ShadowView,
  TONE_CURVES,
} from '../../frame/meshes';
import type { Pass } from '../renderer';

/** Offsets in floats, as shaders/mesh-scene.glsl declares the block. */
const SHADOW_MATRICES = 20;
const SHADOW_TEXELS = SHADOW_MATRICES + MAX_SHADOW_VIEWS * 16;
const LIGHTS = SHADOW_TEXELS + MAX_SHADOW_VIEWS * 4;
const LIGHT_FLOATS = 20;

export const SCENE_BINDING = 0;

/** A shadow view's matrix for positions that count from the pass's origin. */
export function shadowMatrix({ matrix }: ShadowView, { origin }: Pass): Float32Array {
  return new Float32Array(mat4.translate(createMatrix(), matrix, origin));
}

/** The uniforms that all of one camera's meshes share. */
export class SceneBlock {
  private readonly buffer: WebGLBuffer;
  private readonly floats = new Float32Array(LIGHTS + MAX_LIGHTS * LIGHT_FLOATS);

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.buffer = gl.createBuffer();
  }

  fill(lighting: LightingSpan, pass: Pass): void {
    const { gl, floats } = this;
    const { lights, shadowViews, ambient, fog = { color: 0, near: 0, far: 1 } } = lighting;
    const { position, rotation } = pass.pose;
    const isParallel = pass.camera.lens.projection === 'orthographic';
    floats.set([
      ...(isParallel ? [...vec3.transformQuat([0, 0, 0], [0, 0, 1], rotation), 0] : [...position, 1]),
      ...[...ambient, lighting.environmentIntensity],
      ...[0, 8, 16, 24].map((shift) => ((fog.color >>> shift) & 255) / 255),
      ...[fog.near, fog.far, lighting.exposure, TONE_CURVES.indexOf(lighting.toneCurve)],
      ...[lights.length, lighting.shadowMapSize],
    ]);
    shadowViews.forEach((view, i) => {
      floats.set(shadowMatrix(view, pass), SHADOW_MATRICES + i * 16);
      floats[SHADOW_TEXELS + i * 4] = view.texelSize;
    });
    lights.forEach((light, i) => floats.set(packLight(light, pass), LIGHTS + i * LIGHT_FLOATS));
    gl.bindBufferBase(gl.UNIFORM_BUFFER, SCENE_BINDING, this.buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.DYNAMIC_DRAW);
  }

  destroy(): void {
    this.gl.deleteBuffer(this.buffer);
  }
}

function packLight(light: Light, { blend, origin }: Pass): number[] {
  const { type, pose, previousPose } = light;
  const position = vec3.lerp([0, 0, 0], previousPose.position, pose.position, blend);
  const rotation = quat.slerp([0, 0, 0, 1], previousPose.rotation, pose.rotation, blend);
  const turned = (axis: vec3): vec3 => vec3.transformQuat(axis, axis, rotation);
  return [
    ...[...vec3.subtract(position, position, origin), LIGHT_TYPES.indexOf(type)],
    ...[...turned([0, 0, -1]), light.range],
    ...[...light.color, light.firstShadow + 16 * light.shadowCount],
    ...[...(type === 'area' ? turned([1, 0, 0]) : light.attenuation), 0],
    ...light.shape,
  ];
}
