import { describe } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import { checkLimit } from '../limits';
import { type Statement, statements, toNumber, wordsOf } from './statements';

/** The faces, lines or points of one group that have one material. */
export interface ObjBatch {
  readonly object: string;
  readonly group: string;
  readonly material: string | undefined;
  readonly mode: Geometry['mode'];
  /** Three numbers for each corner, from 0: its position, UV and normal. */
  readonly corners: number[];
  /** For each element: how many corners it has, its smoothing group or 0, and its line in the file. */
  readonly sizes: number[];
  readonly smoothing: number[];
  readonly lines: number[];
}

export interface ObjFile {
  readonly positions: number[];
  /** By position, where the file has one. */
  readonly colors: number[];
  readonly uvs: number[];
  readonly normals: number[];
  /** Positions that cannot be read, which matters only if something uses them. */
  readonly faults: Map<number, Error>;
  readonly batches: ObjBatch[];
  /** What follows each `mtllib`. */
  readonly libraries: Set<string>;
  hasCurves: boolean;
}

/** For a corner's UV or normal. Any other number outside its list is a fault of the file. */
export const ABSENT = -0x40000000;

const MODES = new Map<string, Geometry['mode']>([
  ['f', 'triangles'],
  ['fo', 'triangles'],
  ['l', 'lines'],
  ['p', 'points'],
]);

export function lineError(line: number, fault: string): Error {
  return new Error(`line ${line} ${fault}. Mend the line, or export the model again.`);
}

export function parseObj(text: string): ObjFile {
  const file: ObjFile = {
    ...{ positions: [], colors: [], uvs: [], normals: [], batches: [] },
    ...{ faults: new Map(), libraries: new Set(), hasCurves: false },
  };
  const batches = new Map<string, ObjBatch>();
  const state = { object: '', group: '', material: undefined as string | undefined };
  let batch: ObjBatch | undefined;
  let smoothing = 0;

  const batchFor = (mode: Geometry['mode']): ObjBatch => {
    const key = JSON.stringify([state, mode]);
    if (!batches.has(key)) {
      checkLimit('nodes', batches.size + 1);
      batches.set(key, { ...state, mode, corners: [], sizes: [], smoothing: [], lines: [] });
    }
    return batches.get(key)!;
  };
  const change = (values: Partial<typeof state>): void => {
    Object.assign(state, values);
    batch = undefined;
  };

  for (const statement of statements(text)) {
    const { keyword, rest } = statement;
    const mode = MODES.get(keyword);
    if (mode) {
      if (batch?.mode !== mode) batch = batchFor(mode);
      addElement(file, batch, statement, smoothing);
    } else if (keyword === 'v') addVertex(file, statement);
    else if (keyword === 'vt') {
      const [u, v = '0'] = wordsOf(rest);
      file.uvs.push(toNumber(u), toNumber(v));
    } else if (keyword === 'vn') {
      const [x, y, z] = wordsOf(rest);
      file.normals.push(toNumber(x), toNumber(y), toNumber(z));
    } else if (keyword === 's') {
      const [name = ''] = wordsOf(rest);
      smoothing = /^on$/i.test(name) ? 1 : Number(name) || 0;
    } else if (keyword === 'o') change({ object: rest, group: '' });
    else if (keyword === 'g') change({ group: rest });
    else if (keyword === 'usemtl') change({ material: rest });
    else if (keyword === 'mtllib' && rest) file.libraries.add(rest);
    else if (keyword === 'surf' || keyword === 'curv') file.hasCurves = true;
  }

  // Scanners write a cloud of points as vertices alone.
  if (!batches.size && !file.hasCurves && file.positions.length) {
    const { corners, sizes, lines } = batchFor('points');
    const count = file.positions.length / 3;
    for (let i = 0; i < count; i++) corners.push(i, ABSENT, file.normals.length === count * 3 ? i : ABSENT);
    sizes.push(count);
    lines.push(0);
  }
  for (const each of batches.values()) if (each.sizes.length) file.batches.push(each);
  return file;
}

function addVertex({ positions, colors, faults }: ObjFile, { rest, line }: Statement): void {
  const words = wordsOf(rest);
  const at = positions.length;
  positions.push(toNumber(words[0]), toNumber(words[1]), toNumber(words[2]));
  if (Number.isNaN(positions[at] + positions[at + 1] + positions[at + 2])) {
    // Past a few, the first stands for the rest.
    if (faults.size < 100)
      faults.set(at / 3, lineError(line, `has the vertex ${describe(rest)}, which is not three numbers`));
  }
  if (words.length < 6) return;
  while (colors.length < at) colors.push(NaN);
  colors.push(toNumber(words[3]), toNumber(words[4]), toNumber(words[5]));
}

function addElement(file: ObjFile, batch: ObjBatch, { rest, line }: Statement, smoothing: number): void {
  const words = wordsOf(rest);
  if (batch.mode === 'triangles') checkLimit('corners in one face', words.length);
  // Such leftovers of welding have nothing to show.
  if (words.length < { triangles: 3, lines: 2, points: 1 }[batch.mode]) return;
  const counts = [file.positions.length / 3, file.uvs.length / 2, file.normals.length / 3];
  for (const word of words) {
    const numbers = word.split('/');
    for (let i = 0; i < 3; i++) {
      const index = Number(numbers[i] ?? 0);
      if (!Number.isInteger(index) || numbers.length > 3 || (!i && (!index || index < -counts[0])))
        throw lineError(
          line,
          `has the corner ${describe(word)}, which names no vertex: they count from 1, or back from -1`,
        );
      batch.corners.push(index > 0 ? index - 1 : index < 0 ? counts[i] + index : ABSENT);
    }
  }
  batch.sizes.push(words.length);
  batch.smoothing.push(smoothing);
  batch.lines.push(line);
}
