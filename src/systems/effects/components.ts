import type { ShaderAsset } from '../../assets/shader';
import type { TargetAsset } from '../../assets/target';
import { component } from '../../ecs/component';
import { type Field, data, f32, f64 } from '../../ecs/fields';
import { describe, usageError } from '../../errors';
import { type AssetRef, asset } from '../core/assets/assets';
import { Camera } from '../core/camera/camera';
import type { World } from '../core/world';

const plugin = 'effects';

/** A shader's code, if it is of one of these kinds. */
export function shaderCode(world: World, shader: AssetRef, kinds: readonly ShaderAsset['draws'][]): number {
  const code = world.assets.code(shader, 'shader');
  const [name, source] = world.assets.declared[code - 1];
  const { draws } = source as ShaderAsset;
  if (kinds.includes(draws)) return code;
  const wanted = kinds.flatMap((kind) => (kind === 'bloom' ? [] : `${kind}Shader()`)).join(' or ');
  throw usageError(`"${name}" is a ${draws} shader, which cannot be used here. Declare it with ${wanted}.`);
}

/** A float target's code. */
export function floatTargetCode(world: World, target: AssetRef): number {
  const code = world.assets.code(target, 'image');
  const [name, source] = world.assets.declared[code - 1];
  if ((source as Partial<TargetAsset>).target?.float) return code;
  throw usageError(`The image "${name}" is not a float target. Declare it with floatTarget().`);
}

function narrowedAsset<Kind extends string>(
  kind: Kind,
  codeOf: (world: World, value: AssetRef) => number,
): ReturnType<typeof asset<Kind>> {
  return { ...asset(kind), encode: (value, world) => (value === null ? 0 : codeOf(world as World, value)) };
}

/** Draws an entity's mesh, or its sprite, shapes and text, with a shader; also those of descendants that have no `Shaded`. */
export const Shaded = component(
  'tandem:Shaded',
  {
    shader: narrowedAsset('shader', (world, shader) => shaderCode(world, shader, ['quad', 'mesh'])),
    /** The shader's `values`. Entities that differ only in these still share a draw. */
    x: f32(),
    y: f32(),
    z: f32(),
    w: f32(),
  },
  { plugin, traits: ['animated'] },
);

const passList: Field<readonly AssetRef<'shader'>[], string[], string[][]> = {
  ...data<string[]>([]),
  encode(passes, context) {
    const world = context as World;
    if (!Array.isArray(passes))
      throw usageError(`${describe(passes)} is not a list. Give a list of shaders.`);
    return passes.map((pass: AssetRef) => world.assets.nameOf(shaderCode(world, pass, ['pass', 'bloom'])));
  },
};

/** Passes that work on a camera's picture in turn, before its screen layers are drawn. */
export const PostEffects = component('tandem:PostEffects', { passes: passList }, { with: [Camera], plugin });

/** Runs a pass shader over a float target in every tick. The shader's `source` is the target as it was. */
export const Feedback = component(
  'tandem:Feedback',
  {
    target: narrowedAsset('image', floatTargetCode),
    shader: narrowedAsset('shader', (world, shader) => shaderCode(world, shader, ['pass'])),
    /** Steps in each tick, times the world's `timeScale`. Fractions add up. */
    steps: f64(1),
    /** The part of a step that is carried over to the next tick. */
    carry: f64(),
  },
  { plugin },
);
