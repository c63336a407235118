import meshHooks from '../../shaders/hooks/mesh.glsl?raw';
import passHooks from '../../shaders/hooks/pass.glsl?raw';
import quadHooks from '../../shaders/hooks/quad.glsl?raw';
import { checkOptions, describe, usageError } from '../errors';
import type { ShaderSource } from '../frame/features/effects';
import { fileNameIn } from './files/paths';
import { lineAt } from './files/text';
import { type Uniforms, layOutUniforms } from './shader-uniforms';
import { type AssetOptions, type AssetSource, type FileSource, fileAsset } from './source';

export interface ShaderAsset<U extends Uniforms = Uniforms> extends AssetSource<'shader', ShaderSource> {
  readonly draws: ShaderSource['kind'];
  readonly uniforms: U;
}

/** A GLSL file, or its text with the name that error messages should show. */
export type ShaderFile = FileSource | { readonly file: string; readonly text: string };

/** The options that every shader takes. */
export interface ShaderOptions<U extends Uniforms> extends AssetOptions {
  /** These are declared in the GLSL for you. */
  readonly uniforms?: U;
}

/** The options of `meshShader`. */
export interface MeshShaderOptions<U extends Uniforms> extends ShaderOptions<U> {
  /** How far `vertex` moves a vertex at most, in the geometry's units. Without it, the mesh is never culled. */
  readonly reach?: number;
}

type None = Record<never, never>;

const MAX_SHADER_BYTES = 1 << 20;

/** For the sprites, shapes and text of entities that are `Shaded`. */
export function quadShader<U extends Uniforms = None>(
  file: ShaderFile,
  options: ShaderOptions<U> = {},
): ShaderAsset<U> {
  return declare('quad', quadHooks, file, options);
}

/** For meshes that are `Shaded`. It works on top of their material, lit or unlit. */
export function meshShader<U extends Uniforms = None>(
  file: ShaderFile,
  options: MeshShaderOptions<U> = {},
): ShaderAsset<U> {
  return declare('mesh', meshHooks, file, options);
}

/** Runs for every pixel of a picture: as one of a camera's `PostEffects`, or as a float target's `Feedback`. */
export function passShader<U extends Uniforms = None>(
  file: ShaderFile,
  options: ShaderOptions<U> = {},
): ShaderAsset<U> {
  return declare('pass', passHooks, file, options);
}

function declare<U extends Uniforms>(
  kind: ShaderSource['kind'],
  hooks: string,
  file: ShaderFile,
  options: MeshShaderOptions<U>,
): ShaderAsset<U> {
  checkOptions(`${kind}Shader`, options, ['uniforms', 'lazy', ...(kind === 'mesh' ? ['reach'] : [])]);
  const { uniforms = {} as U, reach = Infinity } = options;
  if (!(typeof reach === 'number' && reach >= 0))
    throw usageError(`meshShader() got a reach of ${describe(reach)}. Give a length of 0 or more.`);
  if (typeof file === 'string' && !file.startsWith('data:') && /[\n{]/.test(file))
    throw usageError(`${kind}Shader() takes a string as a URL. Give GLSL as { file: 'name.glsl', text }.`);
  const layouts = layOutUniforms(uniforms);
  const isText = typeof file === 'object' && file !== null && 'text' in file;
  if (isText && (typeof file.text !== 'string' || typeof file.file !== 'string')) {
    throw usageError(
      `${kind}Shader() got ${describe(file.file)} as its file and ${describe(file.text)} as its text. Give two strings.`,
    );
  }
  const contents = isText ? new TextEncoder().encode(file.text) : file;
  const asset = fileAsset('shader', contents, options, async (bytes, context) => {
    const name = isText ? file.file : fileNameIn(file) || context.name;
    const read = readShader(kind, name, bytes);
    return { kind, hooks, file: name, uniforms: layouts, ...read, reach: read.hasVertex ? reach : 0 };
  });
  return { ...asset, origin: isText ? file.file : asset.origin, draws: kind, uniforms };
}

const REFUSED: readonly (readonly [RegExp, string])[] = [
  [/\0/, 'this is not UTF-8 text. Save the file as UTF-8.'],
  [/#[ \t]*version\b/, 'the version is always 300 es. Remove the #version line.'],
  [/\bvoid\s+main\s*\(/, 'main() is written for you. Write void fragment(inout Fragment f) instead.'],
  [/\buniform\b/, "uniforms are declared for you. Move this one to the shader's `uniforms` option."],
];

function readShader(
  kind: ShaderSource['kind'],
  file: string,
  bytes: Uint8Array,
): Pick<ShaderSource, 'text' | 'hasVertex' | 'hasFragment' | 'discards'> {
  if (bytes.length > MAX_SHADER_BYTES) throw new Error('it is larger than the limit of 1 MB. Shorten it.');
  // GLSL knows neither of these, and both arrive unseen in code that was copied from a web page.
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const code = text.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, (comment) => comment.replace(/[^\n]/g, ' '));
  for (const [pattern, problem] of REFUSED) {
    const at = code.search(pattern);
    if (at >= 0) throw new Error(`${file}:${lineAt(code, at)}: ${problem}`);
  }
  const hasVertex = /\bvoid\s+vertex\s*\(/.test(code);
  const hasFragment = /\bvoid\s+fragment\s*\(/.test(code);
  if (kind === 'pass' && hasVertex) throw new Error('a pass has no vertices. Remove its vertex().');
  if (!hasVertex && !hasFragment) {
    const vertex = kind === 'pass' ? '' : ', void vertex(inout Vertex v) or both';
    throw new Error(`it has nothing to run. Write void fragment(inout Fragment f)${vertex}.`);
  }
  return { text, hasVertex, hasFragment, discards: /\bdiscard\b/.test(code) };
}
