import { mat4, vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Bounds } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import { Skin } from '../meshes/mesh';
import { geometryOf } from '../meshes/mesh-geometry';
import { worldPlacement } from '../space/placement';
import type { World } from '../../core/world';
import { matrixOf } from '../meshes/rest-pose';
import { dataOf } from './model';
import { morphedPositions } from './morphs';
import { skinVertex } from '../meshes/skin-vertex';
import { modelMeshes } from './spawn-model';

/** The box in the world that holds a spawned model as it is posed now. It visits every vertex: not for each tick. */
export function modelBounds(world: World, model: Entity): Bounds {
  const { skins } = dataOf(world, model);
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  const point: Vec3 = [0, 0, 0];
  for (const mesh of modelMeshes(world, model)) {
    const stored = geometryOf(world, mesh)!;
    const geometry = { ...stored, positions: morphedPositions(world, mesh) ?? stored.positions };
    const { positions, joints } = geometry;
    const own = matrixOf(worldPlacement(world, mesh));
    const skin = joints && world.has(mesh, Skin) ? world.get(mesh, Skin) : undefined;
    const bones = skin?.joints.map((ref, i) => {
      const matrix = matrixOf(worldPlacement(world, world.deref(ref) ?? mesh));
      return mat4.multiply(
        matrix,
        matrix,
        skins[skin.skin].inverseBindMatrices.subarray(i * 16, i * 16 + 16),
      );
    });
    for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
      if (bones) skinVertex(geometry, vertex, bones, point);
      else {
        vec3.set(point, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
        vec3.transformMat4(point, point, own);
      }
      vec3.min(min, min, point);
      vec3.max(max, max, point);
    }
  }
  if (min[0] <= max[0]) return { min, max };
  const { position } = worldPlacement(world, model);
  return { min: position, max: [...position] };
}
