import { describe, unknownName, usageError } from '../errors';
import { type GlslType, type UniformLayout } from '../frame/features/effects';
import { MAX_SHADER_IMAGES } from '../frame/shader-use';
import { type Color, packColor } from '../math/color';
import type { ImageAsset } from './image';

/** A uniform's type, and its value until a system sets another. */
export interface Uniform<Value = unknown> extends Omit<UniformLayout, 'name'> {
  readonly initial: Value;
  readonly isColor?: boolean;
}

export type Uniforms = Readonly<Record<string, Uniform>>;
/** The values of a shader's uniforms, by name. */
export type UniformValues<U extends Uniforms> = { [Name in keyof U]: U[Name]['initial'] };

type Numbers = ArrayLike<number>;
type NumericType = Exclude<GlslType, 'bool' | 'sampler2D'>;

const SIZES = { float: 1, int: 1, vec2: 2, vec3: 3, vec4: 4, mat2: 4, mat3: 9, mat4: 16 };
const TYPES = [...Object.keys(SIZES), 'bool', 'sampler2D'];
/** WebGL2 guarantees 224 rows, and the renderers use some themselves. */
const MAX_ROWS = 160;

const single =
  <Value>(type: GlslType, zero: Value, isColor = false) =>
  (initial: Value = zero): Uniform<Value> => ({ type, length: 0, initial, isColor });

const matrix = (type: GlslType, side: number): ((initial?: Numbers) => Uniform<Numbers>) =>
  single<Numbers>(
    type,
    Array.from({ length: side * side }, (_, i) => Number(i % (side + 1) === 0)),
  );

/** The types of uniform. Each takes a first value. */
export const uniform = {
  /** A GLSL `float`. */
  float: single<number>('float', 0),
  /** A GLSL `int`. */
  int: single<number>('int', 0),
  /** A GLSL `bool`. */
  bool: single<boolean>('bool', false),
  /** A GLSL `vec2`. */
  vec2: single<readonly [number, number]>('vec2', [0, 0]),
  /** A GLSL `vec3`. */
  vec3: single<readonly [number, number, number]>('vec3', [0, 0, 0]),
  /** A GLSL `vec4`. */
  vec4: single<readonly [number, number, number, number]>('vec4', [0, 0, 0, 0]),
  /** Matrices go column by column. */
  mat2: matrix('mat2', 2),
  /** A GLSL `mat3`, column by column. */
  mat3: matrix('mat3', 3),
  /** A GLSL `mat4`, column by column. */
  mat4: matrix('mat4', 4),
  /** A vec4 with straight alpha: linear light for a mesh, and sRGB elsewhere. */
  color: single<Color>('vec4', 'white', true),
  /** A sampler2D. It is transparent while there is no image, or the image is not ready. */
  image: single<ImageAsset | string | null>('sampler2D', null),
  /** Its value is one flat list of numbers. What a short list leaves out is 0. */
  array(type: NumericType, length: number, initial: Numbers = []): Uniform<Numbers> {
    if (!Object.hasOwn(SIZES, type)) throw unknownName('array type', type, Object.keys(SIZES));
    if (Number.isInteger(length) && length > 0) return { type, length, initial };
    throw usageError(`uniform.array() got a length of ${describe(length)}. Give a whole number above 0.`);
  },
};

/** Names are the only thing besides the shader's own text that reaches GLSL, so they are checked here. */
export function layOutUniforms(uniforms: Uniforms): UniformLayout[] {
  const layouts = Object.entries(uniforms).map(([name, declared]) => {
    if (!/^(?!gl_|webgl_|tandem_|.*__)[a-z]\w{0,99}$/i.test(name)) {
      throw usageError(
        `${describe(name)} cannot name a uniform. Use a letter, then letters, digits and single underscores, ` +
          'and do not begin with gl_, webgl_ or tandem_.',
      );
    }
    const { type, length } = declared ?? {};
    if (!TYPES.includes(type) || !Number.isInteger(length) || length < 0) {
      throw usageError(
        `The uniform "${name}" is ${describe(declared)}. Declare it with uniform.float(1) or the like.`,
      );
    }
    return { name, type, length };
  });
  const images = layouts.filter(({ type }) => type === 'sampler2D').length;
  if (images > MAX_SHADER_IMAGES) {
    throw usageError(`A shader has ${images} images, and the limit is ${MAX_SHADER_IMAGES}. Use an atlas.`);
  }
  const rowsOf = ({ type, length }: UniformLayout): number =>
    (type.startsWith('mat') ? Number(type[3]) : 1) * (length || 1);
  const rows = layouts.reduce((sum, layout) => sum + rowsOf(layout), 0);
  if (rows > MAX_ROWS) {
    throw usageError(
      `A shader's uniforms take ${rows} vectors, and the limit is ${MAX_ROWS}. Put long lists in an image.`,
    );
  }
  for (const [name, declared] of Object.entries(uniforms))
    if (declared.type !== 'sampler2D') toNumbers(name, declared, declared.initial);
  return layouts;
}

/** Checks any value but an image, and gives it as the GPU takes it. */
export function toNumbers(name: string, { type, length, isColor }: Uniform, value: unknown): number[] {
  const refuse = (remedy: string): never => {
    throw usageError(`The uniform "${name}" cannot be ${describe(value)}. Give ${remedy}.`);
  };
  if (isColor) return [0, 8, 16, 24].map((shift) => ((packColor(value as Color) >>> shift) & 255) / 255);
  if (type === 'bool') return typeof value === 'boolean' ? [Number(value)] : refuse('true or false');
  const size = SIZES[type as NumericType];
  const noun = type === 'int' ? 'whole number' : 'finite number';
  const isValid = (item: unknown): boolean =>
    typeof item === 'number' && (type === 'int' ? item === (item | 0) : Number.isFinite(Math.fround(item)));
  if (size === 1 && !length) return isValid(value) ? [value as number] : refuse(`a ${noun}`);
  const most = size * (length || 1);
  const count = Array.isArray(value) || ArrayBuffer.isView(value) ? (value as Numbers).length : NaN;
  const fits = length ? count <= most && count % size === 0 : count === size;
  if (!fits || !Array.from(value as Numbers).every(isValid)) {
    refuse(length ? `a flat list of at most ${most} ${noun}s, ${size} for each ${type}` : `${size} ${noun}s`);
  }
  return Array.from({ length: most }, (_, i) => (value as Numbers)[i] ?? 0);
}
