import type { ShaderAsset } from '../../assets/shader';
import { type UniformValues, type Uniforms, toNumbers } from '../../assets/shader-uniforms';
import type { Texture } from '../../assets/source';
import { data } from '../../ecs/fields';
import { copyData } from '../../ecs/plain-data';
import { resource } from '../../ecs/resource';
import { describe, unknownName } from '../../errors';
import { toLinear } from '../../math/linear-color';
import type { AssetRef } from '../core/assets/assets';
import type { Load } from '../core/load';
import type { World } from '../core/world';

/** By shader, with images given by name. */
const UniformChanges = resource('tandem:UniformChanges', {
  byName: data(new Map<string, Record<string, unknown>>()),
});

function lookUp(world: World, shader: AssetRef): readonly [name: string, shader: ShaderAsset] {
  return world.assets.declared[world.assets.code(shader, 'shader') - 1] as [string, ShaderAsset];
}

/** Changes a shader's uniforms wherever it is used. The change is part of the world's state. */
export function setUniforms<U extends Uniforms>(
  world: World,
  shader: ShaderAsset<U> | string,
  changes: Partial<UniformValues<NoInfer<U>>>,
): void {
  const [name, { uniforms }] = lookUp(world, shader);
  const { byName } = world.resource(UniformChanges);
  const merged = { ...byName.get(name) };
  for (const [key, value] of Object.entries(changes)) {
    if (!Object.hasOwn(uniforms, key)) throw unknownName(`uniform of "${name}"`, key, Object.keys(uniforms));
    if (value !== undefined) merged[key] = storedValue(world, key, uniforms[key], value);
  }
  byName.set(name, merged);
}

/** Checks a uniform's value, so that a bad one is refused in the system that gave it. */
function storedValue(
  { assets }: World,
  key: string,
  declared: ShaderAsset['uniforms'][string],
  value: unknown,
): unknown {
  if (declared.type === 'sampler2D')
    return value === null ? null : assets.nameOf(assets.code(value as AssetRef, 'image'));
  toNumbers(key, declared, value);
  return copyData(value, key);
}

/** A copy of a shader's uniforms as they are now, with images given by name. */
export function getUniforms<U extends Uniforms>(
  world: World,
  shader: ShaderAsset<U> | string,
): UniformValues<U> {
  const { assets } = world;
  const [name, { uniforms }] = lookUp(world, shader);
  const changesIn = (part: World): Record<string, unknown> | undefined =>
    part.resource(UniformChanges).byName.get(name);
  const changes = { ...changesIn(world.shared), ...changesIn(world) };
  const entries = Object.entries(uniforms).map(([key, { type, initial }]) => {
    const value = Object.hasOwn(changes, key) ? changes[key] : initial;
    const isImage = type === 'sampler2D' && value !== null;
    return [key, isImage ? assets.nameOf(assets.code(value as AssetRef, 'image')) : copyData(value, key)];
  });
  return Object.fromEntries(entries) as UniformValues<U>;
}

/** A shader's uniforms as the GPU takes them. */
export function uniformNumbers(world: World, shader: ShaderAsset): number[][] {
  const { assets } = world;
  return Object.entries(getUniforms(world, shader)).map(([key, value]) => {
    const declared = shader.uniforms[key];
    if (declared.type === 'sampler2D')
      return [value === null ? 0 : (assets.valueOf<Texture>(assets.code(value as string))?.id ?? 0)];
    const numbers = toNumbers(key, declared, value);
    const isLinear = declared.isColor && shader.draws === 'mesh';
    return isLinear ? numbers.map((channel, i) => (i < 3 ? toLinear(channel) : channel)) : numbers;
  });
}

/** Refuses changes that no longer fit their uniforms. Those of a uniform that is gone are never read. */
export function reconcileUniforms(world: World, load: Load): void {
  const { byName } = world.resource(UniformChanges);
  for (const [name, { uniforms }] of world.assets.declared as [string, ShaderAsset][]) {
    const changes = byName.get(name) ?? {};
    for (const [key, value] of Object.entries(changes)) {
      const declared = uniforms?.[key];
      try {
        if (declared) storedValue(world, key, declared, value);
      } catch {
        load.refuse(`the value ${describe(value)} for the uniform "${key}" of the shader "${name}"`);
        delete changes[key];
      }
    }
  }
}
