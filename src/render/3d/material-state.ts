import { hasFinish } from '../../frame/features/finish';
import {
  type BlendFactor,
  type DepthTest,
  MAP_NAMES,
  type MapName,
  type Material,
} from '../../frame/features/material';
import type { MeshSpan } from '../../frame/features/meshes';
import type { Program } from '../core/program';
import type { RenderDevice } from '../core/renderer';
import { bindTexture } from '../core/units';
import { finishes } from './load-finishes';

const FACTORS = {
  zero: 'ZERO',
  one: 'ONE',
  srcColor: 'SRC_COLOR',
  oneMinusSrcColor: 'ONE_MINUS_SRC_COLOR',
  dstColor: 'DST_COLOR',
  oneMinusDstColor: 'ONE_MINUS_DST_COLOR',
  srcAlpha: 'SRC_ALPHA',
  oneMinusSrcAlpha: 'ONE_MINUS_SRC_ALPHA',
  dstAlpha: 'DST_ALPHA',
  oneMinusDstAlpha: 'ONE_MINUS_DST_ALPHA',
} as const satisfies Record<BlendFactor, string>;

const COMPARISONS = {
  lessEqual: 'LEQUAL',
  less: 'LESS',
  equal: 'EQUAL',
  greaterEqual: 'GEQUAL',
  greater: 'GREATER',
  notEqual: 'NOTEQUAL',
  always: 'ALWAYS',
  never: 'NEVER',
} as const satisfies Record<DepthTest, string>;

const mapRows = new Float32Array(MAP_NAMES.length * 8);

/** `maps` are those that the program reads, in its order. */
export function setMaterialUniforms(
  { gl, textures }: RenderDevice,
  program: Program,
  material: Material,
  maps: readonly MapName[],
): void {
  gl.uniform4f(program.uniform('uColor'), ...material.color, material.opacity);
  gl.uniform3fv(program.uniform('uEmissive'), material.emissive);
  gl.uniform3fv(program.uniform('uAmbient'), material.ambient);
  gl.uniform3fv(program.uniform('uSpecular'), material.specular);
  gl.uniform1f(program.uniform('uShininess'), material.shininess);
  gl.uniform1f(program.uniform('uMetallic'), material.metallic);
  gl.uniform1f(program.uniform('uRoughness'), material.roughness);
  gl.uniform1f(program.uniform('uNormalScale'), material.normalScale);
  gl.uniform1f(program.uniform('uHeightScale'), material.heightScale);
  gl.uniform1f(program.uniform('uOcclusionStrength'), material.occlusionStrength);
  gl.uniform1f(program.uniform('uAlphaCutoff'), material.alphaCutoff);
  if (hasFinish(material)) finishes!.setUniforms(gl, program, material);
  if (!maps.length) return;
  maps.forEach((name, unit) => {
    const map = material.maps[name]!;
    const { handle, content } = textures.get(map.texture);
    bindTexture(gl, unit, handle);
    const [a, b, c, d, e, f] = map.transform;
    mapRows.set([a, b, c, map.uvSet, d, e, f, Number(content === 'color')], unit * 8);
  });
  gl.uniform4fv(program.uniform('uMapRows'), mapRows, 0, maps.length * 8);
}

/** Blending, depth and culling. */
export function setRasterState(gl: WebGL2RenderingContext, { stage, material, mirrored }: MeshSpan): void {
  const toggle = (feature: GLenum, on: boolean): void => (on ? gl.enable(feature) : gl.disable(feature));
  const isShadow = stage === 'shadow';
  const [source, destination] = material.blend;
  toggle(gl.BLEND, stage === 'blended');
  gl.blendFuncSeparate(gl[FACTORS[source]], gl[FACTORS[destination]], gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(isShadow ? gl.LEQUAL : gl[COMPARISONS[material.depthTest]]);
  gl.depthMask(isShadow || (material.depthWrite ?? material.alphaMode !== 'blend'));
  toggle(gl.POLYGON_OFFSET_FILL, !isShadow && material.depthBias !== 0);
  gl.polygonOffset(-material.depthBias, -material.depthBias * 2);
  // Both sides cast shadows, so that a single sheet blocks light from either.
  toggle(gl.CULL_FACE, !isShadow && !material.doubleSided);
  gl.cullFace(gl.BACK);
  gl.frontFace(mirrored ? gl.CW : gl.CCW);
}
