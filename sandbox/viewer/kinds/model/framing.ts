import { Camera, type SpawnPart, math } from 'tandem-engine';
import { OrbitCamera, type Vec3 } from 'tandem-engine/3d';

const FIELD_OF_VIEW = 0.6;
const MARGIN = 1.15;

/** A camera that shows all of these points, in a picture of this width over height. */
export function cameraFor(points: readonly Vec3[], aspect: number): SpawnPart[] {
  const extreme = (pick: typeof Math.min): number[] =>
    [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis])));
  const [min, max] = [extreme(Math.min), extreme(Math.max)];
  const [x, y, z] = min.map((low, axis) => (low + max[axis]) / 2);
  const half = min.map((low, axis) => (max[axis] - low) / 2) as Vec3;
  const radius = math.hypot(...half) || 1;
  const [yaw, pitch] = bestAngles(half);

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
function bestAngles([width, height, depth]: Vec3): [yaw: number, pitch: number] {
  const isThin = (size: number, ...others: number[]): boolean => size < Math.min(...others) / 3;
  if (isThin(depth, width, height)) return [0, 0];
  if (isThin(width * 3, height, depth)) return [Math.PI / 2, 0];
  return isThin(height * 3, width, depth) ? [0, -1] : [width > depth * 2 ? 0 : 0.6, -0.3];
}
