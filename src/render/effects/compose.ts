import { TandemError } from '../../errors';
import type { ShaderSource } from '../../frame/features/effects';
import { SHADER_HEADER } from '../core/program';

/** Goes before the renderer's own names, so that users may call anything `PI`, `rotate` or `uColor`. */
export const PREFIX = 'tandem_';

const PUBLIC_NAMES =
  'main Vertex Fragment VERTEX FRAGMENT source sourceLight readImage toLinear toSrgb'.split(' ');
const HOOK_NAMES = new Map([
  ['userVertex', 'vertex'],
  ['userFragment', 'fragment'],
]);
/** Macros, structs and blocks; declarations at the start of a line; uniforms, varyings and attributes. */
const OWN_NAME =
  /^(?:#define |struct |.*\buniform (?=\w+ \{))(\w+)|^(?!precision)(?:\w+ )+(\w+)(?=[(;[]| =)|\b([uva][A-Z]\w*)/gm;

/** One file serves both stages, so each stage must get through the other's function, which it never calls. */
const STAND_INS = {
  VERTEX: [
    ...['discard', 'dFdx(p) (p)', 'dFdy(p) (p)', 'fwidth(p) (p)'],
    ...['gl_FragCoord vec4(0.0)', 'gl_PointCoord vec2(0.0)', 'gl_FrontFacing true'],
  ],
  FRAGMENT: ['gl_VertexID 0', 'gl_InstanceID 0'],
};

/** Numbers for `#line`, by which the compiler tells whose line is at fault. */
const USER_TEXT = 1;
const USER_UNIFORMS = 2;

/**
 * Joins a user's shader to a renderer's two stages. The user's text comes last and as it is, so nothing in
 * it can change the code before it, and its file's name is never in the GLSL at all.
 */
export function compose(stages: readonly [string, string], shader: ShaderSource): [string, string] {
  const { hooks, text, uniforms, hasVertex, hasFragment } = shader;
  const defines = (names: readonly string[]): string => names.map((name) => `#define ${name}\n`).join('');
  const own = (['VERTEX', 'FRAGMENT'] as const).map((stage, i) => {
    const flags = [stage, 'USER_SHADER'];
    if (hasVertex) flags.push('HAS_VERTEX');
    if (hasFragment) flags.push('HAS_FRAGMENT');
    const main = stages[i].indexOf('void main()');
    return defines(flags) + stages[i].slice(SHADER_HEADER.length, main) + hooks + stages[i].slice(main);
  });
  const names = new Set([...own.join('\n').matchAll(OWN_NAME)].map(([, a, b, c]) => a ?? b ?? c));
  for (const name of PUBLIC_NAMES) names.delete(name);
  const rename = (word: string): string => HOOK_NAMES.get(word) ?? (names.has(word) ? PREFIX + word : word);

  const declarations = uniforms.map(
    ({ name, type, length }) => `uniform ${type} ${name}${length ? `[${length}]` : ''};\n`,
  );
  const users = `#line 1 ${USER_UNIFORMS}\n${declarations.join('')}#line 1 ${USER_TEXT}\n${text}\n`;
  return [
    SHADER_HEADER + own[0].replace(/\w+/g, rename) + (hasVertex ? defines(STAND_INS.VERTEX) + users : ''),
    SHADER_HEADER + own[1].replace(/\w+/g, rename) + (hasFragment ? defines(STAND_INS.FRAGMENT) + users : ''),
  ];
}

const MAX_FAULTS_SHOWN = 8;

/** Turns the compiler's log into places in the user's file. */
export function explain(name: string, { file, text, uniforms }: ShaderSource, log: string): TandemError {
  const lines = text.split('\n');
  const faults = new Set<string>();
  for (const [, part, number, message] of log.matchAll(/^ERROR: (\d+):(\d+): (.*)/gm)) {
    // An unclosed brace or comment is noticed only past the end.
    const line = Math.min(Number(number), text.trimEnd().split('\n').length);
    if (Number(part) === USER_TEXT)
      faults.add(`${file}:${line}: ${message}\n    ${lines[line - 1]?.trim().slice(0, 200)}`);
    if (Number(part) === USER_UNIFORMS)
      faults.add(`The uniform "${uniforms[Number(number) - 1]?.name}" needs another name: ${message}`);
  }
  const details = faults.size
    ? [...faults].slice(0, MAX_FAULTS_SHOWN).join('\n')
    : `${file}: ${log.replaceAll(PREFIX, '').replaceAll('\0', '').trim()}\n` +
      'Check that its functions are void vertex(inout Vertex v) and void fragment(inout Fragment f).';
  return new TandemError('graphics', `The shader "${name}" does not compile.\n${details}`);
}
