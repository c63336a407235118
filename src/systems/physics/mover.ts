import type { Collider } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../ecs/entity';
import { hypot } from '../../math/scalar';
import { type Convex, Gap, Point, Square, gapBetween, isNear, sweep } from './convex';
import type { Engine } from './engine';
import { type Figure, figureAt } from './geometry';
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

  copy({ piece, gap, fraction }: Obstacle): this {
    this.piece = piece;
    this.gap.copy(gap);
    this.fraction = fraction;
    return this;
  }
}

/**
 * Moves a character's shape among the others in straight lines, in metres. One serves all characters in turn,
 * and each method's result holds until its next call.
 */
export class Mover {
  private readonly placement = new Placement();
  readonly at = this.placement.at;
  collider!: Collider;
  figure!: Figure;
  /** The cosine of the steepest ground. */
  leastUpward = NaN;
  /** A shape that is not in the way for now. */
  ignored: Entity | null = null;
  passesOneWay = false;
  private readonly surroundings: Surroundings;
  private readonly placer = new Placer();
  private readonly area = new Square();
  private readonly direction = new Point();
  private readonly trial = new Gap();
  private readonly least = new Gap();
  private readonly hit = new Obstacle();
  private readonly nearby = new Pool(() => new Obstacle());

  constructor(private readonly engine: Engine) {
    this.surroundings = new Surroundings(engine);
  }

  begin(character: Entity): void {
    this.collider = this.engine.colliderOf(character)!;
    this.figure = figureAt(this.engine, character);
    this.placement.read(this.collider);
    this.surroundings.begin(character);
    this.ignored = null;
    this.passesOneWay = false;
  }

  /** Goes as far as it can. */
  advance(dx: number, dy: number): Obstacle | null {
    const hit = this.cast(dx, dy);
    const fraction = hit ? (hit.fraction = Math.max(hit.fraction, 0)) : 1;
    this.at.x += dx * fraction;
    this.at.y += dy * fraction;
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
      const own = this.placed(part);
      for (let i = 0; i < surroundings.length; i++) {
        const piece = surroundings.at(i);
        if (!this.mayMeet(piece) || !sweep(own, direction, piece.convex, gap)) continue;
        if (gap.distance > length + 4 * SKIN) continue;
        if (piece.oneWay && (!gap.distance || gap.normal.y < this.leastUpward)) continue;
        const closing = -(direction.x * gap.normal.x + direction.y * gap.normal.y);
        const fraction = (gap.distance - SKIN / closing) / length;
        if (closing < GRAZING || fraction >= 1 || (isHit && hit.gap.distance <= gap.distance)) continue;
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

  /** One of its own pieces, where that is now. */
  private placed(part: number): Convex {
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
