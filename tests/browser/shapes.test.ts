import { Camera, Circle, Line, Polygon, Rectangle, Transform } from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { draw, expectColor } from '../support/stage';

/** Compares every pixel's red with the share of it that `inside` covers, found by 16×16 samples. */
function expectCoverage(picture, inside, { worst = 0.15, corners = 0 } = {}) {
  let area = 0;
  let ink = 0;
  let wrong = 0;
  picture.each(([red], x, y) => {
    let share = 0;
    for (let i = 0; i < 256; i++)
      share += inside(x - 0.5 + ((i % 16) + 0.5) / 16, y - 0.5 + ((i >> 4) + 0.5) / 16) / 256;
    area += share;
    ink += red / 255;
    if (Math.abs(red / 255 - share) > worst) wrong++;
  });
  expect(wrong).toBeLessThanOrEqual(corners);
  expect(area).toBeGreaterThan(10);
  expect(Math.abs(ink / area - 1)).toBeLessThan(0.02);
}

const turned = (angle, inside) => (x, y) =>
  inside(x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle));
const roundedBox = (halfWidth, halfHeight, radius) => (x, y) =>
  Math.hypot(Math.max(Math.abs(x) - halfWidth + radius, 0), Math.max(Math.abs(y) - halfHeight + radius, 0)) <=
  radius;
const insidePolygon =
  (points, inset = 0) =>
  (x, y) =>
    points.every(([ax, ay], i) => {
      const [bx, by] = points[(i + 1) % points.length];
      return ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / Math.hypot(bx - ax, by - ay) >= inset;
    });
const hollow = { color: 'transparent', outlineColor: 'white' };

describe('shapes cover each pixel as their geometry does', () => {
  it('a circle off the pixel grid', async () => {
    const picture = await draw((world) =>
      world.spawn(Transform({ x: 3.3, y: -1.6 }), Circle({ radius: 30.4 })),
    );
    expectCoverage(picture, (x, y) => Math.hypot(x - 3.3, y + 1.6) <= 30.4);
  });

  it('a ring', async () => {
    const picture = await draw((world) => world.spawn(Circle({ radius: 40, outline: 5, ...hollow })));
    expectCoverage(picture, (x, y) => Math.hypot(x, y) <= 40 && Math.hypot(x, y) >= 35);
  });

  it('a circle that is stretched, mirrored and turned', async () => {
    const picture = await draw((world) =>
      world.spawn(Transform({ scaleX: -4, scaleY: 1.5, angle: 0.5 }), Circle({ radius: 10 })),
    );
    expectCoverage(
      picture,
      turned(0.5, (x, y) => Math.hypot(x / 40, y / 15) <= 1),
    );
  });

  it('a rectangle on the pixel grid, exactly', async () => {
    const picture = await draw((world) =>
      world.spawn(Rectangle({ width: 30, height: 20, anchorX: 0, anchorY: 1 })),
    );
    expectCoverage(picture, (x, y) => x >= 0 && x <= 30 && y <= 0 && y >= -20, { worst: 0.004 });
  });

  it('a turned, rounded, outlined rectangle', async () => {
    const picture = await draw((world) =>
      world.spawn(
        Transform({ angle: -1 }),
        Rectangle({ width: 70, height: 40, radius: 12, outline: 4, ...hollow }),
      ),
    );
    expectCoverage(
      picture,
      turned(-1, (x, y) => roundedBox(35, 20, 12)(x, y) && !roundedBox(31, 16, 8)(x, y)),
    );
  });

  it.each([
    ['butt', 25, 1e-9],
    ['square', 29, 1e-9],
    ['round', 29, 4],
  ])('a line with %s caps', async (cap, halfLength, radius) => {
    const picture = await draw((world) =>
      world.spawn(Line({ fromX: -10, fromY: -5, toX: 30, toY: 25, width: 8, cap })),
    );
    const box = turned(Math.atan2(3, 4), roundedBox(halfLength, 4, radius));
    expectCoverage(picture, (x, y) => box(x - 10, y - 10));
  });

  it('a line thinner than a pixel', async () => {
    const picture = await draw((world) =>
      world.spawn(Line({ fromX: -40, fromY: -9, toX: 40, toY: 9, width: 0.3 })),
    );
    expectCoverage(picture, turned(Math.atan2(9, 40), roundedBox(41, 0.15, 1e-9)));
  });

  it('a line whose entity is stretched keeps its ends', async () => {
    const picture = await draw((world) =>
      world.spawn(Transform({ scaleX: -4 }), Line({ toX: 10, toY: 30, width: 3 })),
    );
    const box = turned(Math.atan2(30, -40), roundedBox(25, 3, 1e-9));
    expectCoverage(picture, (x, y) => box(x + 20, y - 15));
  });

  const points = [
    [-30, -20],
    [35, -33],
    [44, 5],
    [10, 38],
    [-25, 12],
  ];

  it.each([
    ['anticlockwise', points],
    ['clockwise, and closed', [...points, points[0]].reverse()],
  ])('a polygon given %s, without seams', async (_, given) => {
    const picture = await draw((world) => world.spawn(Transform({ angle: 0.3 }), Polygon({ points: given })));
    expectCoverage(picture, turned(0.3, insidePolygon(points)), { corners: 5 });
  });

  it("a polygon's outline", async () => {
    const picture = await draw((world) => world.spawn(Polygon({ points, outline: 4, ...hollow })));
    expectCoverage(picture, (x, y) => insidePolygon(points)(x, y) && !insidePolygon(points, 4)(x, y), {
      corners: 10,
    });
  });

  it('a circle under a zoomed camera keeps an edge of one pixel', async () => {
    const picture = await draw((world) => {
      world.spawn(Camera({ zoom: 200 }));
      world.spawn(Circle({ radius: 0.2 }));
    });
    expectCoverage(picture, (x, y) => Math.hypot(x, y) <= 40);
  });
});

it('a translucent polygon is blended once along its inner edges', async () => {
  const square = [
    [-40, -40],
    [40, -40],
    [40, 40],
    [-40, 40],
  ];
  const picture = await draw((world) => world.spawn(Polygon({ points: square, color: '#ff000080' })));
  expect(picture.colors()).toEqual(['0,0,0', '128,0,0']);
});

it('a fill and its outline keep their own colours', async () => {
  const { at } = await draw((world) =>
    world.spawn(Rectangle({ width: 40, height: 40, color: 'navy', outline: 3, outlineColor: 'gold' })),
  );
  expectColor(at(16, 0), [0, 0, 128]);
  expectColor(at(17, 0), [255, 215, 0]);
  expectColor(at(20, 0), [0, 0, 0]);
});
