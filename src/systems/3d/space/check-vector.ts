import { describe, usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';

export function checkVector(caller: string, name: string, vector: Readonly<Vec3>): void {
  if (vector?.length === 3 && vector.every(Number.isFinite)) return;
  const given = Array.isArray(vector) ? `[${vector.join(', ')}]` : describe(vector);
  throw usageError(`${caller}() got ${given} as its ${name}. Give three finite numbers, as [x, y, z].`);
}
