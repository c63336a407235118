import { expect } from 'vitest';
import { type Game, defineGame } from 'tandem-engine';
import { meshes } from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';

/** An empty 3D world under test. */
export function space(game: Game = {}) {
  return simulate(defineGame({ capacity: 1024, plugins: [meshes()], ...game }));
}

export function expectNear(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance = 1e-4) {
  const [left, right] = [Array.from(actual), Array.from(expected)];
  const isNear = left.length === right.length && left.every((n, i) => Math.abs(n - right[i]) <= tolerance);
  if (!isNear) expect(left).toEqual(right);
}
