import type { Font } from 'opentype.js/dist/opentype.mjs';
import type { PathCommand } from '../typeface';
import { type Point, movePoints } from './glyph-deltas';

const MAX_NESTING = 8;
/** Of one glyph, at all levels together. A few nested ones could otherwise stand for billions. */
const MAX_PARTS = 256;

/** In font units. */
export interface VariedGlyph {
  readonly advance: number;
  outline(): PathCommand[];
}

/** A TrueType glyph in one style. opentype.js's own variation misplaces the parts of glyphs such as " and é. */
export function varyGlyph(
  font: Font,
  gvar: DataView,
  coordinates: readonly number[],
  id: number,
  [advance, bearing]: readonly [number, number],
): VariedGlyph {
  const alone = (x: number, y = 0): Point => ({ x, y, lastPointOfContour: true });
  const vary = (id: number, left = 0): { moved: Point[]; glyph: ReturnType<Font['glyphs']['get']> } => {
    const glyph = font.glyphs.get(id);
    // Reading the path is what makes opentype.js parse the points.
    const own = (glyph.path && glyph.components?.map(({ dx, dy }) => alone(dx, dy))) ?? glyph.points ?? [];
    const phantoms = [alone(left), alone(left + advance), alone(0), alone(0)];
    return { glyph, moved: movePoints(gvar, id, [...own, ...phantoms], coordinates) };
  };
  let parts = 0;
  const pointsOf = ({ glyph, moved }: ReturnType<typeof vary>, depth: number): Point[] => {
    if (!glyph.components) return moved.slice(0, -4);
    parts = (depth && parts) + glyph.components.length;
    if (parts > MAX_PARTS) throw new RangeError('The glyph has too many parts.');
    return glyph.components.flatMap(({ glyphIndex, xScale, scale01, scale10, yScale }, i) =>
      (depth < MAX_NESTING && glyphIndex !== id ? pointsOf(vary(glyphIndex), depth + 1) : []).map(
        (point) => ({
          ...point,
          x: xScale * point.x + scale10 * point.y + moved[i].x,
          y: scale01 * point.x + yScale * point.y + moved[i].y,
        }),
      ),
    );
  };
  const whole = vary(id, (font.glyphs.get(id).xMin ?? 0) - bearing);
  const [left, right] = whole.moved.slice(-4);
  return {
    advance: Math.max(0, Math.round(right.x - left.x)),
    outline: () => trace(pointsOf(whole, 0).map((point) => ({ ...point, x: point.x - left.x }))),
  };
}

/** TrueType leaves out the point on the curve that lies midway between two control points. */
function trace(points: readonly Point[]): PathCommand[] {
  const commands: PathCommand[] = [];
  const endOf = (point: Point, next: Point): number[] => {
    if (point.onCurve) return [point.x, point.y];
    return next.onCurve ? [next.x, next.y] : [(point.x + next.x) / 2, (point.y + next.y) / 2];
  };
  let first = 0;
  points.forEach((last, end) => {
    if (!last.lastPointOfContour) return;
    commands.push({ type: 'M', values: endOf(last, points[first]) });
    for (let i = first; i <= end; i++) {
      const point = points[i];
      const to = endOf(point, points[i < end ? i + 1 : first]);
      commands.push(
        point.onCurve ? { type: 'L', values: to } : { type: 'Q', values: [point.x, point.y, ...to] },
      );
    }
    first = end + 1;
  });
  return commands;
}
