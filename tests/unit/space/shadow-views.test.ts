import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { type Quat, type Vec3, fromYawPitchRoll } from '../../../src/math/rotation';
import { CasterBounds, directionalShadowViews } from '../../../src/systems/3d/lights/shadow-views';

type Block = [center: Vec3, size: Vec3];
const turn = (yaw: number, pitch: number): Quat => fromYawPitchRoll([0, 0, 0, 1], yaw, pitch, 0);
const PERSPECTIVE = { projection: 'perspective', near: 0.1, width: 0, height: 0 };

function viewsOf(blocks: Block[], position: Vec3, pitch = 0, lens = PERSPECTIVE) {
  const place = (i: number) => ({ position: blocks[i][0], rotation: turn(0, 0), scale: blocks[i][1] });
  const casters = new CasterBounds({ place } as never);
  const cube = { margin: 0, center: [0, 0, 0], geometry: { bounds: { max: [0.5, 0.5, 0.5] } } };
  blocks.forEach((_, i) => casters.add(i, cube as never));
  const camera = { lens, pose: { position, rotation: turn(0, pitch), zoom: 1 } };
  const views = directionalShadowViews(
    { pose: { rotation: turn(1, -0.7) } } as never,
    casters,
    camera as never,
    0,
    1024,
  );
  const holds = (matrix: Float64Array, point: Vec3) =>
    [...vec3.transformMat4([0, 0, 0], point, matrix)].every((n) => Math.abs(n) < 0.99);
  /** Of the view that the shader would use. */
  const texelAt = (point: Vec3) => views.find(({ matrix }) => holds(matrix, point))?.texelSize;
  return { views, texelAt };
}

const ground: Block = [
  [0, 0, 0],
  [400, 0, 400],
];
const LEVELS: Record<string, Block[]> = {
  'one mesh': [
    [
      [0, 10, 0],
      [200, 20, 200],
    ],
  ],
  'a few large buildings': [
    ground,
    [
      [-40, 15, 0],
      [30, 30, 60],
    ],
    [
      [40, 15, 0],
      [30, 30, 60],
    ],
  ],
  'things that stand behind the camera': [
    ground,
    [
      [0, 2, 40],
      [4, 4, 4],
    ],
    [
      [20, 2, 110],
      [4, 4, 4],
    ],
  ],
};

describe("a directional light's shadow views", () => {
  it.each(Object.keys(LEVELS))(
    'are fine at eye level, and reach the far corner, in a level of %s',
    (name) => {
      const { views, texelAt } = viewsOf(LEVELS[name], [3, 1.7, 5]);
      expect(texelAt([4, 0, 1])).toBeLessThan(0.012);
      expect(texelAt([-2, 0, -10])).toBeLessThan(0.06);
      expect(texelAt([-100, 0, -100])).toBeDefined();
      expect(views.length).toBeLessThanOrEqual(4);
    },
  );

  it('keep their sizes, and move by whole texels, as the camera walks', () => {
    const [here, there] = [3, 90.37].map((x) => viewsOf(LEVELS['a few large buildings'], [x, 1.7, 5]).views);
    expect(there.map((view) => view.texelSize)).toEqual(here.map((view) => view.texelSize));
    here.forEach(({ matrix }, i) =>
      expect(Math.sin((matrix[12] - there[i].matrix[12]) * 512 * Math.PI)).toBeCloseTo(0, 6),
    );
  });

  it.each([0.01, 1, 300])('are just one for a thing of size %f that is seen whole', (size) => {
    expect(
      viewsOf(
        [
          [
            [0, 0, 0],
            [size, size, size],
          ],
        ],
        [0, 0, size * 2],
      ).views,
    ).toHaveLength(1);
  });

  it('close in on what an orthographic camera shows of a large level', () => {
    const lens = { ...PERSPECTIVE, projection: 'orthographic', height: 16 };
    const { texelAt } = viewsOf(LEVELS['one mesh'], [50, 110, 100], -Math.PI / 4, lens);
    expect(texelAt([60, 10, -8])).toBeLessThan(0.05);
  });
});
