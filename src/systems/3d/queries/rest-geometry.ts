import { mat4 } from 'gl-matrix';
import { buildGeometry } from '../../../assets/geometry';
import type { ModelData } from '../../../assets/models/model-data';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { createMatrix } from '../../../frame/camera';
import type { Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { DynamicGeometry, ModelPart, Skin } from '../meshes/mesh';
import { geometryOf, modelOf } from '../meshes/mesh-geometry';
import { restMatrices } from '../meshes/rest-pose';
import { skinVertex } from '../meshes/skin-vertex';

/** A skin that differs from doing nothing by less than this is not worth a copy of the mesh. */
const TOLERANCE = 1e-4;
const IDENTITY = mat4.identity(createMatrix());

/** By a part's stored geometry, and then by skin. */
const made = new WeakMap<Geometry, Geometry[]>();

/** The geometry that queries meet. A skin may scale and move its vertices even at rest, as a quantised one does. */
export function restGeometryOf(world: World, entity: Entity): Geometry | undefined {
  const stored = geometryOf(world, entity);
  if (!stored?.joints || !world.has(entity, Skin) || world.has(entity, DynamicGeometry)) return stored;
  const skin = world.columns(Skin).skin[entity];
  const bySkin = made.get(stored) ?? made.set(stored, []).get(stored)!;
  const model = modelOf(world, entity) as ModelData;
  return (bySkin[skin] ??= bend(model, peekColumns(world, ModelPart).part[entity], skin));
}

/** Where the joints put a part's vertices at rest, counted from its node. */
function bend({ nodes, parts, skins }: ModelData, part: number, skin: number): Geometry {
  const { geometry } = parts[part];
  const matrices = restMatrices(nodes);
  const holder = matrices[nodes.findIndex((node) => node.skin === skin && node.parts.includes(part))];
  const toNode = holder && mat4.invert(createMatrix(), holder);
  if (!toNode) return geometry;
  const bones = skins[skin].joints.map((joint, i) => {
    const matrix = mat4.multiply(createMatrix(), toNode, matrices[joint]);
    return mat4.multiply(matrix, matrix, skins[skin].inverseBindMatrices.subarray(i * 16, i * 16 + 16));
  });
  const isIdle = (bone: mat4): boolean =>
    [...bone].every((value, i) => Math.abs(value - IDENTITY[i]) <= TOLERANCE);
  if (bones.every(isIdle)) return geometry;

  const positions = new Float32Array(geometry.positions.length);
  const place = [0, 0, 0] as Vec3;
  for (let vertex = 0; vertex * 3 < positions.length; vertex++)
    positions.set(skinVertex(geometry, vertex, bones, place), vertex * 3);
  if (!positions.every(Number.isFinite)) return geometry;
  return buildGeometry({ mode: geometry.mode, indices: geometry.indices, positions });
}
