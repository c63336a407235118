import glyphFragment from '../../shaders/glyph.frag.glsl?raw';
import quadFragment from '../../shaders/quad.frag.glsl?raw';
import quadVertex from '../../shaders/quad.vert.glsl?raw';
import quaternions from '../../shaders/quaternion.glsl?raw';
import * as Quad from '../frame/quads';
import { SHADER_HEADER } from './program';
import type { ProgramVariant } from './renderer';

/** The first unit past the slots. Only the vertex stage reads it, so it does not count against them. */
export const RECORDS_UNIT = Quad.MAX_TEXTURE_SLOTS;

export function quadVariant(gl: WebGL2RenderingContext, slots: number, spritesOnly: boolean): ProgramVariant {
  return {
    key: `${slots} ${spritesOnly}`,
    sources: () => quadShaderSources(slots, spritesOnly),
    prepare(program) {
      gl.uniform1i(program.uniform('uRecords'), RECORDS_UNIT);
      gl.uniform1iv(program.uniform('uTextures'), [...new Array(slots).keys()]);
    },
  };
}

export function quadShaderSources(slots: number, spritesOnly: boolean): [vertex: string, fragment: string] {
  const constants = Object.entries(Quad)
    .filter(([name]) => /^(KIND|FLAG)_/.test(name))
    .map(([name, value]) => `#define ${name} ${value}u\n`);
  const header = `${SHADER_HEADER}#define SLOTS ${slots}\n${spritesOnly ? '#define SPRITES_ONLY\n' : ''}${constants.join('')}`;
  return [header + quaternions + quadVertex, header + samplerSource(slots) + quadFragment + glyphFragment];
}

/** GLSL ES lets only a constant index an array of samplers. */
function samplerSource(slots: number): string {
  const sample = (slot: number): string => `return textureLod(uTextures[${slot}], uv, level);`;
  const cases = Array.from({ length: slots - 1 }, (_, i) => `    case ${i + 1}: ${sample(i + 1)}\n`);
  return `uniform sampler2D uTextures[${slots}];
vec4 sampleSlot(int slot, vec2 uv, float level) {
${cases.length ? `  switch (slot) {\n${cases.join('')}  }\n` : ''}  ${sample(0)}
}
`;
}
