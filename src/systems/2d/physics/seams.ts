// Each shape is solid on all sides, also where a neighbour covers it. A body that lies a hair deep in a floor would
// run into the side of the next shape of that floor.
import { ScratchPoint } from '../../../math/point';
import { edgeCount, lowest, overlapAcross } from './convex';
import type { Mover, Obstacle } from './mover';
import type { Pool } from './pool';

/** Metres within which Rapier counts a contact, and a character feels one. */
export const CONTACT_RANGE = 0.02;
/** Metres by which a shape may stand out from a face and still be flush with it. */
export const FLUSH = 0.002;
/** Cosines within which two normals agree. The solver tilts a flat side a little, but a round one has no tilt. */
const FLAT_AGREEMENT = 0.999;
const ROUND_AGREEMENT = 1 - 1e-6;

/** The face of a piece against which the mover lies. */
export class Support {
  obstacle!: Obstacle;
  readonly normal = new ScratchPoint();
  /** Metres from the origin along the normal. */
  level = NaN;
}

/**
 * Marks as `hidden` each obstacle that is wholly behind a face against which the mover lies, unless it bears the
 * mover too. That face keeps the mover from it. Lists those faces in `supports`.
 */
export function hideSeams(mover: Mover, near: Pool<Obstacle>, supports: Pool<Support>): void {
  supports.clear();
  if (near.length < 2) return;
  // A real face is always nearer than the side that it covers.
  near.sort(isNearer);
  for (let i = 0; i < near.length && near.at(i).gap.distance < CONTACT_RANGE; i++) {
    const obstacle = near.at(i);
    if (obstacle.hidden) continue;
    const support = supports.add();
    if (!findFace(mover, obstacle, support)) {
      supports.length--;
      continue;
    }
    const { normal, level } = support;
    for (let j = i + 1; j < near.length; j++) {
      const other = near.at(j);
      const { convex, frame } = other.piece;
      const height = convex.radius - lowest(convex, -normal.x, -normal.y) - level;
      other.hidden ||= frame === obstacle.piece.frame && height < FLUSH && !bears(mover, other, normal);
    }
  }
}

const isNearer = (a: Obstacle, b: Obstacle): boolean => a.gap.distance < b.gap.distance;

function findFace(mover: Mover, obstacle: Obstacle, out: Support): boolean {
  const { convex } = obstacle.piece;
  const { corners, radius } = convex;
  const { normal, distance } = obstacle.gap;
  for (let edge = 0; !radius && edge < edgeCount(convex); edge++) {
    const from = corners[edge];
    const to = corners[(edge + 1) % corners.length];
    const x = to.y - from.y;
    const y = from.x - to.x;
    const length = Math.sqrt(x * x + y * y) * Math.sign(x * normal.x + y * normal.y);
    out.normal.x = x / length;
    out.normal.y = y / length;
    if (!agrees(mover, normal, out.normal)) continue;
    out.obstacle = obstacle;
    out.level = -lowest(convex, -out.normal.x, -out.normal.y);
    // A long or bent mover may reach behind the face somewhere else.
    return mover.lowest(out.normal) - out.level > distance - CONTACT_RANGE / 2;
  }
  return false;
}

/** Whether the mover lies on the obstacle so clearly that Rapier, in its floats, finds the same normal. */
function bears(mover: Mover, { piece, gap }: Obstacle, normal: ScratchPoint): boolean {
  if (!agrees(mover, gap.normal, normal)) return false;
  const needed = Math.max(-gap.distance, 0) + FLUSH;
  for (let part = 0; part < mover.figure.pieces.length; part++) {
    if (overlapAcross(mover.placed(part), piece.convex, normal) > needed) return true;
  }
  return false;
}

function agrees(mover: Mover, contact: ScratchPoint, face: ScratchPoint): boolean {
  const cosine = contact.x * face.x + contact.y * face.y;
  if (!(cosine > FLAT_AGREEMENT)) return false;
  const { corners, radius } = mover.placed(0);
  if (!radius || cosine > ROUND_AGREEMENT) return true;
  if (corners.length === 1) return false;
  // A capsule's side is flat.
  return (
    Math.abs((corners[1].x - corners[0].x) * contact.x + (corners[1].y - corners[0].y) * contact.y) < 1e-9
  );
}
