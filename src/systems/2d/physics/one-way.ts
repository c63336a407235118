import { ScratchPoint } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import { pairKey } from '../../physics/handle-maps';
import { Bounds } from './bounds';
import { Gap, convexOf, gapBetween } from './convex';
import type { Engine } from './engine';
import type { Mover, Obstacle } from './mover';
import type { Pool } from './pool';
import { surfaceKey } from './surfaces';
import type { Piece, Surroundings } from './surroundings';

/** Metres that a body may have sunk into a platform and still count as on top of it. */
const SINKING = 0.05;
/** The cosine of the steepest side that counts as a top. */
export const LEAST_UPWARD = 0.5;
/** Metres by which a body is raised for its sweep, since at rest it lies a little inside its floor. */
const LIFT = 0.01;
/** Metres inside a neighbour at which it is looked for. */
const INSET = 0.005;

const direction = new ScratchPoint();
const velocity = new ScratchPoint();
const trial = new Gap();
const first = new Gap();
const top = new Bounds();
const probe = convexOf([{ x: 0, y: 0 }], 0);

/** Whether a one-way shape holds a dynamic body in this step. `nearest` is its nearest piece in `near`. */
export function holds(
  engine: Engine,
  mover: Mover,
  near: Pool<Obstacle>,
  nearest: Obstacle,
  dt: number,
): boolean {
  const { entity, body } = nearest.piece;
  if (engine.handles.contacts.has(pairKey(mover.entity, entity))) return true;
  engine.parentOf(mover.entity)!.linvel(direction);
  if (body) body.linvel(velocity);
  const dx = (direction.x - (body ? velocity.x : 0)) * dt;
  const dy = (direction.y - (body ? velocity.y : 0)) * dt;
  const length = hypot(dx, dy);
  direction.x = dx / length;
  direction.y = dy / length;

  // Where it will arrive decides, if it arrives in this step.
  let met: Piece | undefined;
  first.distance = length;
  mover.at.y += LIFT;
  for (let i = 0; length && i < near.length; i++) {
    const { piece } = near.at(i);
    if (piece.entity !== entity || !mover.sweepTo(piece, direction, trial)) continue;
    if (!(trial.distance > 0 && trial.distance < first.distance)) continue;
    met = piece;
    first.copy(trial);
  }
  mover.at.y -= LIFT;
  if (met) return first.normal.y > LEAST_UPWARD && !mover.isCovered(met, direction.x * first.distance);
  const { normal, distance } = nearest.gap;
  return (
    normal.y > LEAST_UPWARD && distance > -SINKING + Math.min(dy, 0) && !mover.isCovered(nearest.piece, 0)
  );
}

/** Whether more of the same surface lies on a piece's top, from one x to another. That is then no ledge. */
export function isTopCovered(
  engine: Engine,
  around: Surroundings,
  piece: Piece,
  left: number,
  right: number,
): boolean {
  top.clear().includeShape(piece.convex);
  const corner = probe.corners[0];
  corner.y = top.top + INSET;
  corner.x = Math.min(Math.max(left, top.left) + INSET, top.right - INSET);
  if (!holdsProbe(engine, around, piece)) return false;
  corner.x = Math.max(Math.min(right, top.right) - INSET, top.left + INSET);
  return holdsProbe(engine, around, piece);
}

function holdsProbe(engine: Engine, around: Surroundings, { entity }: Piece): boolean {
  for (let i = 0; i < around.length; i++) {
    const other = around.at(i);
    if (!other.oneWay || other.entity === entity) continue;
    gapBetween(probe, other.convex, trial);
    const surface = trial.distance <= 0 && surfaceKey(engine, entity);
    if (surface && surface === surfaceKey(engine, other.entity)) return true;
  }
  return false;
}
