import glyphFragment from '../../shaders/glyph.frag.glsl?raw';
import quadFragment from '../../shaders/quad.frag.glsl?raw';
import quadVertex from '../../shaders/quad.vert.glsl?raw';
import quaternions from '../../shaders/quaternion.glsl?raw';
import * as Quad from '../frame/quads';
import { SHADER_HEADER } from './program';

export interface QuadVariant {
  readonly slots: number;
  readonly spritesOnly: boolean;
}

export function quadShaderSources({ slots, spritesOnly }: QuadVariant): [vertex: string, fragment: string] {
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
