import type { Collider, RigidBody } from '@dimforge/rapier2d-deterministic-compat';
import { type Entity, NO_ENTITY } from '../../ecs/entity';
import { hypot } from '../../math/scalar';
import { BodyShape } from './components';
import { type Convex, Point, Square, isNear } from './convex';
import type { Engine } from './engine';
import { figureAt } from './geometry';
import { Placement, Placer } from './placing';
import { Pool } from './pool';

/** Metres around a move in which obstacles are gathered, so that one search mostly serves a whole tick. */
const SPARE = 0.3;

/** One convex piece of a solid shape, where it is in the world. */
export class Piece {
  entity = NO_ENTITY;
  /** None for scenery. */
  body: RigidBody | undefined;
  convex!: Convex;
  oneWay = false;
}

/** The solid pieces around one character, by ascending entity. */
export class Surroundings {
  private own = NO_ENTITY;
  /** Those before `start` are from earlier searches, and what the character has met may refer to them. */
  private readonly pieces = new Pool(() => new Piece());
  private start = 0;
  private readonly placer = new Placer();
  private readonly searched = new Square();
  private readonly halfSize = new Point();
  private readonly found: Entity[] = [];
  private foundCount = 0;
  private readonly placement = new Placement();
  private readonly local = new Square();

  constructor(private readonly engine: Engine) {}

  get length(): number {
    return this.pieces.length - this.start;
  }

  at(index: number): Piece {
    return this.pieces.at(this.start + index);
  }

  begin(character: Entity): void {
    this.own = character;
    this.pieces.clear();
    this.placer.clear();
    this.start = 0;
    this.searched.reach = -Infinity;
  }

  /** Makes sure that every piece in the area is listed. */
  cover({ middle, reach }: Square): void {
    const { searched, halfSize } = this;
    if (hypot(middle.x - searched.middle.x, middle.y - searched.middle.y) + reach <= searched.reach) return;
    searched.middle.copy(middle);
    searched.reach = halfSize.x = halfSize.y = reach + SPARE;
    this.foundCount = 0;
    this.engine.space.collidersWithAabbIntersectingAabb(middle, halfSize, this.consider);
    this.start = this.pieces.length;
    for (let i = 0; i < this.foundCount; i++) this.addPiecesOf(this.found[i]);
  }

  private readonly consider = ({ handle }: Collider): boolean => {
    const { engine, own, found } = this;
    const { sensor, layer, hits } = engine.world.columns(BodyShape);
    const other = engine.owners.get(handle);
    if (!other || sensor[other] || engine.books.shapes.get(other)!.body === own) return true;
    if (!((hits[own] >> layer[other]) & (hits[other] >> layer[own]) & 1)) return true;
    // Sorted as they come, since `sort` makes a copy.
    let at = this.foundCount++;
    for (; at > 0 && found[at - 1] > other; at--) found[at] = found[at - 1];
    found[at] = other;
    return true;
  };

  private addPiecesOf(entity: Entity): void {
    const { engine, searched, placement, local } = this;
    const collider = engine.colliderOf(entity)!;
    placement.read(collider);
    const x = searched.middle.x - placement.at.x;
    const y = searched.middle.y - placement.at.y;
    local.middle.x = x * placement.cosine + y * placement.sine;
    local.middle.y = y * placement.cosine - x * placement.sine;
    local.reach = searched.reach;
    const { pieces } = figureAt(engine, entity);
    for (let i = 0; i < pieces.length; i++) {
      if (!isNear(pieces[i], local)) continue;
      const piece = this.pieces.add();
      piece.entity = entity;
      piece.body = engine.parentOf(entity);
      piece.convex = this.placer.place(pieces[i], placement);
      piece.oneWay = !!engine.world.columns(BodyShape).oneWay[entity];
    }
  }
}
