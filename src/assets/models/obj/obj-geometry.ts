import { vec3 } from 'gl-matrix';
import type { Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import { clamp } from '../../../math/scalar';
import { buildGeometry } from '../../geometry';
import { ABSENT, type ObjBatch, type ObjFile, lineError } from './parse-obj';
import { areaVector, triangulate } from './polygons';

/** How many vertices at one position are searched for an equal. Past that, a copy is cheaper than the search. */
const SEARCH_DEPTH = 8;

/** Turns a file's corners, which index three lists, into vertices with one index. */
export class ObjGeometries {
  /** Whether anything built so far can be seen. */
  hasExtent = false;
  /** Faces' normals that the file leaves out are added here, after its own. */
  private readonly normals: number[];
  /** By smoothing group, then by position: the number of the normal that its faces share. */
  private readonly smoothed = new Map<number, Map<number, number>>();
  /** By position: the last vertex made of it in the present batch, or -1. */
  private readonly latest: Int32Array;
  private readonly colorScale: number;

  constructor(
    private readonly file: ObjFile,
    private readonly warn: (message: string) => void,
  ) {
    this.normals = file.normals.slice();
    this.latest = new Int32Array(file.positions.length / 3).fill(-1);
    this.colorScale = file.colors.some((value) => value >= 2) ? 255 : 1;
    // A smoothing group reaches across materials, so all its faces come before any geometry.
    for (const batch of file.batches) {
      this.check(batch);
      if (batch.mode === 'triangles') this.addNormals(batch);
    }
  }

  build(batch: ObjBatch): Geometry {
    const { corners, mode } = batch;
    const { latest } = this;
    const sources: number[] = [];
    const earlier: number[] = [];
    const indices: number[] = [];
    const add = (at: number): void => {
      let vertex = latest[corners[at]];
      for (let depth = 0; vertex >= 0 && depth < SEARCH_DEPTH; depth++, vertex = earlier[vertex]) {
        const other = sources[vertex];
        if (corners[other + 1] === corners[at + 1] && corners[other + 2] === corners[at + 2])
          return void indices.push(vertex);
      }
      earlier.push(latest[corners[at]]);
      indices.push((latest[corners[at]] = sources.push(at) - 1));
    };
    eachElement(batch, (start, vertices) => {
      for (const place of this.order(batch, start, vertices)) add(start + place * 3);
    });
    for (const at of sources) latest[corners[at]] = -1;

    const gather = (
      list: readonly number[],
      slot: number,
      size: number,
      fix: (value: number, part: number) => number,
    ): Float32Array => {
      const values = new Float32Array(sources.length * size);
      for (let vertex = 0; vertex < sources.length; vertex++) {
        const index = corners[sources[vertex] + slot];
        for (let i = 0; i < size; i++)
          values[vertex * size + i] = fix(index < 0 ? NaN : list[index * size + i], i);
      }
      return values;
    };
    const { positions, uvs, colors } = this.file;
    const hasUvs = sources.some((at) => corners[at + 1] !== ABSENT);
    const hasNormals = sources.every((at) => corners[at + 2] !== ABSENT);
    const hasColors = sources.some((at) => colors[corners[at] * 3] >= 0);
    const normals = hasNormals ? gather(this.normals, 2, 3, (value) => value) : undefined;
    for (let at = 0; normals && at < normals.length; at += 3) {
      const length = Math.sqrt(
        normals[at] * normals[at] + normals[at + 1] * normals[at + 1] + normals[at + 2] * normals[at + 2],
      );
      for (let i = 0; i < 3; i++)
        normals[at + i] = length > 0 && length < Infinity ? normals[at + i] / length : i % 2;
    }
    return buildGeometry({
      mode,
      indices,
      positions: gather(positions, 0, 3, (value) => value),
      normals,
      // OBJ counts from the image's bottom.
      uvs: hasUvs ? gather(uvs, 1, 2, (value, part) => (part ? 1 - (value || 0) : value || 0)) : undefined,
      colors: hasColors
        ? gather(colors, 0, 3, (value) => (value > -Infinity ? clamp(value / this.colorScale, 0, 1) : 1))
        : undefined,
    });
  }

  /** The places in an element of the corners of its triangles, segments or points. */
  private order({ mode, corners }: ObjBatch, start: number, vertices: number[]): readonly number[] {
    this.hasExtent ||= mode !== 'triangles';
    if (mode === 'points') return [...vertices.keys()];
    if (mode === 'lines') return vertices.flatMap((_, place) => (place ? [place - 1, place] : []));
    const facing = areaVector(this.file.positions, vertices);
    this.hasExtent ||= facing.some(Boolean);
    const places = triangulate(this.file.positions, vertices, facing);
    // A mirrored export winds its faces against their normals, and would be lit from behind.
    const isReversed = vertices.every((_, place) => {
      const at = corners[start + place * 3 + 2] * 3;
      const { normals } = this.file;
      return (
        at >= 0 && normals[at] * facing[0] + normals[at + 1] * facing[1] + normals[at + 2] * facing[2] < 0
      );
    });
    return isReversed ? [...places].reverse() : places;
  }

  /** Refuses a corner without a position, and makes a UV or normal that is no use absent. */
  private check(batch: ObjBatch): void {
    const { positions, uvs, normals, faults } = this.file;
    const { corners, lines } = batch;
    eachElement(batch, (start, vertices, element) => {
      vertices.forEach((vertex, place) => {
        if (vertex * 3 >= positions.length)
          throw lineError(
            lines[element],
            `uses vertex ${vertex + 1}, but the file has ${positions.length / 3}`,
          );
        if (Number.isNaN(positions[vertex * 3] + positions[vertex * 3 + 1] + positions[vertex * 3 + 2]))
          throw faults.get(vertex) ?? faults.values().next().value;
        const at = start + place * 3;
        const [uv, normal] = [corners[at + 1] * 2, corners[at + 2] * 3];
        if (corners[at + 1] !== ABSENT && Number.isNaN(uvs[uv] + uvs[uv + 1])) {
          this.warn('Some of its faces name texture coordinates that are missing or not numbers.');
          corners[at + 1] = ABSENT;
        }
        if (
          corners[at + 2] !== ABSENT &&
          !(Math.abs(normals[normal]) + Math.abs(normals[normal + 1]) + Math.abs(normals[normal + 2]) > 0)
        ) {
          this.warn(
            'Some of its faces name normals that are missing or have no direction, so those are computed.',
          );
          corners[at + 2] = ABSENT;
        }
      });
    });
  }

  private addNormals(batch: ObjBatch): void {
    const { corners, smoothing } = batch;
    const { normals } = this;
    // The renderer shades flat faces without normals, which lets them share vertices.
    if (!smoothing.some(Boolean) && corners.every((index, i) => i % 3 < 2 || index === ABSENT)) return;
    eachElement(batch, (start, vertices, element) => {
      const group = smoothing[element];
      if (group && !this.smoothed.has(group)) this.smoothed.set(group, new Map());
      const shared = this.smoothed.get(group);
      let area: Vec3 | undefined;
      let flat: number | undefined;
      vertices.forEach((vertex, place) => {
        const at = start + place * 3 + 2;
        if (corners[at] !== ABSENT) return;
        area ??= areaVector(this.file.positions, vertices);
        if (!shared) {
          corners[at] = flat ??= normals.push(...(vec3.normalize(area, area) as Vec3)) / 3 - 1;
          return;
        }
        if (!shared.has(vertex)) shared.set(vertex, normals.push(0, 0, 0) / 3 - 1);
        corners[at] = shared.get(vertex)!;
        for (let axis = 0; axis < 3; axis++) normals[corners[at] * 3 + axis] += area[axis];
      });
    });
  }
}

/** Gives where each element starts in `corners`, and its corners' positions. */
function eachElement(
  { corners, sizes }: ObjBatch,
  visit: (start: number, vertices: number[], element: number) => void,
): void {
  let start = 0;
  sizes.forEach((size, element) => {
    const vertices: number[] = [];
    for (let i = 0; i < size; i++) vertices.push(corners[start + i * 3]);
    visit(start, vertices, element);
    start += size * 3;
  });
}
