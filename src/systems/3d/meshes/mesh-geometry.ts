import { type GeometryData, buildGeometry } from '../../../assets/geometry';
import type { ModelPartData, ModelParts } from '../../../assets/model-parts';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { messageOf, usageError } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import type { World } from '../../core/world';
import { partBehind } from './geometry-field';
import { DynamicGeometry, Mesh, ModelPart } from './mesh';

/**
 * The geometry that a mesh has now: the same object until it changes. Undefined while its asset is not ready, or
 * while its own arrays hold a NaN or an infinity.
 */
export function geometryOf(world: World, entity: Entity): Geometry | undefined {
  if (world.has(entity, DynamicGeometry)) return dynamicGeometry(world, entity);
  if (modelCodeOf(world, entity)) return partOf(world, entity)?.geometry;
  return world.assets.valueOf<Geometry>(peekColumns(world, Mesh).geometry[entity]);
}

/** The code of the model whose part a mesh draws, as its own or as a copy, or 0. */
export function modelCodeOf(world: World, entity: Entity): number {
  if (world.has(entity, ModelPart)) return peekColumns(world, ModelPart).model[entity];
  return partBehind(world.assets, peekColumns(world, Mesh).geometry[entity])?.model ?? 0;
}

/** That part, while its model is ready. */
export function partOf(world: World, entity: Entity): ModelPartData | undefined {
  if (world.has(entity, ModelPart))
    return modelOf(world, entity)?.parts[peekColumns(world, ModelPart).part[entity]];
  const copied = partBehind(world.assets, peekColumns(world, Mesh).geometry[entity]);
  return copied && world.assets.valueOf<ModelParts>(copied.model)?.parts[copied.part];
}

export function modelOf(world: World, entity: Entity): ModelParts | undefined {
  return world.assets.valueOf<ModelParts>(peekColumns(world, ModelPart).model[entity]);
}

/** What was last built from each component's arrays, with a copy of them as they were. */
const built = new WeakMap<GeometryData, { from: GeometryData; geometry: Geometry }>();

function dynamicGeometry(world: World, entity: Entity): Geometry | undefined {
  const arrays: GeometryData = world.columns(DynamicGeometry).arrays[entity];
  const last = built.get(arrays);
  if (last && isSame(last.from, arrays)) return last.geometry;
  try {
    const geometry = buildGeometry(arrays);
    built.set(arrays, { from: structuredClone(arrays), geometry });
    return geometry;
  } catch (error) {
    if (Object.values(arrays).some(holdsNonFinite)) return undefined;
    throw usageError(`The DynamicGeometry of entity ${entity}: ${messageOf(error)}`);
  }
}

function holdsNonFinite(values: unknown): boolean {
  const isNonFinite = (value: unknown): boolean =>
    typeof value === 'number' && !Number.isFinite(Math.fround(value));
  return typeof values === 'object' && Array.prototype.some.call(values ?? [], isNonFinite);
}

function isSame(a: GeometryData, b: GeometryData): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof GeometryData)[];
  return keys.every((key) => {
    const [left, right] = [a[key], b[key]];
    if (typeof left !== 'object' || typeof right !== 'object') return left === right;
    for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
    return left.length === right.length;
  });
}
