import type { GeometryData } from '../../../assets/geometry';
import { peekColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import type { Entity, EntityRef } from '../../../ecs/entity';
import { bool, color, data, i32 } from '../../../ecs/fields';
import { asset } from '../../core/assets/assets';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { type PartAddress, geometryField } from './geometry-field';

/** A solid thing. Meshes with the same geometry and material are drawn together, whatever their colours. */
export const Mesh = component(
  'tandem:Mesh',
  {
    /**
     * One of the game's, a part of a model such as 'fox#0', or 'box', 'sphere', 'plane', 'cylinder', 'cone',
     * 'capsule' or 'torus' at its default size.
     */
    geometry: geometryField(ownPart),
    /** By default a white plastic, or a model's own. */
    material: asset('material'),
    /** Multiplies the material's. */
    color: color(),
    castsShadow: bool(true),
    receivesShadow: bool(true),
  },
  { with: [Transform], plugin: 'meshes' },
);

/** Arrays that systems may rewrite or replace in any tick. */
export type DynamicGeometryData = {
  [K in keyof GeometryData]: GeometryData[K] extends string | undefined
    ? GeometryData[K]
    : Extract<GeometryData[K], string> | number[] | Float32Array | Uint32Array | Uint16Array;
};

/** Gives a mesh geometry of its own, which is part of the world's state. */
export const DynamicGeometry = component(
  'tandem:DynamicGeometry',
  { arrays: data<DynamicGeometryData>({ positions: [] }) },
  { with: [Mesh] },
);

/** Makes a mesh draw one part of a model. */
export const ModelPart = component(
  'tandem:ModelPart',
  { model: asset('model'), part: i32() },
  { with: [Mesh] },
);

/** The part that one of a spawned model's own meshes draws. */
function ownPart(world: World, mesh: Entity): PartAddress | undefined {
  if (!world.has(mesh, ModelPart)) return undefined;
  const { model, part } = peekColumns(world, ModelPart);
  return { model: model[mesh], part: part[mesh] };
}

/** Bends a `ModelPart` by the entities that are the joints of one of its model's skins. */
export const Skin = component(
  'tandem:Skin',
  { skin: i32(), joints: data<EntityRef[]>([]) },
  { with: [ModelPart] },
);
