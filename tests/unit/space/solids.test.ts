import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import {
  type GeometryAsset,
  Mesh,
  type Vec3,
  box,
  capsule,
  cone,
  cylinder,
  plane,
  sphere,
  torus,
} from 'tandem-engine/3d';
import { normalOf, trianglesOf } from './brute-force';
import { expectNear, space } from './support';

async function inspect(solid: GeometryAsset) {
  const { world } = await space({ assets: { solid } });
  return {
    ...world.assets.get(solid),
    triangles: trianglesOf(world, world.spawn(Mesh({ geometry: solid }))),
  };
}

const { PI } = Math;
const CLOSED: [string, GeometryAsset, volume: number, half: Vec3][] = [
  ['box', box({ width: 2, height: 3, depth: 5 }), 30, [1, 1.5, 2.5]],
  ['sphere', sphere({ radius: 2, segments: 64 }), (4 / 3) * PI * 8, [2, 2, 2]],
  ['cylinder', cylinder({ radius: 2, height: 3, segments: 64 }), PI * 12, [2, 1.5, 2]],
  ['capsule', capsule({ radius: 1, height: 5, segments: 64 }), PI * (3 + 4 / 3), [1, 2.5, 1]],
  ['cone', cone({ radius: 2, height: 3, segments: 64 }), PI * 4, [2, 1.5, 2]],
  ['torus', torus({ radius: 2, tube: 0.5, segments: 64 }), 2 * PI * PI * 2 * 0.25, [2.5, 0.5, 2.5]],
];

describe('solids', () => {
  it.each(CLOSED)('makes a %s of the true size and volume', async (_, solid, volume, half) => {
    const { triangles, bounds } = await inspect(solid);
    const signed = triangles.reduce(
      (sum, [a, b, c]) => sum + vec3.dot(a, vec3.cross([0, 0, 0], b, c)) / 6,
      0,
    );
    expect(Math.abs(signed / volume - 1)).toBeLessThan(0.01);
    expectNear([...bounds.min, ...bounds.max], [...half.map((n) => -n), ...half]);
  });

  const round = Object.entries({ sphere, capsule, cylinder, cone, torus });
  it.each([
    ['a box', box()] as const,
    ...round.flatMap(([name, make]) =>
      [3, 4, 7, 32].map((segments) => [`a ${name} of ${segments}`, make({ segments })] as const),
    ),
  ])('closes %s exactly, with unit normals on the outside', async (_, solid) => {
    const { triangles, normals, indices, uvs } = await inspect(solid);
    const edges = (step: number) =>
      triangles.flatMap((corners) => corners.map((from, i) => `${from} ${corners[(i + step) % 3]}`)).sort();
    expect(edges(1)).toEqual(edges(2));
    expect(new Set(edges(1)).size).toBe(triangles.length * 3);
    const given = [...indices!].map((vertex) => normals!.subarray(vertex * 3, vertex * 3 + 3));
    expect(given.every((normal) => Math.abs(vec3.length(normal) - 1) < 1e-6)).toBe(true);
    expect(given.every((normal, i) => vec3.dot(normal, normalOf(triangles[Math.floor(i / 3)])) > 0)).toBe(
      true,
    );
    expect(uvs!.every((n) => n >= 0 && n <= 1)).toBe(true);
  });

  it.each(
    [...CLOSED, ['plane', plane({ segments: 2 })] as const].map(([name, solid]) => [name, solid] as const),
  )('never shows an image mirrored on a %s', async (_, solid) => {
    const { indices, uvs } = await inspect(solid);
    const uv = (i: number, axis: number) =>
      uvs![indices![i] * 2 + axis] - uvs![indices![i - (i % 3)] * 2 + axis];
    // With v running down, anticlockwise corners have a negative area.
    const areas = Array.from(
      { length: indices!.length / 3 },
      (_, n) => uv(n * 3 + 1, 0) * uv(n * 3 + 2, 1) - uv(n * 3 + 1, 1) * uv(n * 3 + 2, 0),
    );
    expect(Math.max(...areas)).toBeLessThan(0);
  });

  it('lays a plane flat, facing up', async () => {
    const { triangles, bounds } = await inspect(plane({ width: 4, depth: 2, segments: 3 }));
    expectNear(triangles.flatMap(normalOf), Array(18).fill([0, 1, 0]).flat());
    expectNear(bounds.max, [2, 0, 1]);
  });

  it('takes an undefined option as left out, and refuses what makes no solid', async () => {
    expect((await inspect(box({ width: undefined }))).bounds.max).toEqual([0.5, 0.5, 0.5]);
    expect(() => sphere({ segments: 2 })).toThrow('from 3 to 1024');
    expect(() => box({ width: -1 })).toThrow('-1 as its width');
    expect(() => box({ width: '2' as never })).toThrow('"2" as its width');
  });
});
