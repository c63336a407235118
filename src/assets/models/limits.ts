const LIMITS = {
  nodes: 100_000,
  'levels of nodes': 1000,
  'meshes to spawn': 200_000,
  'numbers in its accessors': 200_000_000,
  'numbers in its meshes': 200_000_000,
  'face corners': 30_000_000,
  'positions, UVs or normals': 30_000_000,
  'corners in one face': 10_000,
};

export function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[what]) return;
  throw new Error(`it has more than the limit of ${LIMITS[what]} ${what}. Simplify the model, or split it.`);
}
