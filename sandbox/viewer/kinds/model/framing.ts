import { vec3 } from 'gl-matrix';
import { Camera, type Entity, type SpawnPart, type World, math } from 'tandem-engine';
import { Model, type ModelData, OrbitCamera, type Vec3, worldPlacement } from 'tandem-engine/3d';

const FIELD_OF_VIEW = 0.6;
const MARGIN = 1.15;
/** The share of a flat model's surface that must face away for the camera to go round it. */
const ONE_SIDED = 0.05;

/** The mean of the directions in which a model's triangles face, by their area. */
export function frontOf(world: World, shown: Entity, { nodes, parts }: ModelData): Vec3 {
  const byPart = parts.map(({ geometry: { mode, positions, indices = [] } }) => {
    const sum = { facing: [0, 0, 0], area: 0 };
    for (let i = 0; mode === 'triangles' && i < indices.length; i += 3) {
      const edge = (corner: number, axis: number): number =>
        positions[indices[i + corner] * 3 + (axis % 3)] - positions[indices[i] * 3 + (axis % 3)];
      const normal = [0, 1, 2].map(
        (axis) => edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1),
      ) as Vec3;
      normal.forEach((size, axis) => (sum.facing[axis] += size));
      sum.area += math.hypot(...normal);
    }
    return sum;
  });
  const front: Vec3 = [0, 0, 0];
  let total = 0;
  world.get(shown, Model).nodes.forEach((ref, node) => {
    for (const { facing, area } of nodes[node].parts.map((part) => byPart[part])) {
      const { rotation, scale } = worldPlacement(world, world.deref(ref)!);
      const size = math.pow(Math.abs(scale[0] * scale[1] * scale[2]), 2 / 3);
      const mirrored = facing.map((part, axis) => part * Math.sign(scale[axis])) as Vec3;
      vec3.scaleAndAdd(front, front, vec3.transformQuat(mirrored, mirrored, rotation), size);
      total += area * size;
    }
  });
  return vec3.scale(front, front, 1 / (total || 1)) as Vec3;
}

/** A camera that shows all of these points, in a picture of this width over height. */
export function cameraFor(points: readonly Vec3[], front: Vec3, aspect: number): SpawnPart[] {
  const extreme = (pick: typeof Math.min): number[] =>
    [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis])));
  const [min, max] = [extreme(Math.min), extreme(Math.max)];
  const [x, y, z] = min.map((low, axis) => (low + max[axis]) / 2);
  const half = min.map((low, axis) => (max[axis] - low) / 2) as Vec3;
  const radius = math.hypot(...half) || 1;
  const [yaw, pitch] = bestAngles(half, front);

  const [sinYaw, cosYaw, sinPitch, cosPitch] = [
    math.sin(yaw),
    math.cos(yaw),
    math.sin(pitch),
    math.cos(pitch),
  ];
  const slope = math.tan(FIELD_OF_VIEW / 2) / MARGIN;
  let distance = radius * 1.2;
  for (let corner = 0; corner < 8; corner++) {
    const [dx, dy, dz] = half.map((size, axis) => (corner & (1 << axis) ? size : -size));
    const [right, level] = [dx * cosYaw - dz * sinYaw, dx * sinYaw + dz * cosYaw];
    const [up, nearer] = [dy * cosPitch + level * sinPitch, level * cosPitch - dy * sinPitch];
    distance = Math.max(distance, nearer + Math.max(Math.abs(up), Math.abs(right) / aspect) / slope);
  }
  return [
    Camera({
      projection: 'perspective',
      fov: FIELD_OF_VIEW,
      near: radius / 50,
      far: distance * 30,
      clearColor: '#30343f',
    }),
    OrbitCamera({ x, y, z, yaw, pitch, distance, minDistance: radius / 20, maxDistance: distance * 20 }),
  ];
}

/** Three quarters on, or facing a model that is flat. */
function bestAngles([width, height, depth]: Vec3, front: Vec3): [yaw: number, pitch: number] {
  const isThin = (size: number, ...others: number[]): boolean => size < Math.min(...others) / 3;
  if (isThin(depth, width, height)) return [front[2] < -ONE_SIDED ? Math.PI : 0, 0];
  if (isThin(width * 3, height, depth)) return [front[0] < -ONE_SIDED ? -Math.PI / 2 : Math.PI / 2, 0];
  return isThin(height * 3, width, depth)
    ? [0, front[1] < -ONE_SIDED ? 1 : -1]
    : [width > depth * 2 ? 0 : 0.6, -0.3];
}
