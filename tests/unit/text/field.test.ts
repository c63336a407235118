import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { distanceField } from '../../../src/text/field/distance-field';
import { blemishes, readField } from '../../support/text-field';
import { FILES, finish, lay, open } from '../../support/text-fonts';

const polygon = (...points) => points.map((values, i) => ({ type: i ? 'L' : 'M', values }));
const box = (left, bottom, right, top) => polygon([left, bottom], [right, bottom], [right, top], [left, top]);
const fieldOf = (outline) => finish(distanceField(outline));
/** Ems into the ink, by the field's alpha. */
const depthAt = (image, x, y) => readField(image, x, y).alpha / 255 / 4 - 3 / 16;

describe('distance fields', () => {
  it('keep square and pointed corners to within a pixel at 500 px', () => {
    const star = Array.from({ length: 10 }, (_, i) => {
      const radius = i % 2 ? 0.17 : 0.4;
      return [0.41 + radius * Math.sin(i * 0.6283 + 0.2), 0.43 + radius * Math.cos(i * 0.6283 + 0.2)];
    });
    for (const outline of [box(0.113, 0.071, 0.617, 0.703), polygon(...star)]) {
      expect(blemishes(fieldOf(outline), outline, 1 / 400, 1 / 500)).toEqual([]);
    }
  });

  it('fill an overlap as if it were one shape, with no edge inside', () => {
    const crossed = fieldOf([...box(0, 0.25, 0.75, 0.5), ...box(0.25, 0, 0.5, 0.75)]);
    const arms = [
      [0.25, 0],
      [0.5, 0],
      [0.5, 0.25],
      [0.75, 0.25],
      [0.75, 0.5],
      [0.5, 0.5],
      [0.5, 0.75],
      [0.25, 0.75],
      [0.25, 0.5],
      [0, 0.5],
      [0, 0.25],
      [0.25, 0.25],
    ];
    const alphas = ({ data }) => data.filter((_, i) => i % 4 === 3);
    expect(alphas(crossed)).toEqual(alphas(fieldOf(polygon(...arms))));
    expect(depthAt(crossed, 0.25, 0.375)).toBeGreaterThan(0.06);
  });

  it('leave no seam where contours share an edge or repeat each other', () => {
    const image = fieldOf([...box(0, 0, 0.3, 0.5), ...box(0.3, 0.1, 0.6, 0.4), ...box(0, 0, 0.3, 0.5)]);
    expect(depthAt(image, 0.3, 0.25)).toBeGreaterThan(0.06);
    expect(depthAt(image, -0.1, 0.25)).toBeCloseTo(-0.1, 2);
  });

  it('fill any pile of boxes, wound either way, by the non-zero rule', () => {
    const tenth = fc.integer({ min: 0, max: 7 }).map((n) => n / 10 + 0.003);
    fc.assert(
      fc.property(fc.array(fc.tuple(tenth, tenth, tenth, tenth), { minLength: 1, maxLength: 5 }), (boxes) => {
        const outline = [...box(0.803, 0.803, 0.903, 0.903), ...boxes.flatMap((sides) => box(...sides))];
        // Where two corners touch diagonally, no field can have both.
        expect(blemishes(fieldOf(outline), outline, 1 / 47, 1 / 60)).toEqual([]);
      }),
      { numRuns: 40 },
    );
  });

  it('match letters with overlapping contours, and more closely in their fine form', async () => {
    const face = await open(FILES.variable, { weight: 700 });
    for (const { id } of lay('AOKx4&', face).glyphs) {
      const outline = face.outline(id);
      expect(blemishes(finish(face.draw(id)), outline, 1 / 100, 1 / 80)).toEqual([]);
      expect(blemishes(finish(face.fine.draw(id)), outline, 1 / 150, 1 / 300)).toEqual([]);
    }
  });

  it('give nothing for an outline without area', () => {
    expect(fieldOf([])).toBeNull();
    expect(fieldOf(polygon([0, 0], [0.5, 0.5], [0, 0]))).toBeNull();
  });

  it('are bitmaps for a pixel font, and for no other', async () => {
    const kindOf = async (...font) => {
      const face = await open(...font);
      const { kind, resolution } = finish(face.draw(lay('H', face).glyphs[0].id));
      return kind === 'bitmap' ? resolution : kind;
    };
    expect(await kindOf(FILES.pixel)).toBe(8);
    expect(await kindOf(FILES.pixel, { pixelSize: 0 })).toBe('field');
    expect(await kindOf(FILES.orbitron)).toBe('field');
    expect(await kindOf(FILES.orbitron, { pixelSize: 12 })).toBe(12);
  });
});
