import glyphFragment from '../../../shaders/glyph.frag.glsl?raw';
import packFragment from '../../../shaders/pack.frag.glsl?raw';
import packVertex from '../../../shaders/pack.vert.glsl?raw';
import plainFragment from '../../../shaders/plain-sprite.frag.glsl?raw';
import plainVertex from '../../../shaders/plain-sprite.vert.glsl?raw';
import quadRecord from '../../../shaders/quad-record.glsl?raw';
import quadFragment from '../../../shaders/quad.frag.glsl?raw';
import quadVertex from '../../../shaders/quad.vert.glsl?raw';
import quaternions from '../../../shaders/quaternion.glsl?raw';
import * as Quad from '../../frame/quads';
import { SHADER_HEADER } from './program';
import type { ProgramVariant, QuadRestyle } from './renderer';
import { CELLS_UNIT, PACK_UNIT, QUAD_PART_UNITS } from './units';

/** Those of the record's layout that the shaders know by name. */
const CONSTANTS = Object.entries(Quad).filter(([name]) => /^(KIND|FLAG)_/.test(name));

/** Leaves a sprite at nearly its own size untouched by mipmaps. */
const LEVEL_BIAS = -0.25;

/** The shader for what a draw `holds`. With `packed`, it has the pack of small images besides its slots. */
export function quadVariant(
  gl: WebGL2RenderingContext,
  slots: number,
  holds: number,
  packed = false,
): ProgramVariant {
  return {
    key: `${slots} ${holds} ${packed}`,
    sources: () => quadShaderSources(slots, holds, packed),
    prepare(program) {
      const units = [...QUAD_PART_UNITS, CELLS_UNIT, PACK_UNIT];
      ['uPlaces', 'uForms', 'uDetails', 'uCells', 'uPack'].forEach((name, i) =>
        gl.uniform1i(program.uniform(name), units[i]),
      );
      gl.uniform1iv(program.uniform('uTextures'), [...new Array(slots).keys()]);
    },
  };
}

export function restyled(variant: ProgramVariant, restyle: QuadRestyle | undefined): ProgramVariant {
  if (!restyle) return variant;
  return {
    ...variant,
    key: `${variant.key} ${restyle.name}`,
    sources() {
      const header = `${SHADER_HEADER}#define RESTYLED\n`;
      const [vertex, fragment] = variant.sources().map((source) => source.replace(SHADER_HEADER, header));
      return [vertex, fragment.replace('void main()', `${restyle.glsl}void main()`)];
    },
  };
}

export function quadShaderSources(
  slots: number,
  holds: number,
  packed = false,
): [vertex: string, fragment: string] {
  const defines = CONSTANTS.map(([name, value]) => `${name} ${value}u`);
  defines.push(`SLOTS ${slots}`, `LEVEL_BIAS (${LEVEL_BIAS})`);
  if (holds !== Quad.HOLDS_ANYTHING) defines.push('SPRITES_ONLY');
  if (packed) defines.push('PACKED');
  const header = SHADER_HEADER + defines.map((define) => `#define ${define}\n`).join('');
  const [vertex, fragment] =
    holds === Quad.HOLDS_PLAIN_SPRITES
      ? [plainVertex, plainFragment]
      : [quaternions + quadVertex, quadFragment + glyphFragment];
  return [
    header + quadRecord + (packed ? packVertex : '') + vertex,
    header + samplerSource(slots) + (packed ? packFragment : '') + fragment,
  ];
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
