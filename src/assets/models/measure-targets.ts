import type { MorphTargets } from '../../frame/features/geometry';

/** Measures how far each target reaches. */
export function measureTargets(offsets: Float32Array, count: number, hasNormals: boolean): MorphTargets {
  const stride = offsets.length / count;
  const reaches = Array.from({ length: count }, (_, target) => {
    let most = 0;
    for (let at = target * stride, end = at + stride / (hasNormals ? 2 : 1); at < end; at += 3) {
      const [x, y, z] = [offsets[at], offsets[at + 1], offsets[at + 2]];
      most = Math.max(most, x * x + y * y + z * z);
    }
    return Math.sqrt(most);
  });
  return { offsets, hasNormals, reaches };
}
