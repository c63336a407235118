import type { Collider } from '@dimforge/rapier2d-deterministic-compat';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { ScratchPoint } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import { Bounds } from './bounds';
import { type Convex, Gap, Square, gapBetween, isNear, lowest, sweep } from './convex';
import type { Engine } from './engine';
import { type Figure, figureAt } from './geometry';
import { isTopCovered } from './one-way';
import { Placement, Placer } from './placing';
import { Pool } from './pool';
import { type Piece, Surroundings } from './surroundings';

/** Metres that a character keeps from everything, so that it glides over the seams between shapes. */
export const SKIN = 0.01;
/** The cosine below which a path counts as parallel to a surface. */
const GRAZING = 1e-4;

export class Obstacle {
  piece!: Piece;
  readonly gap = new Gap();
  /** The share of the way that was free. From `cast`, it is below 0 if the gap is already under `SKIN`. */
  fraction = NaN;
  /** Whether it is near, but out of the mover's reach or no obstacle to it. */
  hidden = false;

  copy({ piece, gap, fraction }: Obstacle): this {
    this.piece = piece;
    this.gap.copy(gap);
    this.fraction = fraction;
    return this;
  }
}

/**
 * Moves one shape among the others in straight lines, in metres. One serves all characters or bodies in turn,
 * and each method's result holds until its next call.
 */
export class Mover {
  private readonly placement = new Placement();
  readonly at = this.placement.at;
  entity = NO_ENTITY;
  collider!: Collider;
  figure!: Figure;
  /** The cosine of the steepest ground. */
  leastUpward = NaN;
  /** A shape that is not in the way for now. */
  ignored: Entity | null = null;
  passesOneWay = false;
  /** Whether it stands. It then stays on a one-way floor that runs on under more of the same. */
  stands = false;
  /** The places that it has moved to since `begin`. */
  readonly trail = new Pool(() => new ScratchPoint());
  private readonly bounds = new Bounds();
  private readonly surroundings: Surroundings;
  private readonly placer = new Placer();
  private readonly area = new Square();
  private readonly direction = new ScratchPoint();
  private readonly trial = new Gap();
  private readonly least = new Gap();
  private readonly hit = new Obstacle();
  private readonly nearby = new Pool(() => new Obstacle());

  constructor(
    private readonly engine: Engine,
    accepts: (shape: Entity) => boolean = () => true,
  ) {
    this.surroundings = new Surroundings(engine, accepts);
  }

  begin(entity: Entity): void {
    this.entity = entity;
    this.collider = this.engine.colliderOf(entity)!;
    this.figure = figureAt(this.engine, entity);
    this.placement.read(this.collider);
    this.surroundings.begin(entity);
    this.trail.clear();
    this.stands = false;
    this.ignored = null;
    this.passesOneWay = false;
  }

  /** Goes as far as it can. */
  advance(dx: number, dy: number): Obstacle | null {
    const hit = this.cast(dx, dy);
    const fraction = hit ? (hit.fraction = Math.max(hit.fraction, 0)) : 1;
    this.at.x += dx * fraction;
    this.at.y += dy * fraction;
    this.trail.add().copy(this.at);
    return hit;
  }

  cast(dx: number, dy: number): Obstacle | null {
    const { surroundings, direction, trial: gap, hit } = this;
    const length = hypot(dx, dy);
    if (length < 1e-7) return null;
    direction.x = dx / length;
    direction.y = dy / length;
    this.lookAround(length + SKIN);
    let isHit = false;
    for (let part = 0; part < this.figure.pieces.length; part++) {
      for (let i = 0; i < surroundings.length; i++) {
        const piece = surroundings.at(i);
        if (!this.mayMeet(piece) || !sweep(this.placed(part), direction, piece.convex, gap)) continue;
        if (gap.distance > length + 4 * SKIN) continue;
        if (piece.oneWay && (!gap.distance || gap.normal.y < this.leastUpward)) continue;
        const closing = -(direction.x * gap.normal.x + direction.y * gap.normal.y);
        const fraction = (gap.distance - SKIN / closing) / length;
        if (closing < GRAZING || fraction >= 1 || (isHit && hit.gap.distance <= gap.distance)) continue;
        if (piece.oneWay && this.isCovered(piece, direction.x * gap.distance)) continue;
        isHit = true;
        hit.piece = piece;
        hit.gap.copy(gap);
        hit.fraction = fraction;
      }
    }
    return isHit ? hit : null;
  }

  near(distance: number): Pool<Obstacle> {
    const { surroundings, nearby } = this;
    this.lookAround(distance);
    nearby.clear();
    for (let i = 0; i < surroundings.length; i++) {
      const piece = surroundings.at(i);
      if (!this.mayMeet(piece)) continue;
      const gap = this.gapTo(piece);
      if (!(gap.distance < distance)) continue;
      const obstacle = nearby.add();
      obstacle.piece = piece;
      obstacle.gap.copy(gap);
      obstacle.hidden = false;
    }
    return nearby;
  }

  gapTo({ convex }: Piece): Gap {
    const { trial, least } = this;
    for (let part = 0; part < this.figure.pieces.length; part++) {
      gapBetween(this.placed(part), convex, trial);
      if (!part || trial.distance < least.distance) least.copy(trial);
    }
    return least;
  }

  /** The gap if it were moved by so much. */
  gapAfter(shift: ScratchPoint, piece: Piece): Gap {
    const { x, y } = this.at;
    this.at.x += shift.x;
    this.at.y += shift.y;
    const gap = this.gapTo(piece);
    this.at.x = x;
    this.at.y = y;
    return gap;
  }

  /** Whether it would meet a piece along a unit direction. If so, `out` has how far it can go first. */
  sweepTo({ convex }: Piece, direction: ScratchPoint, out: Gap): boolean {
    const { trial } = this;
    out.distance = Infinity;
    for (let part = 0; part < this.figure.pieces.length; part++) {
      if (sweep(this.placed(part), direction, convex, trial) && trial.distance < out.distance)
        out.copy(trial);
    }
    return out.distance < Infinity;
  }

  /** The least that it reaches along a unit direction. */
  lowest({ x, y }: ScratchPoint): number {
    let least = Infinity;
    for (let part = 0; part < this.figure.pieces.length; part++) {
      const own = this.placed(part);
      least = Math.min(least, lowest(own, x, y) - own.radius);
    }
    return least;
  }

  /** Whether a one-way piece is no ledge where the mover would be above it, `dx` further on. */
  isCovered(piece: Piece, dx: number): boolean {
    if (this.stands) return false;
    const bounds = this.bounds.clear();
    for (let part = 0; part < this.figure.pieces.length; part++) bounds.includeShape(this.placed(part));
    return isTopCovered(this.engine, this.surroundings, piece, bounds.left + dx, bounds.right + dx);
  }

  /** One of its own pieces, where that is now. */
  placed(part: number): Convex {
    this.placer.clear();
    return this.placer.place(this.figure.pieces[part], this.placement);
  }

  private lookAround(distance: number): void {
    this.area.middle.copy(this.at);
    this.area.reach = this.figure.extent + distance;
    this.surroundings.cover(this.area);
  }

  private mayMeet({ entity, oneWay, convex }: Piece): boolean {
    return entity !== this.ignored && !(oneWay && this.passesOneWay) && isNear(convex, this.area);
  }
}
