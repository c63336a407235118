import type { Collider, Vector } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../ecs/entity';
import { hypot } from '../../math/scalar';
import { cos, sin } from '../../math/trigonometry';
import { BodyShape } from './components';
import { type Convex, type Gap, gapBetween, isNear, placed, sweep } from './convex';
import type { Engine } from './engine';
import { type Figure, figureAt } from './geometry';

/** Metres that a character keeps from everything, so that it glides over the seams between shapes. */
export const SKIN = 0.01;
/** The cosine below which a path counts as parallel to a surface. */
const GRAZING = 1e-4;
/** Metres around a move in which obstacles are gathered, so that one search mostly serves a whole tick. */
const SPARE = 0.3;

/** One convex piece of a solid shape, where it is in the world. */
interface Piece {
  readonly entity: Entity;
  readonly collider: Collider;
  readonly convex: Convex;
  readonly oneWay: boolean;
}

export type Obstacle = Piece & Gap;

export interface Hit extends Obstacle {
  /** The share of the way that was free. From `cast`, it is below 0 if the gap is already under `SKIN`. */
  readonly fraction: number;
}

/** Moves a character's shape among the others in straight lines, in metres. */
export class Mover {
  readonly at: Vector;
  readonly collider: Collider;
  readonly figure: Figure;
  /** A shape that is not in the way for now. */
  ignored: Entity | null = null;
  passesOneWay = false;
  private readonly turn: [cosine: number, sine: number];
  private pieces: Piece[] = [];
  private gathered = { x: 0, y: 0, reach: -1 };

  /** `leastUpward` is the cosine of the steepest ground. */
  constructor(
    private readonly engine: Engine,
    private readonly entity: Entity,
    readonly leastUpward: number,
  ) {
    this.collider = engine.colliderOf(entity)!;
    this.figure = figureAt(engine, entity);
    this.at = this.collider.translation();
    this.turn = [cos(this.collider.rotation()), sin(this.collider.rotation())];
  }

  /** Goes as far as it can. */
  advance(dx: number, dy: number): Hit | null {
    const hit = this.cast(dx, dy);
    const fraction = Math.max(hit?.fraction ?? 1, 0);
    this.at.x += dx * fraction;
    this.at.y += dy * fraction;
    return hit && { ...hit, fraction };
  }

  cast(dx: number, dy: number): Hit | null {
    const length = hypot(dx, dy);
    if (length < 1e-7) return null;
    const direction = { x: dx / length, y: dy / length };
    const pieces = this.within(length + SKIN);
    let first: Hit | null = null;
    for (const own of this.shapes()) {
      for (const piece of pieces) {
        const gap = sweep(own, direction, piece.convex);
        if (!gap || gap.distance > length + 4 * SKIN) continue;
        if (piece.oneWay && (!gap.distance || gap.normal.y < this.leastUpward)) continue;
        const closing = -(direction.x * gap.normal.x + direction.y * gap.normal.y);
        const fraction = (gap.distance - SKIN / closing) / length;
        if (closing < GRAZING || fraction >= 1 || (first && first.distance <= gap.distance)) continue;
        first = { ...piece, ...gap, fraction };
      }
    }
    return first;
  }

  near(distance: number): Obstacle[] {
    return this.within(distance)
      .map((piece) => ({ ...piece, ...this.gapTo(piece) }))
      .filter((obstacle) => obstacle.distance < distance);
  }

  gapTo({ convex }: Piece): ReturnType<typeof gapBetween> {
    return this.shapes()
      .map((own) => gapBetween(own, convex))
      .reduce((least, gap) => (gap.distance < least.distance ? gap : least));
  }

  private shapes(): Convex[] {
    return this.figure.pieces.map((piece) => placed(piece, this.at, ...this.turn));
  }

  private within(distance: number): Piece[] {
    const { at, gathered } = this;
    const reach = this.figure.extent + distance;
    if (hypot(at.x - gathered.x, at.y - gathered.y) + reach > gathered.reach) this.gather(reach + SPARE);
    return this.pieces.filter(
      ({ entity, oneWay, convex }) =>
        entity !== this.ignored && !(oneWay && this.passesOneWay) && isNear(convex, at, reach),
    );
  }

  private gather(reach: number): void {
    const { engine, at, entity: own } = this;
    const { sensor, layer, hits, oneWay } = engine.world.columns(BodyShape);
    const found: Entity[] = [];
    engine.space.collidersWithAabbIntersectingAabb(at, { x: reach, y: reach }, ({ handle }) => {
      const other = engine.owners.get(handle);
      if (!other || sensor[other] || engine.books.shapes.get(other)!.body === own) return true;
      if ((hits[own] >> layer[other]) & (hits[other] >> layer[own]) & 1) found.push(other);
      return true;
    });
    this.gathered = { x: at.x, y: at.y, reach };
    this.pieces = found
      .sort((a, b) => a - b)
      .flatMap((entity) => {
        const collider = engine.colliderOf(entity)!;
        const origin = collider.translation();
        const [cosine, sine] = [cos(collider.rotation()), sin(collider.rotation())];
        const [x, y] = [at.x - origin.x, at.y - origin.y];
        const local = { x: x * cosine + y * sine, y: y * cosine - x * sine };
        return figureAt(engine, entity)
          .pieces.filter((piece) => isNear(piece, local, reach))
          .map((piece) => ({
            entity,
            collider,
            convex: placed(piece, origin, cosine, sine),
            oneWay: !!oneWay[entity],
          }));
      });
  }
}
