import type * as Rapier from '@dimforge/rapier3d-deterministic-compat';
import { vec3 } from 'gl-matrix';
import type { Values } from '../../../ecs/schema';
import { usageError } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import type { BodyShape3D } from './components';
import { hasArea, recentre, recognise, thicken } from './fitting';
import { heightFieldGeometry } from './height-field';
import type { Triangles } from './mesh-sources';

type ShapeValues = Values<NonNullable<(typeof BodyShape3D)['schema']>>;
type Kind = Exclude<ShapeValues['shape'], 'auto'>;

/** The fields of a `BodyShape3D` that give its form. */
export type Form = Partial<
  Pick<ShapeValues, 'shape' | 'width' | 'height' | 'depth' | 'radius' | 'points' | 'heights'>
>;

/** A shape at its size in the world, about its own middle. */
export interface Figure {
  readonly kind: Kind;
  /** From its entity, along that entity's axes. */
  readonly center: Vec3;
  /** Half the size of the box around it. */
  readonly half: Vec3;
  /** Of a mesh or a height field. A hull has only positions. */
  readonly triangles?: Triangles;
  /** Of a height field: its rows as scaled, from its middle. */
  readonly heights?: number[][];
  /** What characters walk on, once one has come near. */
  surface?: Geometry;
}

/** Metres. Rapier gives a thinner solid no mass, and finds no contacts with it. */
const THINNEST = 0.0005;
/** Metres of thickness that a flat hull is given on each side, so that it does not sink through floors. */
const FLAT_HULL = 0.005;

/** What a form's sizes describe, or undefined if it has none and so is to be fitted to meshes. */
function kindOf({ shape = 'auto', width, height, depth, radius, points, heights }: Form): Kind | undefined {
  if (shape === 'mesh') return undefined;
  if (shape === 'heightField' || (shape === 'auto' && heights?.length)) return 'heightField';
  if (shape === 'hull' || (shape === 'auto' && points?.length)) return points?.length ? 'hull' : undefined;
  if (!(width || height || depth || radius)) return undefined;
  if (shape !== 'auto') return shape;
  return width || depth || !radius ? 'box' : height ? 'capsule' : 'sphere';
}

/** The figure of a form that has sizes, or else undefined. `owner` begins an error's sentence. */
export function sizedFigure(form: Form, scale: Readonly<Vec3>, owner: string): Figure | undefined {
  const kind = kindOf(form);
  const { width = 0, height = 0, depth = 0, radius = 0, points = [], heights = [] } = form;
  const need = (isGiven: unknown, what: string): void => {
    if (!isGiven) throw usageError(`${owner} is a ${kind}, which needs ${what}.`);
  };
  if (!kind) return undefined;
  if (kind === 'hull') {
    need(points.length >= 4, 'at least four `points`');
    const positions = points.flatMap((point) => point.map((value, axis) => value * scale[axis]));
    return fittedFigure('hull', { positions, indices: [] }, true);
  }
  if (kind === 'heightField') {
    need(heights.length && width > 0 && depth > 0, '`heights`, and a `width` and a `depth` above 0');
    return fieldFigure(heights, width, depth, scale);
  }
  if (kind === 'box')
    need(width > 0 && height > 0 && depth > 0, 'a `width`, a `height` and a `depth` above 0');
  else if (kind === 'sphere') need(radius > 0, 'a `radius` above 0');
  else need(radius > 0 && height > 0, 'a `radius` and a `height` above 0');
  const size =
    kind === 'box'
      ? [width, height, depth]
      : [2 * radius, kind === 'sphere' ? 2 * radius : height, 2 * radius];
  return solidFigure(kind, [0, 0, 0], size.map((side, axis) => Math.abs(side * scale[axis]) / 2) as Vec3);
}

/** The figure around some triangles. `auto` is a box or a sphere if they make one, and else a hull or a mesh. */
export function fittedFigure(shape: Kind | 'auto', triangles: Triangles, mustBeConvex: boolean): Figure {
  const { center, half } = recentre(triangles.positions);
  const kind = shape === 'auto' ? (recognise(triangles, half) ?? (mustBeConvex ? 'hull' : 'mesh')) : shape;
  const isHull = kind === 'hull' && Math.min(...half) >= THINNEST;
  if (isHull)
    return {
      kind,
      center,
      half,
      triangles: { positions: thicken(triangles.positions, FLAT_HULL), indices: [] },
    };
  if (kind === 'mesh' && hasArea(triangles)) return { kind, center, half, triangles };
  // What is squashed flat, or to nothing, becomes a thin box.
  return solidFigure(kind === 'hull' || kind === 'mesh' ? 'box' : kind, center, half);
}

/** What is round stays round, at the largest of its sizes. */
export function solidFigure(kind: Kind, center: Vec3, size: Readonly<Vec3>): Figure {
  const half = size.map((part) => Math.max(part, THINNEST)) as Vec3;
  if (kind === 'sphere') half.fill(Math.max(...half));
  else if (kind !== 'box') half[0] = half[2] = Math.max(half[0], half[2]);
  if (kind === 'capsule') half[1] = Math.max(half[1], half[0]);
  return { kind, center, half };
}

function fieldFigure(rows: number[][], width: number, depth: number, scale: Readonly<Vec3>): Figure {
  const { positions, indices } = heightFieldGeometry({ heights: rows, width, depth }) as Triangles;
  const triangles = { positions: positions.map((value, i) => value * scale[i % 3]), indices };
  if (!scale.every((part) => part > 0)) {
    // Rapier's height field cannot be mirrored.
    if (scale[0] * scale[1] * scale[2] < 0) indices.reverse();
    return fittedFigure('mesh', triangles, false);
  }
  const { center, half } = recentre(triangles.positions);
  const heights = rows.map((row) => row.map((height) => height * scale[1] - center[1]));
  return { kind: 'heightField', center, half, triangles, heights };
}

export function toRapier(rapier: typeof Rapier, { kind, half, triangles, heights }: Figure): Rapier.Shape {
  switch (kind) {
    case 'box':
      return new rapier.Cuboid(...half);
    case 'sphere':
      return new rapier.Ball(half[0]);
    case 'capsule':
      return new rapier.Capsule(half[1] - half[0], half[0]);
    case 'cylinder':
      return new rapier.Cylinder(half[1], half[0]);
    case 'hull':
      return new rapier.ConvexPolyhedron(new Float32Array(triangles!.positions));
    case 'mesh': {
      // Without the first of these, what slides or rolls bumps on the edges between triangles.
      const { FIX_INTERNAL_EDGES, DELETE_DEGENERATE_TRIANGLES } = rapier.TriMeshFlags;
      const flags = FIX_INTERNAL_EDGES | DELETE_DEGENERATE_TRIANGLES;
      return new rapier.TriMesh(
        new Float32Array(triangles!.positions),
        new Uint32Array(triangles!.indices),
        flags,
      );
    }
    case 'heightField': {
      const rows = heights!;
      const byColumn = new Float32Array(rows[0].flatMap((_, column) => rows.map((row) => row[column])));
      const [x, , z] = vec3.scale([0, 0, 0], half, 2);
      const flags = rapier.HeightFieldFlags.FIX_INTERNAL_EDGES;
      return new rapier.Heightfield(rows.length - 1, rows[0].length - 1, byColumn, { x, y: 1, z }, flags);
    }
  }
}
