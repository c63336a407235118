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
} from '../../frame/features/meshes';
import { X_AXIS, Z_AXIS } from '../../math/rotation';
import type { Pass } from '../core/renderer';

/** Offsets in floats, as shaders/mesh-scene.glsl declares the block. */
const EYE = 0;
const AMBIENT = 4;
const FOG_COLOR = 8;
const LOOK = 12;
const COUNTS = 16;
const SHADOW_MATRICES = 20;
const SHADOW_TEXELS = SHADOW_MATRICES + MAX_SHADOW_VIEWS * 16;
const LIGHTS = SHADOW_TEXELS + MAX_SHADOW_VIEWS * 4;
const LIGHT_FLOATS = 20;

const AHEAD: vec3 = [0, 0, -1];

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
    if (isParallel) vec3.transformQuat(floats, Z_AXIS, rotation);
    else vec3.copy(floats, position);
    floats[EYE + 3] = isParallel ? 0 : 1;
    floats.set(ambient, AMBIENT);
    floats[AMBIENT + 3] = lighting.environmentIntensity;
    for (let i = 0; i < 4; i++) floats[FOG_COLOR + i] = ((fog.color >>> (i * 8)) & 255) / 255;
    floats.set([fog.near, fog.far, lighting.exposure, TONE_CURVES.indexOf(lighting.toneCurve)], LOOK);
    floats.set([lights.length, lighting.shadowMapSize], COUNTS);
    shadowViews.forEach((view, i) => {
      floats.set(shadowMatrix(view, pass), SHADOW_MATRICES + i * 16);
      floats.set([view.texelSize, view.map, ...(view.corner ?? [0, 0])], SHADOW_TEXELS + i * 4);
    });
    lights.forEach((light, i) => packLight(floats, LIGHTS + i * LIGHT_FLOATS, light, pass));
    gl.bindBufferBase(gl.UNIFORM_BUFFER, SCENE_BINDING, this.buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.DYNAMIC_DRAW);
  }

  destroy(): void {
    this.gl.deleteBuffer(this.buffer);
  }
}

const vector: vec3 = [0, 0, 0];
const rotation: quat = [0, 0, 0, 1];

function packLight(floats: Float32Array, at: number, light: Light, { blend, origin }: Pass): void {
  const { type, pose, previousPose } = light;
  quat.slerp(rotation, previousPose.rotation, pose.rotation, blend);
  vec3.lerp(vector, previousPose.position, pose.position, blend);
  floats.set(vec3.subtract(vector, vector, origin), at);
  floats[at + 3] = LIGHT_TYPES.indexOf(type);
  floats.set(vec3.transformQuat(vector, AHEAD, rotation), at + 4);
  floats[at + 7] = light.range;
  floats.set(light.color, at + 8);
  floats[at + 11] = light.firstShadow + 64 * light.shadowCount;
  floats.set(type === 'area' ? vec3.transformQuat(vector, X_AXIS, rotation) : light.attenuation, at + 12);
  floats.set(light.shape, at + 16);
}
